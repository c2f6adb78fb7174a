; A thread's index is below the size of its block.

define ptx_kernel void @index_has_seven_bits(ptr %p) "nvvm.maxntid"="128" {
  %index = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %r = and i32 %index, 127
  store i32 %r, ptr %p
  ret void
}

; Only the product is bounded, so a block of 256 by 1 is allowed.
define ptx_kernel void @keep_bound_on_two_axes(ptr %p) "nvvm.maxntid"="16,16" {
  %index = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %r = and i32 %index, 127
  store i32 %r, ptr %p
  ret void
}

define ptx_kernel void @required_size(ptr %p) "nvvm.reqntid"="16,4" {
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %index = call i32 @llvm.nvvm.read.ptx.sreg.tid.z()
  %r = add i32 %size, %index
  store i32 %r, ptr %p
  ret void
}

define ptx_kernel void @keep_size_of_the_block(ptr %p) "nvvm.maxntid"="128" {
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %r = and i32 %size, 127
  store i32 %r, ptr %p
  ret void
}
