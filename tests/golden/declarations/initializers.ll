; Initialisers. An aggregate is bytes, or words if it holds addresses.

@byte = addrspace(1) global i8 -1
@long = addrspace(1) global i64 -2
@wide = addrspace(1) global i128 18446744073709551618
@single = addrspace(1) global float -0.0
@double = addrspace(1) global double 1.5
@brain = addrspace(1) global bfloat 1.0
@string = addrspace(1) constant [4 x i8] c"ok\0A\00"
@zeros = addrspace(1) global [100 x i32] zeroinitializer
@undefined = addrspace(1) global [2 x i32] undef
@padded_inside = addrspace(1) global {i8, i32, i8} {i8 1, i32 2, i8 3}
@padded_at_the_end = addrspace(1) global <3 x i32> <i32 1, i32 2, i32 3>
@bits = addrspace(1) global <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0, i1 1>
@null = addrspace(1) global ptr null
@specific = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @string, i64 2)
@generic = addrspace(1) global ptr addrspacecast (ptr addrspace(1) @long to ptr)
@as_integer = addrspace(1) global i64 ptrtoint (ptr addrspace(1) @long to i64)
@mixed = addrspace(1) global {i32, ptr} {i32 7, ptr @function}

define void @function() {
  ret void
}
