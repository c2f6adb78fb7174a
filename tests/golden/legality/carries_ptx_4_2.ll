; ptxc -O0 --arch sm_50 --ptx 4.2
; Before PTX 4.3, only 32-bit additions have a carry.

define i128 @sum(i128 %a, i128 %b) {
  %add = add i128 %a, %b
  ret i128 %add
}
