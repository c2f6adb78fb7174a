//! Streams of bytes and numbers, with iterators, slices and enums.

#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

#[path = "../held_out/rust/gpu.rs"]
mod gpu;

use core::slice::from_raw_parts;

fn quarter_round(state: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    for (x, y, z, by) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        state[x] = state[x].wrapping_add(state[y]);
        state[z] = (state[z] ^ state[x]).rotate_left(by);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn chacha(key: &[u32; 16], blocks: *mut [u32; 16], n: usize) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let mut start = *key;
    start[12] = id as u32;
    let mut state = start;
    for _ in 0..10 {
        for shift in 0..2 {
            for column in 0..4 {
                quarter_round(
                    &mut state,
                    core::array::from_fn(|row| row * 4 + (column + row * shift) % 4),
                );
            }
        }
    }
    let block = unsafe { &mut *blocks.add(id) };
    for (word, (mixed, first)) in block.iter_mut().zip(state.iter().zip(start)) {
        *word ^= mixed.wrapping_add(first);
    }
}

#[derive(Clone, Copy)]
enum Varint {
    Done(u64),
    Partial { value: u64, shift: u32 },
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn sum_varints(
    bytes: *const u8,
    sums: *mut u64,
    width: usize,
    n: usize,
) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let record = unsafe { from_raw_parts(bytes.add(id * width), width) };
    let states = record.iter().scan(Varint::Done(0), |state, &byte| {
        let (value, shift) = match *state {
            Varint::Done(_) => (0, 0),
            Varint::Partial { value, shift } => (value, shift),
        };
        let value = value | u64::from(byte & 127).checked_shl(shift)?;
        *state = if byte < 128 {
            Varint::Done(value)
        } else {
            Varint::Partial {
                value,
                shift: shift + 7,
            }
        };
        Some(*state)
    });
    let values = states.filter_map(|state| {
        if let Varint::Done(value) = state {
            Some(value)
        } else {
            None
        }
    });
    unsafe { *sums.add(id) = values.fold(0, u64::saturating_add) };
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn count_peaks(
    samples: *const f32,
    peaks: *mut u32,
    floor: f32,
    width: usize,
    n: usize,
) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let trace = unsafe { from_raw_parts(samples.add(id * width), width) };
    let is_peak = |window: &&[f32]| window[1] > floor && window[1] > window[0].max(window[2]);
    unsafe { *peaks.add(id) = trace.windows(3).filter(is_peak).count() as u32 };
}
