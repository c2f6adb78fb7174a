//! Meshes and point clouds, with structs, methods and options.

#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

mod gpu;

use core::slice::from_raw_parts;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Vec3 {
    x: f32,
    y: f32,
    z: f32,
}

impl Vec3 {
    fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    fn add_scaled(self, other: Self, scale: f32) -> Self {
        Self {
            x: self.x + other.x * scale,
            y: self.y + other.y * scale,
            z: self.z + other.z * scale,
        }
    }
}

/// A row of an affine map, or a plane.
#[repr(C)]
pub struct Affine {
    linear: Vec3,
    offset: f32,
}

impl Affine {
    fn at(&self, point: Vec3) -> f32 {
        self.linear.dot(point) + self.offset
    }
}

#[repr(C)]
pub struct Vertex {
    position: Vec3,
    joints: [u8; 4],
    weights: [f32; 4],
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn skin(
    vertices: *const Vertex,
    bones: *const [Affine; 3],
    posed: *mut Vec3,
    bone_count: usize,
    n: usize,
) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let (vertex, bones) = unsafe { (&*vertices.add(id), from_raw_parts(bones, bone_count)) };
    let mut sum = Vec3::default();
    for (&joint, &weight) in vertex.joints.iter().zip(&vertex.weights) {
        if let Some(bone) = bones.get(usize::from(joint)) {
            let [x, y, z] = bone.each_ref().map(|row| row.at(vertex.position));
            sum = sum.add_scaled(Vec3 { x, y, z }, weight);
        }
    }
    unsafe { posed.add(id).write(sum) };
}

/// The part of a segment that is inside every plane, as shares of its length.
fn inside(planes: &[Affine], [from, to]: [Vec3; 2]) -> Option<(f32, f32)> {
    planes
        .iter()
        .try_fold((0.0f32, 1.0f32), |(enter, leave), plane| {
            let (a, b) = (plane.at(from), plane.at(to));
            let (enter, leave) = match (a < 0.0, b < 0.0) {
                (true, true) => return None,
                (true, false) => (enter.max(a / (a - b)), leave),
                (false, true) => (enter, leave.min(a / (a - b))),
                (false, false) => (enter, leave),
            };
            (enter <= leave).then_some((enter, leave))
        })
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn clip_segments(
    planes: *const Affine,
    segments: *mut [Vec3; 2],
    visible: *mut bool,
    plane_count: usize,
    n: usize,
) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let (planes, segment) =
        unsafe { (from_raw_parts(planes, plane_count), &mut *segments.add(id)) };
    let part = inside(planes, *segment);
    if let Some((enter, leave)) = part {
        let [from, to] = *segment;
        let direction = to.add_scaled(from, -1.0);
        *segment = [enter, leave].map(|share| from.add_scaled(direction, share));
    }
    unsafe { visible.add(id).write(part.is_some()) };
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn hilbert_keys(
    points: *const [f32; 2],
    keys: *mut u64,
    scale: f32,
    order: u32,
    n: usize,
) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let [mut x, mut y] = unsafe { *points.add(id) }.map(|each| (each * scale) as u32);
    let mut key = 0;
    for level in (0..order.min(32)).rev() {
        let (right, up) = (x >> level & 1, y >> level & 1);
        key = key << 2 | u64::from((3 * right) ^ up);
        if up == 0 {
            if right == 1 {
                (x, y) = (!x, !y);
            }
            core::mem::swap(&mut x, &mut y);
        }
    }
    unsafe { keys.add(id).write(key) };
}
