; ptxc -O0 --arch sm_90
; Each register class, by its constraint in inline assembly.

define i1 @int1(i1 %a) {
  %r = call i1 asm "not.pred $0, $1;", "=b,b"(i1 %a)
  ret i1 %r
}

define i16 @int16(i16 %a) {
  %r = call i16 asm "not.b16 $0, $1;", "=h,h"(i16 %a)
  ret i16 %r
}

define half @int16_holds_half(half %a) {
  %r = call half asm "neg.f16 $0, $1;", "=h,h"(half %a)
  ret half %r
}

define i32 @int32(i32 %a) {
  %r = call i32 asm "not.b32 $0, $1;", "=r,r"(i32 %a)
  ret i32 %r
}

define <2 x bfloat> @int32_holds_a_pair(<2 x bfloat> %a) {
  %r = call <2 x bfloat> asm "neg.bf16x2 $0, $1;", "=r,r"(<2 x bfloat> %a)
  ret <2 x bfloat> %r
}

define i64 @int64(i64 %a) {
  %r = call i64 asm "not.b64 $0, $1;", "=l,l"(i64 %a)
  ret i64 %r
}

define float @float32(float %a) {
  %r = call float asm "neg.f32 $0, $1;", "=f,f"(float %a)
  ret float %r
}

define double @float64(double %a) {
  %r = call double asm "neg.f64 $0, $1;", "=d,d"(double %a)
  ret double %r
}

define i128 @int128(i128 %a) {
  %r = call i128 asm "mov.b128 $0, $1;", "=q,q"(i128 %a)
  ret i128 %r
}

define i32 @immediate_tied_operand_and_two_results(i32 %a) {
  %r = call {i32, i32} asm "add.s32 $0, $0, $3; mov.b32 $1, $3;", "=r,=r,0,n"(i32 %a, i32 7)
  %x = extractvalue {i32, i32} %r, 0
  %y = extractvalue {i32, i32} %r, 1
  %s = xor i32 %x, %y
  ret i32 %s
}
