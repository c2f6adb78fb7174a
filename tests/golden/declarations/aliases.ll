; ptxc -O0
; PTX has aliases of device functions only. That of a variable is its address, and that of a kernel
; is another kernel.

@variable = addrspace(1) global [2 x i32] zeroinitializer
@second_word = internal alias i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @variable, i64 4)
@other_function = alias i32 (i32), ptr @function
@alias_of_an_alias = alias i32 (i32), ptr @other_function
@other_kernel = alias void (i32), ptr @kernel

define i32 @function(i32 %x) {
  ret i32 %x
}

define ptx_kernel void @kernel(i32 %x) {
  store i32 %x, ptr addrspace(1) @second_word
  ret void
}
