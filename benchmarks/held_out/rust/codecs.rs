//! Encodings of text, sound and images, with slices, chunks and patterns.

#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

mod gpu;

use core::slice::{from_raw_parts, from_raw_parts_mut};

fn sextet(character: u8) -> Option<u32> {
    let value = match character {
        b'A'..=b'Z' => character - b'A',
        b'a'..=b'z' => character - b'a' + 26,
        b'0'..=b'9' => character - b'0' + 52,
        b'+' | b'-' => 62,
        b'/' | b'_' => 63,
        _ => return None,
    };
    Some(value.into())
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn decode_base64(
    text: *const u8,
    bytes: *mut u8,
    errors: *mut u32,
    groups: usize,
    n: usize,
) {
    let id = gpu::thread();
    if id >= n {
        return;
    }
    let line = unsafe { from_raw_parts(text.add(id * groups * 4), groups * 4) };
    let decoded = unsafe { from_raw_parts_mut(bytes.add(id * groups * 3), groups * 3) };
    let mut invalid = 0;
    for (group, out) in line.chunks_exact(4).zip(decoded.chunks_exact_mut(3)) {
        match group
            .iter()
            .try_fold(0, |bits, &each| Some(bits << 6 | sextet(each)?))
        {
            Some(bits) => out.copy_from_slice(&bits.to_be_bytes()[1..]),
            None => invalid += 1,
        }
    }
    unsafe { errors.add(id).write(invalid) };
}

/// Adaptive differential PCM, with four bits for a sample.
struct Predictor {
    sample: i16,
    step: i32,
}

impl Predictor {
    const GROWTH: [i32; 8] = [230, 230, 230, 230, 307, 409, 512, 614];

    fn decode(&mut self, code: u8) -> i16 {
        let size = code & 7;
        let change = ((2 * i32::from(size) + 1) * self.step / 8) as i16;
        self.sample = if code & 8 == 0 {
            self.sample.saturating_add(change)
        } else {
            self.sample.saturating_sub(change)
        };
        self.step = (self.step * Self::GROWTH[usize::from(size)] / 256).clamp(16, 16384);
        self.sample
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn decode_adpcm(
    packets: *const u8,
    samples: *mut [i16; 2],
    packet_size: u32,
    n: u32,
) {
    let (id, size) = (gpu::thread(), packet_size as usize);
    if id >= n as usize {
        return;
    }
    let [low, high, step, codes @ ..] = (unsafe { from_raw_parts(packets.add(id * size), size) })
    else {
        return;
    };
    let pairs = unsafe { from_raw_parts_mut(samples.add(id * codes.len()), codes.len()) };
    let mut predictor = Predictor {
        sample: i16::from_le_bytes([*low, *high]),
        step: 16 + 64 * i32::from(*step),
    };
    for (pair, byte) in pairs.iter_mut().zip(codes) {
        *pair = [predictor.decode(byte & 15), predictor.decode(byte >> 4)];
    }
}

fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let estimate = i16::from(left) + i16::from(above) - i16::from(corner);
    let distance = |candidate: &u8| estimate.abs_diff(i16::from(*candidate));
    [left, above, corner]
        .into_iter()
        .min_by_key(distance)
        .unwrap_or(left)
}

/// Applies one of PNG's filters to each row of an RGB image.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn filter_rows(
    image: *const u8,
    filters: *const u8,
    residuals: *mut u8,
    row_size: usize,
    rows: usize,
) {
    let y = gpu::thread();
    if y >= rows {
        return;
    }
    let row_at = |y: usize| unsafe { from_raw_parts(image.add(y * row_size), row_size) };
    let (row, prior) = (row_at(y), y.checked_sub(1).map(row_at));
    let out = unsafe { from_raw_parts_mut(residuals.add(y * row_size), row_size) };
    let filter = unsafe { *filters.add(y) };
    for (x, residual) in out.iter_mut().enumerate() {
        let before = |line: &[u8]| if x >= 3 { line[x - 3] } else { 0 };
        let (left, above) = (before(row), prior.map_or(0, |line| line[x]));
        *residual = row[x].wrapping_sub(match filter {
            1 => left,
            2 => above,
            3 => left.midpoint(above),
            4 => paeth(left, above, prior.map_or(0, before)),
            _ => 0,
        });
    }
}
