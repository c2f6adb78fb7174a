; ptxc -O0
; Each linkage of a variable. One that may be dropped is written only if something needs it.

@external_variable = addrspace(1) global i32 1
@weak_variable = weak addrspace(1) global i32 2
@weak_odr_variable = weak_odr addrspace(1) global i32 3
@linkonce_variable = linkonce addrspace(1) global i32 4
@linkonce_odr_variable = linkonce_odr addrspace(1) global i32 5
@internal_variable = internal addrspace(1) global i32 6
@private_variable = private addrspace(1) global i32 7
@available_externally_variable = available_externally addrspace(1) global i32 8
@common_variable = common addrspace(1) global i32 0
@declared = external addrspace(1) global i32
@unused = internal addrspace(1) global i32 9
@marked_as_used = internal addrspace(1) global i32 10
@llvm.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @marked_as_used]

define void @user() {
  store i32 0, ptr addrspace(1) @declared
  store i32 0, ptr addrspace(1) @linkonce_variable
  store i32 0, ptr addrspace(1) @linkonce_odr_variable
  store i32 0, ptr addrspace(1) @internal_variable
  store i32 0, ptr addrspace(1) @private_variable
  store i32 0, ptr addrspace(1) @available_externally_variable
  ret void
}
