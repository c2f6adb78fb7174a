#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

use core::arch::nvptx;
use core::slice;

/// Looks each index up in a table. One that is out of bounds panics.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn gather(
    table: *const f32,
    size: usize,
    indices: *const u32,
    out: *mut f32,
) {
    unsafe {
        let table = slice::from_raw_parts(table, size);
        let thread = nvptx::_thread_idx_x() as usize;
        *out.add(thread) = table[*indices.add(thread) as usize];
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { nvptx::trap() }
}
