//! What each crate of kernels needs.

use core::arch::nvptx;

/// The index of this thread in the grid.
pub fn thread() -> usize {
    unsafe {
        nvptx::_block_idx_x() as usize * nvptx::_block_dim_x() as usize
            + nvptx::_thread_idx_x() as usize
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { nvptx::trap() }
}
