llvm.func @double(%values: !llvm.ptr) attributes {nvvm.kernel} {
  %i = nvvm.read.ptx.sreg.tid.x : i32
  %at = llvm.getelementptr %values[%i] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  %x = llvm.load %at : !llvm.ptr -> f32
  %y = llvm.fadd %x, %x : f32
  llvm.store %y, %at : f32, !llvm.ptr
  llvm.return
}
