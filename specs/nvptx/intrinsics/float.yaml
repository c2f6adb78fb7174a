# Floating-point arithmetic. Each name fixes its own rounding and flushing, whatever the function's
# mode, so these are instructions of their own and not plain operations.
format: 1

features:
  fma_relu: {gpu: sm_80, ptx: 7.0}
  xorsign: {gpu: sm_86, ptx: 7.2}

define:
  roundings: &roundings [rn, rz, rm, rp]
  flushing: &flushing ["", .ftz]
  # The end of a name, and the end of the mnemonic.
  precisions: &precisions
    f: {type: f32, suffix: f32}
    ftz.f: {type: f32, suffix: ftz.f32}
    d: {type: f64, suffix: f64}
  saturating: &saturating {sat.f: sat.f32, ftz.sat.f: ftz.sat.f32}
  halves: &halves {f16: f16, f16x2: v2f16}
  # Before LLVM 17 a bfloat travelled as an integer.
  bfloats: &bfloats
    bf16: {types: [bf16, i16]}
    bf16x2: {types: [v2bf16, i32]}
  arithmetic: &arithmetic
    fadd: {mnemonic: add, count: 2, bfloat: bf16_math}
    fmul: {mnemonic: mul, count: 2, bfloat: bf16_math}
    fma: {mnemonic: fma, count: 3, bfloat: bf16_fma}

intrinsics:
  # Correctly rounded

  - name: llvm.nvvm.${operation}.${rounding}.${t}
    axes: {operation: [add, mul, div], rounding: *roundings, t: *precisions}
    type: ${t.type} (${t.type} a, ${t.type} b)
    effects: none
    emit: ${operation}.${rounding}.${t.suffix} $r, $a, $b

  - name: llvm.nvvm.add.${rounding}.${t}
    axes: {rounding: *roundings, t: *saturating}
    type: f32 (f32 a, f32 b)
    effects: none
    emit: add.${rounding}.${t.to} $r, $a, $b

  - name: llvm.nvvm.${operation}.${rounding}.${t}
    axes: {operation: [rcp, sqrt], rounding: *roundings, t: *precisions}
    type: ${t.type} (${t.type} a)
    effects: none
    emit: ${operation}.${rounding}.${t.suffix} $r, $a

  # The one that follows the function's mode.
  - name: llvm.nvvm.sqrt.f
    type: f32 (f32 a)
    is: (sqrt a)

  - name: llvm.nvvm.fma.${rounding}.${t}
    axes: {rounding: *roundings, t: *precisions}
    type: ${t.type} (${t.type} a, ${t.type} b, ${t.type} c)
    effects: none
    emit: fma.${rounding}.${t.suffix} $r, $a, $b, $c

  - name: llvm.nvvm.fma.${rounding}.${t}
    axes: {rounding: *roundings, t: *saturating}
    type: f32 (f32 a, f32 b, f32 c)
    effects: none
    emit: fma.${rounding}.${t.to} $r, $a, $b, $c

  - name: llvm.nvvm.fma.rn${flush}${clamp}.${t}
    axes: {flush: *flushing, clamp: {"": f16_math, .sat: f16_math, .relu: fma_relu}, t: *halves}
    type: ${t.to} (${t.to} a, ${t.to} b, ${t.to} c)
    needs: ${clamp.to}
    effects: none
    emit: fma.rn${flush}${clamp}.${t} $r, $a, $b, $c

  - name: llvm.nvvm.fma.rn${clamp}.${t}
    axes: {clamp: ["", .relu], t: *bfloats, as: "${t.types}"}
    type: ${as} (reg ${as} a, reg ${as} b, reg ${as} c)
    needs: bf16_fma
    effects: none
    emit: fma.rn${clamp}.${t} $r, $a, $b, $c

  - name: llvm.nvvm.${operation}.rn${flush}.sat.${t}
    axes: {operation: [add, mul], flush: *flushing, t: {f16: f16, v2f16: f16x2}}
    type: ${t} (${t} a, ${t} b)
    needs: f16_math
    effects: none
    emit: ${operation}.rn${flush}.sat.${t.to} $r, $a, $b

  # The result is zero if an operand is the NaN that a tensor copy reads out of bounds.
  - name: llvm.nvvm.fma.rn.oob${clamp}
    axes: {clamp: ["", .relu], t: {f16: f16, v2f16: f16x2, bf16: bf16, v2bf16: bf16x2}}
    type: ${t} (${t} a, ${t} b, ${t} c)
    needs: {gpu: sm_90, ptx: 8.1}
    effects: none
    emit: fma.rn.oob${clamp}.${t.to} $r, $a, $b, $c

  # LLVM 24 has one overloaded name for each of add, mul and fma, and turns the names above into it
  # as it reads libdevice. The rounding is the last argument; 16-bit floats round only to nearest.

  - name: llvm.nvvm.${operation}${flush}${clamp}
    axes:
      operation: *arithmetic
      t: [f32, f64]
      flush: *flushing
      clamp: ["", .sat]
    except: [{t: f64, flush: .ftz}, {t: f64, clamp: .sat}]
    type: ${t} (${t} in[${operation.count}], imm i32 rounding = 0..3)
    effects: none
    emit: ${operation.mnemonic}.${rounding|rz|rn|rp|rm}${flush}${clamp}.${t} $r, $*in

  - name: llvm.nvvm.${operation}${flush}${clamp}
    axes:
      operation: *arithmetic
      t:
        f16: {suffix: f16, needs: f16_math}
        v2f16: {suffix: f16x2, needs: f16_math}
        bf16: {suffix: bf16, needs: "${operation.bfloat}"}
        v2bf16: {suffix: bf16x2, needs: "${operation.bfloat}"}
      flush: *flushing
      clamp: {"": "", .sat: "", .relu: fma_relu}
    except:
      - {operation: [fadd, fmul], clamp: .relu}
      - {t: [bf16, v2bf16], flush: .ftz}
      - {t: [bf16, v2bf16], clamp: .sat}
    type: ${t} (${t} in[${operation.count}], imm i32 rounding = 1)
    needs: {all: ["${t.needs}", "${clamp.to}"]}
    effects: none
    emit: ${operation.mnemonic}.rn${flush}${clamp}.${t.suffix} $r, $*in

  - name: llvm.nvvm.fadd${flush}
    axes: {flush: *flushing}
    type: v2f32 (v2f32 a, v2f32 b, imm i32 rounding = 0..3)
    needs: f32x2_math
    effects: none
    emit: "{ .reg .b64 %pair<2>; mov.b64 %pair0, {$*a}; mov.b64 %pair1, {$*b};
           add.${rounding|rz|rn|rp|rm}${flush}.f32x2 %pair0, %pair0, %pair1;
           mov.b64 {$*r}, %pair0; }"

  # ptxas 13.0 would fuse a mul.f32x2 with an add.f32x2 of the same rounding.
  - name: llvm.nvvm.fmul${flush}
    axes: {flush: *flushing}
    type: v2f32 (v2f32 a, v2f32 b, imm i32 rounding = 0..3)
    needs: f32x2_math
    effects: none
    emit: "{ .reg .b64 %pair<2>; .reg .f32 %left<2>, %right<2>;
           mov.b64 %pair0, {$*a}; mov.b64 {%left0, %left1}, %pair0;
           mov.b64 %pair1, {$*b}; mov.b64 {%right0, %right1}, %pair1;
           mul.${rounding|rz|rn|rp|rm}${flush}.f32 %left0, %left0, %right0;
           mul.${rounding|rz|rn|rp|rm}${flush}.f32 %left1, %left1, %right1;
           mov.b64 %pair0, {%left0, %left1}; mov.b64 {$*r}, %pair0; }"

  - name: llvm.nvvm.fma${flush}
    axes: {flush: *flushing}
    type: v2f32 (v2f32 a, v2f32 b, v2f32 c, imm i32 rounding = 0..3)
    needs: f32x2_math
    effects: none
    emit: "{ .reg .b64 %pair<3>; mov.b64 %pair0, {$*a}; mov.b64 %pair1, {$*b};
           mov.b64 %pair2, {$*c};
           fma.${rounding|rz|rn|rp|rm}${flush}.f32x2 %pair0, %pair0, %pair1, %pair2;
           mov.b64 {$*r}, %pair0; }"

  # Approximate

  - name: llvm.nvvm.${operation}.approx${flush}.f
    axes: {operation: [sin, cos, lg2, ex2, sqrt, rsqrt], flush: *flushing}
    type: f32 (f32 a)
    effects: none
    emit: ${operation}.approx${flush}.f32 $r, $a

  - name: llvm.nvvm.rsqrt.approx${flush}.d
    axes: {flush: *flushing}
    type: f64 (f64 a)
    effects: none
    emit: rsqrt.approx${flush}.f64 $r, $a

  - name: llvm.nvvm.rcp.approx.ftz.${t}
    axes: {t: {f: f32, d: f64}}
    type: ${t.to} (${t.to} a)
    effects: none
    emit: rcp.approx.ftz.${t.to} $r, $a

  - name: llvm.nvvm.div.approx${flush}.f
    axes: {flush: *flushing}
    type: f32 (f32 a, f32 b)
    effects: none
    emit: div.approx${flush}.f32 $r, $a, $b

  - name: llvm.nvvm.div.full${flush}
    axes: {flush: *flushing}
    type: f32 (f32 a, f32 b)
    effects: none
    emit: div.full${flush}.f32 $r, $a, $b

  - name: llvm.nvvm.ex2.approx${flush}
    axes:
      flush: *flushing
      t:
        f32: {suffix: f32}
        f16: {suffix: f16, needs: f16_exp2}
        v2f16: {suffix: f16x2, needs: f16_exp2}
        bf16: {suffix: bf16, needs: bf16_math}
        v2bf16: {suffix: bf16x2, needs: bf16_math}
    except: [{flush: .ftz, t: [f16, v2f16]}, {flush: "", t: [bf16, v2bf16]}]
    type: ${t} (${t} a)
    needs: ${t.needs?}
    effects: none
    emit: ex2.approx${flush}.${t.suffix} $r, $a

  - name: llvm.nvvm.ex2.approx.f16x2
    type: v2f16 (v2f16 a)
    needs: f16_exp2
    effects: none
    emit: ex2.approx.f16x2 $r, $a

  - name: llvm.nvvm.tanh.approx.f32
    type: f32 (f32 a)
    needs: tanh
    effects: none
    emit: tanh.approx.f32 $r, $a

  # To a whole number, where `round` takes ties to even; or into the range from 0 to 1.

  - name: llvm.nvvm.${operation}.${t}
    axes: {operation: {floor: rmi, ceil: rpi, trunc: rzi, round: rni}, t: *precisions}
    type: ${t.type} (${t.type} a)
    effects: none
    emit: cvt.${operation.to}.${t.suffix}.${t.type} $r, $a

  - name: llvm.nvvm.saturate${flush}.${t}
    axes: {flush: *flushing, t: {f: f32, d: f64}}
    except: [{flush: .ftz, t: d}]
    type: ${t.to} (${t.to} a)
    effects: none
    emit: cvt${flush}.sat.${t.to}.${t.to} $r, $a

  # Signs

  - name: llvm.nvvm.fabs${flush}
    axes:
      flush: *flushing
      t:
        f32: {suffix: f32}
        f64: {suffix: f64}
        f16: {suffix: f16, needs: f16_absolute}
        v2f16: {suffix: f16x2, needs: f16_absolute}
        bf16: {suffix: bf16, needs: bf16_fma}
        v2bf16: {suffix: bf16x2, needs: bf16_fma}
    except: [{flush: .ftz, t: [f64, bf16, v2bf16]}]
    type: ${t} (${t} a)
    needs: ${t.needs?}
    effects: none
    emit: abs${flush}.${t.suffix} $r, $a

  - name: llvm.nvvm.fabs.${t}
    axes: {t: *precisions}
    type: ${t.type} (${t.type} a)
    effects: none
    emit: abs.${t.suffix} $r, $a

  - name: llvm.nvvm.${operation}.${t}
    axes: {operation: [abs, neg], t: *bfloats, as: "${t.types}"}
    type: ${as} (reg ${as} a)
    needs: bf16_fma
    effects: none
    emit: ${operation}.${t} $r, $a

  # Minimum and maximum. With `nan` a NaN operand wins; with `xorsign.abs` magnitudes are compared
  # and the signs multiplied.

  - name: llvm.nvvm.f${operation}.d
    axes: {operation: [min, max]}
    type: f64 (f64 a, f64 b)
    effects: none
    emit: ${operation}.f64 $r, $a, $b

  - name: llvm.nvvm.f${operation}${flush}${nan}${signs}.${t}
    axes:
      operation: [min, max]
      flush: *flushing
      nan: &nan {"": {suffix: ""}, .nan: {suffix: .NaN, needs: half_min_max}}
      signs: &signs {"": {needs: ""}, .xorsign.abs: {needs: xorsign, read: true}}
      t:
        f: {type: f32, suffix: f32}
        f16: {type: f16, suffix: f16, needs: half_min_max}
        f16x2: {type: v2f16, suffix: f16x2, needs: half_min_max}
    type: ${t.type} (${t.type} a, ${t.type} b)
    needs: {all: ["${t.needs?}", "${nan.needs?}", "${signs.needs}"]}
    effects: none
    reads_signs: ${signs.read?}
    emit: ${operation}${flush}${nan.suffix}${signs}.${t.suffix} $r, $a, $b

  - name: llvm.nvvm.f${operation}${nan}${signs}.${t}
    axes: {operation: [min, max], nan: *nan, signs: *signs, t: *bfloats, as: "${t.types}"}
    type: ${as} (reg ${as} a, reg ${as} b)
    needs: {all: [half_min_max, "${signs.needs}"]}
    effects: none
    reads_signs: ${signs.read?}
    emit: ${operation}${nan.suffix}${signs}.${t} $r, $a, $b
