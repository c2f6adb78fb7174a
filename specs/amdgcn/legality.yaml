# Only operations that LLVM IR can spell are legal, since that is what this target's output is. A
# pair that is not listed expands: a vector lane by lane, a scalar into other operations.
format: 1

legality:
  # Integers

  - ops: [add, sub, mul, udiv, sdiv, urem, srem, shl, lshr, ashr, icmp, smin, smax, umin, umax, abs]
    i16, i32, i64: legal
  - ops: [and, or, xor]
    i1, i16, i32, i64: legal
  - ops: [ctpop, ctlz, cttz, bitreverse, bswap]
    i32, i64: legal
    i16: promote i32
  - ops: [fshl, fshr]
    i32: legal

  # Any type, and any vector

  - ops: [select, freeze, move]
    i1: legal
  - ops: [select, freeze, move, bitcast]
    i16, i32, i64, f16, bf16, f32, f64: legal
  - ops: [select, freeze, move, bitcast, build, extractelement]
    v2i32, v3i32, v4i32, v5i32, v6i32, v7i32, v8i32, v9i32, v10i32, v11i32, v12i32: legal
    v2f32, v3f32, v4f32, v5f32, v6f32, v7f32, v8f32, v9f32, v10f32, v11f32, v12f32: legal
    v16i32, v32i32, v16f32, v32f32: legal
    v2i64, v3i64, v4i64, v8i64, v16i64, v2f64, v3f64, v4f64, v8f64, v16f64: legal
    v2i16, v4i16, v8i16, v16i16, v32i16, v2f16, v4f16, v8f16, v16f16, v32f16: legal
    v2bf16, v4bf16, v8bf16, v16bf16, v32bf16: legal

  # Floats

  - ops: [fadd, fsub, fmul, fdiv, frem, sqrt, fcmp, minnum, maxnum, minimumnum, maximumnum,
          ceil, floor, ftrunc, rint, nearbyint, roundeven, round]
    f32, f64: legal
    f16: {legal_if: instructions_16, else: promote f32}
    bf16: promote f32
  - ops: [fma]
    f32, f64: legal
    f16: {legal_if: instructions_16, else: promote f64}
    bf16: promote f64
  - ops: [fneg, fabs, copysign, arithmetic.fence]
    f16, f32, f64: legal
  - ops: [sin, cos, exp, exp2, exp10, log, log2, log10, pow]
    f16, bf16: promote f32
    f32: legal
  - ops: [fadd, fsub, fmul, fdiv, frem, sqrt, fma]
    f128: libcall __ptxc_${op}_f128

  # Conversions, by the type of the result; `from` gives the types of the operand.

  - {ops: [trunc], from: [i16, i32, i64], i1: legal}
  - {ops: [trunc], from: [i32, i64], i16: legal}
  - {ops: [trunc], from: [i64], i32: legal}
  - {ops: [zext, sext], from: [i1], i16: legal}
  - {ops: [zext, sext], from: [i1, i16], i32: legal}
  - {ops: [zext, sext], from: [i1, i16, i32], i64: legal}
  - {ops: [fpext], from: [f16, bf16], f32: legal, f64: promote f32}
  - {ops: [fpext], from: [f32], f64: legal}
  - {ops: [fptrunc], from: [f32], f16: legal, bf16: legal}
  - {ops: [fptrunc], from: [f64], f32: legal, f16: promote f32, bf16: promote f32}
  - ops: [uitofp, sitofp]
    from: [i16, i32, i64]
    f32, f64: legal
    f16, bf16: promote f32
  - ops: [fptoui, fptosi]
    from: [f32, f64]
    i16, i32, i64: legal
  - ops: [fptoui, fptosi]
    from: [f16, bf16]
    i16, i32, i64: promote f32

  # Atomics and control

  - ops: [cmpxchg, atomic.xchg, atomic.add, atomic.sub, atomic.and, atomic.or, atomic.xor,
          atomic.min, atomic.max, atomic.umin, atomic.umax, atomic.uinc_wrap, atomic.udec_wrap]
    i32, i64: legal
  - {ops: [trap, debugtrap, fence], void: legal}
  - {ops: [readcyclecounter, readsteadycounter], i64: legal}
