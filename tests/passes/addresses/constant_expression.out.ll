target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = ""

@g = addrspace(1) global i32 zeroinitializer, align 4

define i8 @keep_sum_with_an_address(ptr %a0, i16 %a1) {
b0:
  %v2 = ptrtoint ptr addrspace(1) @g to i32
  %v0 = zext i16 %a1 to i32
  %v1 = add nsw i32 %v0, 4
  %v3 = add i32 %v1, %v2
  %v4 = sext i32 %v3 to i64
  %v5 = getelementptr i8, ptr %a0, i64 %v4
  %v6 = load i8, ptr %v5, align 1
  ret i8 %v6
}

