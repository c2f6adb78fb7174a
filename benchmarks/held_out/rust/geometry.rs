//! Geometry, with operator traits and arrays of constant length.

#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

mod gpu;

use core::ops::{Add, Mul};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Point<const N: usize>([f32; N]);

impl<const N: usize> Add for Point<N> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Point(core::array::from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl<const N: usize> Mul<f32> for Point<N> {
    type Output = Self;
    fn mul(self, scale: f32) -> Self {
        Point(self.0.map(|each| each * scale))
    }
}

fn de_casteljau<const N: usize>(mut points: [Point<3>; N], t: f32) -> Point<3> {
    for level in (1..N).rev() {
        for i in 0..level {
            points[i] = points[i] * (1.0 - t) + points[i + 1] * t;
        }
    }
    points[0]
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn tessellate(
    patch: &[[Point<3>; 4]; 4],
    vertices: *mut Point<3>,
    n: usize,
) {
    let id = gpu::thread();
    if id < n {
        let (u, v) = ((id % 16) as f32 / 15.0, (id / 16) as f32 / 15.0);
        unsafe { *vertices.add(id) = de_casteljau(patch.map(|row| de_casteljau(row, u)), v) };
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn winding(
    points: *const Point<2>,
    outline: *const Point<2>,
    turns: *mut i32,
    corners: usize,
    n: usize,
) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let Point([x, y]) = unsafe { *points.add(id) };
    let outline = unsafe { core::slice::from_raw_parts(outline, corners) };
    let mut sum = 0;
    for i in 0..outline.len() {
        let (Point(a), Point(b)) = (outline[i], outline[(i + 1) % outline.len()]);
        let is_left = (b[0] - a[0]) * (y - a[1]) > (x - a[0]) * (b[1] - a[1]);
        sum += match (a[1] <= y, b[1] <= y, is_left) {
            (true, false, true) => 1,
            (false, true, false) => -1,
            _ => 0,
        };
    }
    unsafe { *turns.add(id) = sum };
}
