; ptxc -O0 --arch sm_75
; With no instruction for bf16, it is the upper half of an f32, rounded with integer operations.

define bfloat @product(bfloat %a, bfloat %b) {
  %fmul = fmul bfloat %a, %b
  ret bfloat %fmul
}
