target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""


define ptx_kernel void @index_has_seven_bits(ptr %a0) "nvvm.maxntid"="128" {
b0:
  %v0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %v0, ptr %a0, align 4
  ret void
}

define ptx_kernel void @keep_bound_on_two_axes(ptr %a0) "nvvm.maxntid"="16,16" {
b0:
  %v0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %v1 = and i32 %v0, 127
  store i32 %v1, ptr %a0, align 4
  ret void
}

define ptx_kernel void @required_size(ptr %a0) "nvvm.reqntid"="16,4" {
b0:
  store i32 4, ptr %a0, align 4
  ret void
}

define ptx_kernel void @keep_size_of_the_block(ptr %a0) "nvvm.maxntid"="128" {
b0:
  %v0 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %v1 = and i32 %v0, 127
  store i32 %v1, ptr %a0, align 4
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
