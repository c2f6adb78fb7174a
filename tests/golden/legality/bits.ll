; ptxc -O0 --arch sm_80
; Counts of bits, reversals and funnel shifts.

define i16 @counts_i16(i16 %a) {
  %bitreverse = call i16 @llvm.bitreverse.i16(i16 %a)
  %ctlz = call i16 @llvm.ctlz.i16(i16 %bitreverse, i1 false)
  %ctpop = call i16 @llvm.ctpop.i16(i16 %ctlz)
  ret i16 %ctpop
}

define i32 @counts_i32(i32 %a) {
  %bitreverse = call i32 @llvm.bitreverse.i32(i32 %a)
  %ctlz = call i32 @llvm.ctlz.i32(i32 %bitreverse, i1 false)
  %ctpop = call i32 @llvm.ctpop.i32(i32 %ctlz)
  ret i32 %ctpop
}

define i64 @counts_i64(i64 %a) {
  %bitreverse = call i64 @llvm.bitreverse.i64(i64 %a)
  %ctlz = call i64 @llvm.ctlz.i64(i64 %bitreverse, i1 false)
  %ctpop = call i64 @llvm.ctpop.i64(i64 %ctlz)
  ret i64 %ctpop
}

define <2 x i16> @count_of_a_pair(<2 x i16> %a) {
  %ctpop = call <2 x i16> @llvm.ctpop.v2i16(<2 x i16> %a)
  ret <2 x i16> %ctpop
}

define i32 @bytes(i32 %a) {
  %bswap = call i32 @llvm.bswap.i32(i32 %a)
  ret i32 %bswap
}

define i32 @funnel_i32(i32 %a, i32 %b) {
  %fshl = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %a)
  %fshr = call i32 @llvm.fshr.i32(i32 %fshl, i32 %b, i32 %a)
  ret i32 %fshr
}

define i64 @rotation_i64(i64 %a) {
  %r = call i64 @llvm.fshl.i64(i64 %a, i64 %a, i64 8)
  ret i64 %r
}
