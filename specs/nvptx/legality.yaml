# What becomes of each operation on each type that has a register class. A pair that is not listed
# expands: a vector lane by lane, a scalar into other operations.
format: 1

legality:
  # Integers

  # ptxas miscompiles these, even where it assembles PTX for an older GPU for a newer one:
  #   - neg.s16, which it also makes of a sub.s16 from zero, is done in 32 bits and not wrapped;
  #   - a comparison that it fuses with a min or max of 16 bits, packed or not, is inverted;
  #   - any constant that it finds in an operand of add.s16x2 may be lost.
  # So pairs go lane by lane. The machine's arithmetic has 32 bits, so promotion costs nothing.
  - ops: [sub, smin, smax, umin, umax]
    i16: promote i32
    i32, i64: legal
  - ops: [add, mul, udiv, sdiv, urem, srem, shl, lshr, ashr, abs, umul.high, smul.high, icmp]
    i16, i32, i64: legal
  - ops: [and, or, xor]
    i1, i16, i32, i64, v2i16, v4i8: legal
  - ops: [ctpop, ctlz, bitreverse]
    i32, i64: legal
    i16: promote i32
  - ops: [bswap]
    i16: promote i32
    i32: custom bytes
    i64: custom halves
  - ops: [fshl, fshr]
    i32: legal
    i64: custom halves
  - ops: [sext_in_register]
    i16, i32, i64: legal
  - ops: [umul.wide, smul.wide, ubit_extract, sbit_extract, bit_insert]
    i32, i64: legal
  - ops: [permute_bytes]
    i32: legal
  - ops: [add.first, add.middle, add.last, sub.first, sub.middle, sub.last]
    i32: legal
    i64: {legal_if: carry_64, else: expand}

  # Any type

  - ops: [select, freeze, move]
    i1, i16, i32, i64, f16, bf16, f32, f64, v2i16, v4i8, v2f16, v2bf16: legal
  - ops: [bitcast]
    i16, i32, i64, f16, bf16, f32, f64, v2i16, v4i8, v2f16, v2bf16: legal
  - ops: [pack, unpack]
    i32, i64: legal
    i128: {requires: b128}

  # Packed vectors

  - ops: [build]
    v2i16, v2f16, v2bf16: legal
    v4i8: custom bytes
  - ops: [extractelement]
    v2i16, v2f16, v2bf16: custom halves
    v4i8: custom bytes
  - ops: [unpack]
    v2i16, v2f16, v2bf16: legal
  - ops: [insertelement]
    v4i8: custom bytes

  # Floats

  - ops: [fadd, fsub, fmul]
    f32, f64: legal
    f16: {legal_if: f16_math, else: promote f32}
    v2f16: {legal_if: f16_math, else: expand}
    bf16: [{legal_if: bf16_math}, {if: bf16_fma, do: custom through_fma}, promote f32]
    v2bf16: [{legal_if: bf16_math}, {if: bf16_fma, do: custom through_fma}, expand]
    f128: libcall __ptxc_${op}_f128
  - ops: [fma]
    f32, f64: legal
    f16: {legal_if: f16_math, else: promote f64}
    v2f16: {legal_if: f16_math, else: expand}
    bf16: {legal_if: bf16_fma, else: promote f64}
    v2bf16: {legal_if: bf16_fma, else: expand}
    f128: libcall __ptxc_fma_f128
  - ops: [fadd, fsub, fma, build, unpack]
    v2f32: {legal_if: f32x2_math, else: expand}
  # ptxas fuses mul.rn.f32x2 with add.rn.f32x2, despite their roundings.
  - ops: [fmul]
    v2f32: {when: [exact], legal_if: f32x2_math, else: expand}
  - ops: [fcmp]
    f32, f64: legal
    f16: {legal_if: f16_math, else: promote f32}
    v2f16: {legal_if: f16_math, else: expand}
    bf16: {legal_if: bf16_math, else: promote f32}
    v2bf16: {legal_if: bf16_math, else: expand}
  # Expanded, these three work on the sign bit. neg and abs are arithmetic, and give any NaN, so
  # they serve only where its bits are not seen. There ptxas folds them into their readers.
  - ops: [fneg]
    f32, f64: {unless: [exact], do: legal, else: expand}
    f16, v2f16: {unless: [exact], legal_if: f16_negate, else: expand}
    bf16, v2bf16: {unless: [exact], legal_if: bf16_fma, else: expand}
  - ops: [fabs]
    f32, f64: {unless: [exact], do: legal, else: expand}
    f16, v2f16: {unless: [exact], legal_if: f16_absolute, else: expand}
    bf16, v2bf16: {unless: [exact], legal_if: bf16_fma, else: expand}
  # copysign always expands. Where its operands turn out to be one value, ptxas merges PTX's
  # instruction wrongly with the logic that follows.
  - ops: [arithmetic.fence]
    f16, bf16, f32, f64, v2f16, v2bf16: legal
  - ops: [fdiv, sqrt]
    f32, f64: legal
    f16, bf16: promote f32
    f128: libcall __ptxc_${op}_f128
  - ops: [frem]
    f16, bf16: promote f32
    f32, f64, f128: libcall __ptxc_frem_${type}
  - ops: [minnum, maxnum, minimumnum, maximumnum]
    f32, f64: legal
    f16: {legal_if: half_min_max, else: promote f32}
    bf16: {legal_if: half_min_max, else: promote f32}
    v2f16, v2bf16: {legal_if: half_min_max, else: expand}
  - ops: [minimum, maximum]
    f16, bf16, v2f16, v2bf16, f32: {legal_if: half_min_max, else: expand}
  - ops: [ceil, floor, ftrunc, rint, nearbyint, roundeven]
    f16, f32, f64: legal
    bf16: {legal_if: bf16_math, else: promote f32}
  - ops: [round]
    f16, bf16: promote f32
    f32, f64: custom round_away
  - ops: [sin, cos, tan, exp, exp10, log, log2, log10]
    f16, bf16: promote f32
    f32: {when: [afn], do: legal, else: "libcall __nv_${op}f"}
    f64: libcall __nv_${op}
  - ops: [tanh]
    f16, bf16: promote f32
    f32: {when: [afn], legal_if: tanh, else: libcall __nv_tanhf}
    f64: libcall __nv_tanh
  - ops: [exp2]
    f16: {legal_if: f16_exp2, else: promote f32}
    v2f16: {legal_if: f16_exp2, else: expand}
    bf16: promote f32
    f32: legal
    f64: libcall __nv_exp2
  - ops: [asin, acos, atan, atan2, sinh, cosh, pow]
    f16, bf16: promote f32
    f32: libcall __nv_${op}f
    f64: libcall __nv_${op}
  - ops: [ldexp, powi]
    f16, bf16: promote f32

  # Conversions, by the type of the result; `from` gives the types of the operand.

  - {ops: [trunc], from: [i16, i32, i64], i1: legal}
  - {ops: [trunc], from: [i32, i64], i16: legal}
  - {ops: [trunc], from: [i64], i32: legal}
  - {ops: [zext, sext], from: [i1], i16: legal}
  - {ops: [zext, sext], from: [i1, i16], i32: legal}
  - {ops: [zext, sext], from: [i1, i16, i32], i64: legal}
  - ops: [fpext]
    from: [f16]
    f32, f64: legal
  - {ops: [fpext], from: [f32], f64: legal}
  - ops: [fpext]
    from: [bf16]
    f32: {legal_if: bf16_widen, else: expand}
    f64: {legal_if: bf16_math, else: promote f32}
  - ops: [fptrunc]
    from: [f32]
    f16: legal
    bf16: {legal_if: bf16_fma, else: expand}
  - ops: [fptrunc]
    from: [f64]
    f16, f32: legal
    bf16: {legal_if: bf16_math, else: promote f32}
  - ops: [uitofp, sitofp]
    from: [i16, i32, i64]
    f16, f32, f64: legal
    bf16: {legal_if: bf16_math, else: promote f32}
  - ops: [fptoui, fptosi]
    from: [f16, f32, f64]
    i16, i32, i64: legal
  - ops: [fptoui, fptosi]
    from: [bf16]
    i16, i32, i64: {legal_if: bf16_math, else: promote f32}
  # cvt clamps, but gives a NaN zero only in these cases.
  - ops: [fptoui.sat, fptosi.sat]
    from: [f32]
    i16, i32: legal
  - ops: [to_generic, from_generic]
    i32, i64: legal
  - {ops: [is_in_space], i1: legal}

  # Atomics. Expanded, each is a loop around cmpxchg, and a narrow cmpxchg works on a whole word.

  - ops: [cmpxchg]
    i16: {legal_if: cmpxchg_16, else: expand}
    i32, i64: legal
    i128: {requires: atomic_128}
  - ops: [atomic.xchg]
    i32, i64: legal
    i128: {requires: atomic_128}
  - ops: [atomic.add, atomic.and, atomic.or, atomic.xor]
    i32, i64: legal
  - ops: [atomic.min, atomic.max, atomic.umin, atomic.umax]
    i32, i64: legal
  - ops: [atomic.uinc_wrap, atomic.udec_wrap]
    i32: legal
  - ops: [atomic.fadd]
    f32: legal
    f64: {legal_if: atomic_f64, else: expand}
    f16, v2f16: {legal_if: atomic_f16, else: expand}
    bf16, v2bf16: {legal_if: bf16_math, else: expand}

  # The stack, control and clocks

  - ops: [alloca, stacksave]
    i32, i64: {requires: dynamic_stack}
  - {ops: [stackrestore], void: {requires: dynamic_stack}}
  - {ops: [switch], i32: {legal_if: jump_tables, else: expand}}
  - {ops: [trap, debugtrap, fence], void: legal}
  - {ops: [readcyclecounter, readsteadycounter], i64: legal}
