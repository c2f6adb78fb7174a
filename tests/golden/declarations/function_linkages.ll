; ptxc -O0
; Each linkage of a function. One that may be dropped is written only if something needs it.

declare void @declared()
declare void @declared_and_unused()

define void @external_function() {
  ret void
}

define weak void @weak_function() {
  ret void
}

define weak_odr void @weak_odr_function() {
  ret void
}

define linkonce void @linkonce_function() {
  ret void
}

define linkonce_odr void @linkonce_odr_function() {
  ret void
}

define internal void @internal_function() {
  ret void
}

define private void @private_function() {
  ret void
}

define available_externally void @available_externally_function() {
  ret void
}

define internal void @unused() {
  ret void
}

define void @user(ptr addrspace(1) %p) {
  store ptr @declared, ptr addrspace(1) %p
  store ptr @linkonce_function, ptr addrspace(1) %p
  store ptr @linkonce_odr_function, ptr addrspace(1) %p
  store ptr @internal_function, ptr addrspace(1) %p
  store ptr @private_function, ptr addrspace(1) %p
  store ptr @available_externally_function, ptr addrspace(1) %p
  ret void
}
