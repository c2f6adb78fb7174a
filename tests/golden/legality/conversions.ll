; ptxc -O0 --arch sm_80
; Conversions between integers and floats.

define i32 @signed(i32 %a) {
  %b = sitofp i32 %a to float
  %c = fptosi float %b to i64
  %d = sitofp i64 %c to double
  %e = fptosi double %d to i16
  %f = sitofp i16 %e to half
  %g = fptosi half %f to i32
  ret i32 %g
}

define i32 @unsigned(i32 %a) {
  %b = uitofp i32 %a to float
  %c = fptoui float %b to i64
  %d = uitofp i64 %c to double
  %e = fptoui double %d to i16
  %f = uitofp i16 %e to half
  %g = fptoui half %f to i32
  ret i32 %g
}

define double @floats(double %a) {
  %b = fptrunc double %a to half
  %c = fpext half %b to float
  %d = fptrunc float %c to bfloat
  %e = fpext bfloat %d to double
  ret double %e
}

; True is -1.
define float @truth_value(i1 %a) {
  %b = sitofp i1 %a to float
  ret float %b
}

; The step to f32 rounds to odd.
define bfloat @rounds_once(double %a) {
  %b = fptrunc double %a to bfloat
  ret bfloat %b
}

define i32 @saturating(float %a) {
  %r = call i32 @llvm.fptosi.sat.i32.f32(float %a)
  ret i32 %r
}
