# The instruction for each legal operation, and those that do the work of several. Of the rules that
# match, the largest wins, and then the one with more conditions.
format: 1

modifiers:
  ftz: {when: [ftz], text: .ftz}
  # Without a rounding, ptxas may fuse a multiplication with an addition.
  rn: {unless: [contract], text: .rn}

define:
  - &integers [i16, i32, i64]
  - &words [i32, i64]
  # How an instruction's name ends, for each type. Only f32 flushes subnormals.
  - &floats {f16: .f16, v2f16: .f16x2, bf16: .bf16, v2bf16: .bf16x2, f32: "${ftz}.f32", f64: .f64}
  - &floats_and_pairs {<<: *floats, v2f32: "${ftz}.f32x2"}
  - &any_register {i16: b16, i32: b32, i64: b64, f16: b16, bf16: b16, f32: f32, f64: f64,
                   v2i16: b32, v4i8: b32, v2f16: b32, v2bf16: b32}
  - &shifts {shl: shl.b, lshr: shr.u, ashr: shr.s}
  - &float_tests {oeq: eq, one: ne, olt: lt, ole: le, ogt: gt, oge: ge, ord: num,
                  ueq: equ, une: neu, ult: ltu, ule: leu, ugt: gtu, uge: geu, uno: nan}

rules:
  # Integer arithmetic

  - match: "(${op} a b)"
    axes: {op: {add: add.s, sub: sub.s, smul.high: mul.hi.s, umul.high: mul.hi.u,
                sdiv: div.s, udiv: div.u, srem: rem.s, urem: rem.u,
                smin: min.s, smax: max.s, umin: min.u, umax: max.u}}
    types: *integers
    emit: "${op.to}${bits} $r, $a, $b"
  # Only a user's spec reaches this, by making the operation legal; legality.yaml says why.
  - match: "(${op} a b)"
    axes: {op: {add: add.s, smin: min.s, smax: max.s, umin: min.u, umax: max.u}}
    types: [v2i16]
    emit: "${op.to}16x2 $r, $a, $b"
  # The reciprocal through which several divisions go. The float is rounded up, and its inverse
  # lowered by two ulps as it is scaled by 2^32, so the estimate is low. A step of Newton's method
  # leaves it at most one short, which the remainder shows.
  - match: "(udiv -1 a:reg)"
    types: [i32]
    emit: "{ .reg .b32 %inverse, %minus, %rest; .reg .pred %short;
           cvt.rp.f32.u32 %inverse, $a; rcp.approx.ftz.f32 %inverse, %inverse;
           add.s32 %inverse, %inverse, 0x0FFFFFFE; cvt.rzi.ftz.u32.f32 %inverse, %inverse;
           neg.s32 %minus, $a; mul.lo.s32 %rest, %minus, %inverse;
           mad.hi.u32 %inverse, %inverse, %rest, %inverse;
           mad.lo.s32 %rest, %minus, %inverse, -1; setp.ge.u32 %short, %rest, $a;
           @%short add.s32 %inverse, %inverse, 1; mov.b32 $r, %inverse; }"
  # ptxas extends 16-bit factors as their type says, and bytes are already extended with zeros.
  - match: "(mul a b)"
    types: &factors {i16: u16, i32: s32, i64: s64}
    emit: "mul.lo.${type.to} $r, $a, $b"
  - {match: "(sub 0 a)", types: *integers, emit: "neg.s${bits} $r, $a"}
  # ptxas takes the result of abs to be never negative, but that of the lowest number is. The
  # distance from zero wraps as it should, and is also one machine instruction.
  - {match: "(abs a)", types: *integers, emit: "sad.s${bits} $r, $a, 0, 0"}
  - {match: "(abs:nsw a)", types: *integers, emit: "abs.s${bits} $r, $a"}
  # ptxas makes one predicated addition of this, and three instructions of a selp and an add.
  - match: "(add a (zext p:i1))"
    types: [i32]
    emit: "{ .reg .b32 %next; add.s32 %next, $a, 1; selp.b32 $r, %next, $a, $p; }"
  - {match: "(add (mul a b) c)", types: *factors, emit: "mad.lo.${type.to} $r, $a, $b, $c"}
  # With a constant factor, ptxas makes two instructions of mad.wide, and one of mul.wide and add.
  - match: "(add (${s}mul.wide a:var b:var) c)"
    axes: {s: [s, u]}
    types: {i32: 16, i64: 32}
    emit: "mad.wide.${s}${type.to} $r, $a, $b, $c"
  - match: "(${s}mul.wide a b)"
    axes: {s: [s, u]}
    types: {i32: 16, i64: 32}
    emit: "mul.wide.${s}${type.to} $r, $a, $b"
  - match: "(trunc (${shift} (${s}mul.wide:${type.to} a b) ${bits}))"
    axes: {shift: [lshr, ashr], s: [s, u]}
    types: {i16: i32, i32: i64}
    emit: "mul.hi.${s}${bits} $r, $a, $b"
  - match: "(add (${s}mul.high a b) c)"
    axes: {s: [s, u]}
    types: *words
    emit: "mad.hi.${s}${bits} $r, $a, $b, $c"

  # Carry chains. The carry is in no register, so `link` only keeps the order.

  - match: "(${op}.first a b)"
    axes: {op: [add, sub]}
    types: *words
    emit: "${op}.cc.s${bits} $r, $a, $b"
  - match: "(${op}.${place} a b link)"
    axes: {op: [add, sub], place: {middle: .cc, last: ""}}
    types: *words
    emit: "${op}c${place.to}.s${bits} $r, $a, $b"

  # Logic

  - match: "(${op} a b)"
    axes: {op: [and, or, xor]}
    types: {i1: pred, i16: b16, i32: b32, i64: b64, v2i16: b32, v4i8: b32}
    emit: "${op}.${type.to} $r, $a, $b"
  - match: "(xor a -1)"
    types: {i1: pred, i16: b16, i32: b32, i64: b64}
    emit: "not.${type.to} $r, $a"

  # Shifts. PTX takes the amount in 32 bits, whatever is shifted.

  - {match: "(${op} a n)", axes: {op: *shifts}, types: [i32], emit: "${op.to}32 $r, $a, $n"}
  - match: "(${op} a n:imm)"
    axes: {op: *shifts}
    types: [i16, i64]
    emit: "${op.to}${bits} $r, $a, $n"
  - match: "(${op} a (zext n:i32))"
    axes: {op: *shifts}
    types: [i64]
    emit: "${op.to}64 $r, $a, $n"
  - match: "(${op} a n)"
    axes: {op: *shifts}
    types: [i16, i64]
    emit: "{ .reg .b32 %amount; cvt.u32.u${bits} %amount, $n; ${op.to}${bits} $r, $a, %amount; }"
  - match: "(fsh${side} high low n)"
    axes: {side: [l, r]}
    types: [i32]
    emit: "shf.${side}.wrap.b32 $r, $low, $high, $n"

  # Bits and bytes

  - {match: "(${op} a)", axes: {op: {ctpop: popc, ctlz: clz}}, types: [i32],
     emit: "${op.to}.b32 $r, $a"}
  - match: "(${op} a)"
    axes: {op: {ctpop: popc, ctlz: clz}}
    types: [i64]
    emit: "{ .reg .b32 %count; ${op.to}.b64 %count, $a; cvt.u64.u32 $r, %count; }"
  - {match: "(trunc (${op}:i64 a))", axes: {op: {ctpop: popc, ctlz: clz}}, types: [i32],
     emit: "${op.to}.b64 $r, $a"}
  - {match: "(bitreverse a)", types: *words, emit: "brev.b${bits} $r, $a"}
  - match: "(${s}bit_extract a start length)"
    axes: {s: [s, u]}
    types: *words
    emit: "bfe.${s}${bits} $r, $a, $start, $length"
  - match: "(bit_insert field a start length)"
    types: *words
    emit: "bfi.b${bits} $r, $field, $a, $start, $length"
  - {match: "(permute_bytes a b picks)", types: [i32], emit: "prmt.b32 $r, $a, $b, $picks"}
  - {match: "(sext_in_register a n)", types: *integers, emit: "cvt.s${bits}.s$n $r, $a"}

  # Comparison and choice

  # ptxas miscounts a loop that ends in ne.b32 or ne.b64 if its counter changes sign. It unrolls
  # none on 16 bits, where a signed test would cost it an extension.
  - match: "(icmp:${p} a b)"
    axes: {p: [eq, ne]}
    types: {i16: .b16, i32: .s32, i64: .s64}
    emit: "setp.${p}${type.to} $r, $a, $b"
  - match: "(icmp:${p} a b)"
    axes: {p: {slt: lt.s, sle: le.s, sgt: gt.s, sge: ge.s,
               ult: lt.u, ule: le.u, ugt: gt.u, uge: ge.u}}
    types: *integers
    emit: "setp.${p.to}${bits} $r, $a, $b"
  - match: "(fcmp:${p} a b)"
    axes: {p: *float_tests}
    types: {f16: .f16, bf16: .bf16, f32: "${ftz}.f32", f64: .f64}
    emit: "setp.${p.to}${type.to} $r, $a, $b"
  - match: "(fcmp:${p} a b)"
    axes: {p: *float_tests}
    types: {v2f16: .f16x2, v2bf16: .bf16x2}
    emit: "setp.${p.to}${type.to} $r0|$r1, $a, $b"
  - match: "(select p:reg a b)"
    types: *any_register
    emit: "selp.${type.to} $r, $a, $b, $p"
  - match: "(select p a b)"
    types: [i1]
    emit: "{ .reg .pred %taken, %other; and.pred %taken, $p, $a; not.pred %other, $p;
           and.pred %other, %other, $b; or.pred $r, %taken, %other; }"
  - {match: "(select p a 0)", types: [i1], emit: "and.pred $r, $p, $a"}
  - {match: "(select p -1 a)", types: [i1], emit: "or.pred $r, $p, $a"}

  # Moves. The handle of a texture, surface or sampler is only taken as unsigned.

  - {match: "(move a)", types: *words, emit: "mov.u${bits} $r, $a"}
  - match: "(${op} a)"
    axes: {op: [move, freeze, bitcast]}
    types: *any_register
    except: [{op: move, type: [i32, i64]}]
    emit: "mov.${type.to} $r, $a"
  - {match: "(${op} a)", axes: {op: [move, freeze]}, types: [i1], emit: "mov.pred $r, $a"}
  - {match: "(pack low high)", types: [i32, i64, i128], emit: "mov.b${bits} $r, {$low, $high}"}
  - {match: "(unpack a:reg)", types: [i64, i128], emit: "mov.b${bits} $r, $a"}
  - {match: "(build low high)", types: [v2i16, v2f16, v2bf16], emit: "mov.b32 $r, {$low, $high}"}
  - {match: "(unpack a:reg)", types: [v2f16, v2bf16], emit: "mov.b32 $r, $a"}
  - {match: "(build low high)", types: [v2f32], emit: "mov.b64 $r, {$low, $high}"}
  - {match: "(unpack a:reg)", types: [v2f32], emit: "mov.b64 $r, $a"}
  # If a word is in a uniform register, and its halves from mov.b32 are stored as two bytes, ptxas
  # reads the second from a register that it never wrote.
  - match: "(unpack a:reg)"
    types: [i32, v2i16]
    emit: "{ .reg .b32 %high; cvt.u16.u32 $r0, $a; shr.u32 %high, $a, 16; cvt.u16.u32 $r1, %high; }"

  # Float arithmetic

  - match: "(f${op} a b)"
    axes: {op: [add, sub, mul]}
    types: *floats_and_pairs
    emit: "${op}${rn}${type.to} $r, $a, $b"
  - {match: "(fma a b c)", types: *floats_and_pairs, emit: "fma.rn${type.to} $r, $a, $b, $c"}
  - match: "(fadd:contract (fmul:contract a b) c)"
    types: *floats
    emit: "fma.rn${type.to} $r, $a, $b, $c"
  # .relu keeps a NaN, and may give either zero.
  - match: "(${max} ${sum} 0)"
    axes:
      max: ["maxnum:nnan:nsz", "maximumnum:nnan:nsz", "maximum:nsz"]
      sum: ["(fma a b c)", "(fadd:contract (fmul:contract a b) c)"]
    types: {f16: .f16, v2f16: .f16x2, bf16: .bf16, v2bf16: .bf16x2}
    needs: half_min_max
    emit: "fma.rn.relu${type.to} $r, $a, $b, $c"
  # These two change only the sign, so they never flush.
  - match: "(f${op} a)"
    axes: {op: [neg, abs]}
    types: {f16: .f16, v2f16: .f16x2, bf16: .bf16, v2bf16: .bf16x2, f32: .f32, f64: .f64}
    emit: "${op}${type.to} $r, $a"
  # ptxas fuses through moves, calls and the stack, but not through these, which change no bit.
  - match: "(arithmetic.fence a)"
    types: [f32, v2f16, v2bf16]
    emit: "prmt.b32 $r, $a, 0, 0x3210"
  - match: "(arithmetic.fence a)"
    types: [f64]
    emit: "{ .reg .b32 %low, %high; mov.b64 {%low, %high}, $a; prmt.b32 %high, %high, 0, 0x3210;
           mov.b64 $r, {%low, %high}; }"
  - match: "(arithmetic.fence a)"
    types: [f16, bf16]
    emit: "{ .reg .b32 %word; cvt.u32.u16 %word, $a; prmt.b32 %word, %word, 0, 0x3210;
           cvt.u16.u32 $r, %word; }"
  - match: "(${op} a b)"
    axes: {op: {minnum: min, maxnum: max, minimumnum: min, maximumnum: max}}
    types: *floats
    emit: "${op.to}${type.to} $r, $a, $b"
  - match: "(${op}imum a b)"
    axes: {op: [min, max]}
    types: {f16: .NaN.f16, v2f16: .NaN.f16x2, bf16: .NaN.bf16,
            v2bf16: .NaN.bf16x2, f32: "${ftz}.NaN.f32"}
    emit: "${op}${type.to} $r, $a, $b"
  - match: "(${op} a)"
    axes: {op: {ceil: rpi, floor: rmi, ftrunc: rzi, rint: rni, nearbyint: rni, roundeven: rni}}
    types: {f16: "", bf16: "", f32: "${ftz}", f64: ""}
    emit: "cvt.${op.to}${type.to}.${type}.${type} $r, $a"

  # Division and square roots are exact unless a flag or an option allows less.

  - {match: "(fdiv a b)", types: [f64], emit: "div.rn.f64 $r, $a, $b"}
  - {match: "(fdiv 1.0 a)", types: [f64], emit: "rcp.rn.f64 $r, $a"}
  - {match: "(sqrt a)", types: [f64], emit: "sqrt.rn.f64 $r, $a"}
  # A reciprocal of 20 bits, a cubic step of Newton's method, and a correction by the remainder.
  # rcp flushes subnormals, so both operands are first scaled by a power of two, 2^63 to 2^-64, that
  # brings the divisor nearer to one. The correction loses the sign of a zero.
  - match: "(fdiv:afn:arcp:ninf:nsz a:reg b:reg)"
    types: [f64]
    emit: "{ .reg .b32 %low, %high; .reg .f64 %scale, %a, %b, %inverse, %error, %quotient;
           mov.b64 {%low, %high}, $b; not.b32 %high, %high; and.b32 %high, %high, 0x7F000000;
           shr.u32 %high, %high, 4; add.s32 %high, %high, 0x3BF00000; mov.b64 %scale, {0, %high};
           mul.rn.f64 %a, $a, %scale; mul.rn.f64 %b, $b, %scale;
           rcp.approx.ftz.f64 %inverse, %b; neg.f64 %b, %b;
           fma.rn.f64 %error, %b, %inverse, 0d3FF0000000000000;
           fma.rn.f64 %error, %error, %error, %error;
           fma.rn.f64 %inverse, %error, %inverse, %inverse;
           mul.rn.f64 %quotient, %a, %inverse; fma.rn.f64 %error, %b, %quotient, %a;
           fma.rn.f64 $r, %error, %inverse, %quotient; }"
  - match: "(fdiv:afn:arcp:ninf 1.0 a:reg)"
    types: [f64]
    emit: "{ .reg .b32 %low, %high; .reg .f64 %scale, %a, %inverse, %error;
           mov.b64 {%low, %high}, $a; not.b32 %high, %high; and.b32 %high, %high, 0x7F000000;
           shr.u32 %high, %high, 4; add.s32 %high, %high, 0x3BF00000; mov.b64 %scale, {0, %high};
           mul.rn.f64 %a, $a, %scale; rcp.approx.ftz.f64 %inverse, %a; neg.f64 %a, %a;
           fma.rn.f64 %error, %a, %inverse, 0d3FF0000000000000;
           fma.rn.f64 %error, %error, %error, %error;
           fma.rn.f64 %inverse, %error, %inverse, %inverse; mul.rn.f64 $r, %inverse, %scale; }"
  - {match: "(fdiv a b)", types: [f32], emit: "div.rn${ftz}.f32 $r, $a, $b"}
  - {match: "(fdiv 1.0 a)", types: [f32], emit: "rcp.rn${ftz}.f32 $r, $a"}
  - {match: "(sqrt a)", types: [f32], emit: "sqrt.rn${ftz}.f32 $r, $a"}
  - match: "(fdiv a b)"
    axes: {leave: {afn: approx, approx_divide: approx, full_divide: full}}
    types: [f32]
    when: ["${leave}"]
    emit: "div.${leave.to}${ftz}.f32 $r, $a, $b"
  - match: "(fdiv 1.0 a)"
    axes: {leave: [afn, approx_divide, full_divide]}
    types: [f32]
    when: ["${leave}"]
    emit: "rcp.approx${ftz}.f32 $r, $a"
  - match: "(sqrt a)"
    axes: {leave: [afn, approx_sqrt]}
    types: [f32]
    when: ["${leave}"]
    emit: "sqrt.approx${ftz}.f32 $r, $a"
  - match: "(fdiv:afn 1.0 (sqrt:afn a))"
    types: {f32: "${ftz}.f32", f64: .f64}
    emit: "rsqrt.approx${type.to} $r, $a"

  # Approximations

  - match: "(${op} a)"
    axes: {op: {sin: sin, cos: cos, log2: lg2, exp2: ex2}}
    types: [f32]
    emit: "${op.to}.approx${ftz}.f32 $r, $a"
  # The other bases go through base two.
  - match: "(${op} a)"
    axes: {op: {exp: 0f3FB8AA3B, exp10: 0f40549A78}}
    types: [f32]
    emit: "mul.rn${ftz}.f32 $r, $a, ${op.to}; ex2.approx${ftz}.f32 $r, $r"
  - match: "(${op} a)"
    axes: {op: {log: 0f3F317218, log10: 0f3E9A209B}}
    types: [f32]
    emit: "lg2.approx${ftz}.f32 $r, $a; mul${rn}${ftz}.f32 $r, $r, ${op.to}"
  - match: "(tan a)"
    types: [f32]
    emit: "{ .reg .f32 %sine, %cosine; sin.approx${ftz}.f32 %sine, $a;
           cos.approx${ftz}.f32 %cosine, $a; div.approx${ftz}.f32 $r, %sine, %cosine; }"
  - {match: "(tanh a)", types: [f32], emit: "tanh.approx.f32 $r, $a"}
  - {match: "(exp2 a)", types: {f16: f16, v2f16: f16x2}, emit: "ex2.approx.${type.to} $r, $a"}

  # Conversions between integers

  - {match: "(trunc a:reg)", types: [i16, i32], emit: "cvt.u${bits}.u${bits:a} $r, $a"}
  - match: "(trunc a)"
    types: [i1]
    emit: "{ .reg .b${bits:a} %bit; and.b${bits:a} %bit, $a, 1; setp.ne.b${bits:a} $r, %bit, 0; }"
  # ptxas moves a constant that was added in 16 bits past a cvt.u64.u16, and so loses the wrap.
  - match: "(zext a:i16:reg)"
    types: [i64]
    emit: "{ .reg .b32 %word; cvt.u32.u16 %word, $a; cvt.u64.u32 $r, %word; }"
  - match: "(${op} a:reg)"
    axes: {op: {zext: u, sext: s}}
    types: *words
    emit: "cvt.${op.to}${bits}.${op.to}${bits:a} $r, $a"
  - match: "(${op} p:i1:reg)"
    axes: {op: {zext: 1, sext: -1}}
    types: *integers
    emit: "selp.b${bits} $r, ${op.to}, 0, $p"

  # Conversions with floats. cvt to an integer clamps, which serves the saturating ones too.

  - {match: "(fpext a:${from})", axes: {from: [f16, bf16]}, types: [f32, f64],
     emit: "cvt.${type}.${from} $r, $a"}
  - {match: "(fpext a:f32)", types: [f64], emit: "cvt${ftz}.f64.f32 $r, $a"}
  - {match: "(fptrunc a:${from})", axes: {from: [f32, f64]}, types: [f16, bf16],
     emit: "cvt.rn.${type}.${from} $r, $a"}
  - {match: "(fptrunc a:f64)", types: [f32], emit: "cvt.rn${ftz}.f32.f64 $r, $a"}
  - match: "(build (fptrunc low:f32) (fptrunc high:f32))"
    types: {v2f16: f16x2, v2bf16: bf16x2}
    needs: {gpu: sm_80}
    emit: "cvt.rn.${type.to}.f32 $r, $high, $low"
  - match: "(${s}itofp a:reg)"
    axes: {s: [s, u]}
    types: [f16, bf16, f32, f64]
    emit: "cvt.rn.${type}.${s}${bits:a} $r, $a"
  - match: "(fpto${s}i a:${from})"
    axes: {s: [s, u], from: [f16, bf16, f32, f64]}
    types: *integers
    emit: "cvt.rzi.${s}${bits}.${from} $r, $a"
  - match: "(fpto${s}i.sat a:f32)"
    axes: {s: [s, u]}
    types: [i16, i32]
    emit: "cvt.rzi.${s}${bits}.f32 $r, $a"

  # Traps and clocks

  - {match: "(trap)", emit: "trap"}
  - {match: "(debugtrap)", emit: "brkpt"}
  - {match: "(readcyclecounter)", types: [i64], emit: "mov.u64 $r, %clock64"}
  - {match: "(readsteadycounter)", types: [i64], emit: "mov.u64 $r, %globaltimer"}
