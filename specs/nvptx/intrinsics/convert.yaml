# Conversions between number formats.
format: 1

features:
  narrow_convert: {gpu: sm_80, ptx: 7.0}
  finite_convert: {gpu: sm_70, ptx: 8.1}
  fp8_convert: [{gpu: sm_89, ptx: 8.1}, {gpu: sm_90, ptx: 7.8}]
  stochastic_rounding: {only: [sm_100a, sm_103a, sm_107a], ptx: 8.7}
  narrowing_halves: {all: [blackwell_families, {ptx: 9.1}]}
  scaled_widening: {all: [blackwell_families, {ptx: 9.2}]}
  fixed_point_convert: {only: [sm_100a, sm_103a, sm_107a, sm_110a, sm_120a, sm_121a], ptx: 9.1}

define:
  roundings: &roundings [rn, rz, rm, rp]
  flushing: &flushing ["", .ftz]
  relu: &relu ["", .relu]
  finite: &finite {"": "", .satfinite: finite_convert}
  # The names spell types as C does.
  integers: &integers
    i: {type: i32, suffix: s32}
    ui: {type: i32, suffix: u32}
    ll: {type: i64, suffix: s64}
    ull: {type: i64, suffix: u64}
  floats: &floats {f: f32, d: f64}
  pairs: &pairs
    ff: {parameters: "f32 high, f32 low", suffix: f32, operands: "$high, $low"}
    bf16x2: {parameters: v2bf16 a, suffix: bf16x2, operands: $a}

intrinsics:
  - name: llvm.nvvm.${from}2${into}.${rounding}${flush}
    axes: {from: *floats, into: *integers, rounding: *roundings, flush: *flushing}
    except: [{from: d, flush: .ftz}]
    type: ${into.type} (${from.to} a)
    effects: none
    emit: cvt.${rounding}i${flush}.${into.suffix}.${from.to} $r, $a

  - name: llvm.nvvm.${from}2${into}.${rounding}
    axes: {from: *integers, into: *floats, rounding: *roundings}
    type: ${into.to} (${from.type} a)
    effects: none
    emit: cvt.${rounding}.${into.to}.${from.suffix} $r, $a

  - name: llvm.nvvm.d2f.${rounding}${flush}
    axes: {rounding: *roundings, flush: *flushing}
    type: f32 (f64 a)
    effects: none
    emit: cvt.${rounding}${flush}.f32.f64 $r, $a

  # The bits of a float

  - name: llvm.nvvm.d2i.lo
    type: i32 (f64 a)
    is: (trunc:i32 (bitcast:i64 a))

  - name: llvm.nvvm.d2i.hi
    type: i32 (f64 a)
    is: (trunc:i32 (lshr (bitcast:i64 a) 32))

  - name: llvm.nvvm.lohi.i2d
    type: f64 (i32 low, i32 high)
    effects: none
    emit: "mov.b64 $r, {$low, $high}"

  - name: llvm.nvvm.bitcast.${cast}
    axes:
      cast:
        f2i: {from: f32, into: i32}
        i2f: {from: i32, into: f32}
        d2ll: {from: f64, into: i64}
        ll2d: {from: i64, into: f64}
    type: ${cast.into} (${cast.from} a)
    is: (bitcast:${cast.into} a)

  # Sixteen bits. The `h` names, and the bfloat ones before LLVM 17, hold the float in an integer.

  - name: llvm.nvvm.f2h.rn${flush}
    axes: {flush: *flushing}
    type: i16 (f32 a)
    effects: none
    emit: cvt.rn${flush}.f16.f32 $r, $a

  - name: llvm.nvvm.h2f
    type: f32 (reg i16 a)
    effects: none
    emit: cvt.f32.f16 $r, $a

  - name: llvm.nvvm.f2f16.${rounding}${relu}${finite}
    axes: {rounding: [rn, rz], relu: {"": "", .relu: narrow_convert}, finite: *finite}
    type: f16 (f32 a)
    needs: {all: ["${relu.to}", "${finite.to}"]}
    effects: none
    emit: cvt.${rounding}${relu}${finite}.f16.f32 $r, $a

  - name: llvm.nvvm.f2bf16.${rounding}${relu}${finite}
    axes: {rounding: [rn, rz], relu: *relu, finite: *finite, as: [bf16, i16]}
    type: ${as} (f32 a)
    needs: {all: [narrow_convert, "${finite.to}"]}
    effects: none
    emit: cvt.${rounding}${relu}${finite}.bf16.f32 $r, $a

  - name: llvm.nvvm.ff2${t}.${rounding}${relu}${finite}
    axes:
      t: {f16x2: {types: [v2f16]}, bf16x2: {types: [v2bf16, i32]}}
      rounding: [rn, rz]
      relu: *relu
      finite: *finite
      as: ${t.types}
    type: ${as} (f32 high, f32 low)
    needs: {all: [narrow_convert, "${finite.to}"]}
    effects: none
    emit: cvt.${rounding}${relu}${finite}.${t}.f32 $r, $high, $low

  # TensorFloat-32

  - name: llvm.nvvm.f2tf32.rna${finite}
    axes: {finite: *finite}
    type: i32 (f32 a)
    needs: {all: [narrow_convert, "${finite.to}"]}
    effects: none
    emit: cvt.rna${finite}.tf32.f32 $r, $a

  - name: llvm.nvvm.f2tf32.${rounding}${relu}${finite}
    axes:
      rounding: [rn, rz]
      relu: *relu
      finite: {"": {needs: {gpu: sm_90, ptx: 7.8}}, .satfinite: {needs: {gpu: sm_100, ptx: 8.6}}}
    type: i32 (f32 a)
    needs: ${finite.needs}
    effects: none
    emit: cvt.${rounding}${relu}${finite}.tf32.f32 $r, $a

  # Pairs of eight-bit and six-bit floats, a byte for each

  - name: llvm.nvvm.ff.to.${t}.rn${relu}
    axes: {t: [e4m3x2, e5m2x2], relu: *relu}
    type: i16 (f32 high, f32 low)
    needs: fp8_convert
    effects: none
    emit: cvt.rn.satfinite${relu}.${t}.f32 $r, $high, $low

  - name: llvm.nvvm.f16x2.to.${t}.rn${relu}
    axes: {t: [e4m3x2, e5m2x2], relu: *relu}
    type: i16 (v2f16 a)
    needs: fp8_convert
    effects: none
    emit: cvt.rn.satfinite${relu}.${t}.f16x2 $r, $a

  - name: llvm.nvvm.ff.to.${t}.rn${relu}.satfinite
    axes: {t: [e2m3x2, e3m2x2], relu: *relu}
    type: i16 (f32 high, f32 low)
    needs: blackwell_families
    effects: none
    emit: cvt.rn.satfinite${relu}.${t}.f32 $r, $high, $low

  - name: llvm.nvvm.${t}.to.f16x2.rn${relu}
    axes:
      t: {e4m3x2: fp8_convert, e5m2x2: fp8_convert,
          e2m3x2: blackwell_families, e3m2x2: blackwell_families}
      relu: *relu
    type: v2f16 (reg i16 a)
    needs: ${t.to}
    effects: none
    emit: cvt.rn${relu}.f16x2.${t} $r, $a

  - name: llvm.nvvm.${from}.to.${t}.rn${relu}.satfinite
    axes:
      from:
        f16x2: {type: v2f16, formats: [e2m3x2, e3m2x2]}
        bf16x2: {type: v2bf16, formats: [e2m3x2, e3m2x2, e4m3x2, e5m2x2]}
      t: ${from.formats}
      relu: *relu
    type: i16 (${from.type} a)
    needs: narrowing_halves
    effects: none
    emit: cvt.rn.satfinite${relu}.${t}.${from} $r, $a

  - name: llvm.nvvm.${t}.to.bf16x2.rn${relu}${finite}.scale.n2.ue8m0
    axes: {t: [e2m3x2, e3m2x2, e4m3x2, e5m2x2], relu: *relu, finite: ["", .satfinite]}
    type: v2bf16 (reg i16 a, reg i16 scales)
    needs: scaled_widening
    effects: none
    emit: cvt.rn${relu}${finite}.scaled::n2::ue8m0.bf16x2.${t} $r, $a, $scales

  # A pair of four-bit floats is one byte, and cvt insists on a register of that size.

  - name: llvm.nvvm.ff.to.e2m1x2.rn${relu}.satfinite
    axes: {relu: *relu}
    type: i16 (f32 high, f32 low)
    needs: blackwell_families
    effects: none
    emit: "{ .reg .b8 %byte; cvt.rn.satfinite${relu}.e2m1x2.f32 %byte, $high, $low;
           cvt.u16.u8 $r, %byte; }"

  - name: llvm.nvvm.e2m1x2.to.f16x2.rn${relu}
    axes: {relu: *relu}
    type: v2f16 (reg i16 a)
    needs: blackwell_families
    effects: none
    emit: "{ .reg .b8 %byte; cvt.u8.u16 %byte, $a; cvt.rn${relu}.f16x2.e2m1x2 $r, %byte; }"

  - name: llvm.nvvm.${from}.to.e2m1x2.rn${relu}.satfinite
    axes: {from: {f16x2: v2f16, bf16x2: v2bf16}, relu: *relu}
    type: i16 (${from.to} a)
    needs: narrowing_halves
    effects: none
    emit: "{ .reg .b8 %byte; cvt.rn.satfinite${relu}.e2m1x2.${from} %byte, $a;
           cvt.u16.u8 $r, %byte; }"

  - name: llvm.nvvm.e2m1x2.to.bf16x2.rn${relu}${finite}.scale.n2.ue8m0
    axes: {relu: *relu, finite: ["", .satfinite]}
    type: v2bf16 (reg i16 a, reg i16 scales)
    needs: scaled_widening
    effects: none
    emit: "{ .reg .b8 %byte; cvt.u8.u16 %byte, $a;
           cvt.rn${relu}${finite}.scaled::n2::ue8m0.bf16x2.e2m1x2 $r, %byte, $scales; }"

  # Pairs of eight-bit fixed-point numbers, each with a scale

  - name: llvm.nvvm.${from}.to.s2f6x2.rn${relu}.satfinite.scale.n2.ue8m0
    axes: {from: *pairs, relu: *relu}
    type: i16 (${from.parameters}, reg i16 scales)
    needs: fixed_point_convert
    effects: none
    emit: "cvt.rn.satfinite${relu}.scaled::n2::ue8m0.s2f6x2.${from.suffix}
           $r, ${from.operands}, $scales"

  - name: llvm.nvvm.s2f6x2.to.bf16x2.rn${relu}${finite}.scale.n2.ue8m0
    axes: {relu: *relu, finite: ["", .satfinite]}
    type: v2bf16 (reg i16 a, reg i16 scales)
    needs: fixed_point_convert
    effects: none
    emit: cvt.rn${finite}${relu}.scaled::n2::ue8m0.bf16x2.s2f6x2 $r, $a, $scales

  # Scale factors: an exponent alone

  - name: llvm.nvvm.${from}.to.ue8m0x2.${rounding}${finite}
    axes: {from: *pairs, rounding: [rz, rp], finite: ["", .satfinite]}
    type: i16 (${from.parameters})
    needs: blackwell_families
    effects: none
    emit: cvt.${rounding}${finite}.ue8m0x2.${from.suffix} $r, ${from.operands}

  - name: llvm.nvvm.ue8m0x2.to.bf16x2
    type: v2bf16 (reg i16 a)
    needs: blackwell_families
    effects: none
    emit: cvt.rn.bf16x2.ue8m0x2 $r, $a

  # Stochastic rounding, by random bits that the caller supplies

  - name: llvm.nvvm.ff2${t}.rs${relu}${finite}
    axes: {t: {f16x2: v2f16, bf16x2: v2bf16}, relu: *relu, finite: ["", .satfinite]}
    type: ${t.to} (f32 high, f32 low, reg i32 random)
    needs: stochastic_rounding
    effects: none
    emit: cvt.rs${relu}${finite}.${t}.f32 $r, $high, $low, $random

  - name: llvm.nvvm.f32x4.to.${t}.rs${relu}.satfinite
    axes: {t: {e4m3x4: v4i8, e5m2x4: v4i8, e2m3x4: v4i8, e3m2x4: v4i8, e2m1x4: i16}, relu: *relu}
    type: ${t.to} (v4f32 a, reg i32 random)
    needs: stochastic_rounding
    effects: none
    emit: "cvt.rs${relu}.satfinite.${t}.f32 $r, {$*a}, $random"
