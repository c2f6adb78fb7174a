# Integer arithmetic and bit manipulation.
format: 1

features:
  dot_product: {gpu: sm_61, ptx: 5.0}
  bit_masks: {gpu: sm_70, ptx: 7.6}

define:
  # The names spell types as C does: short, int, long long.
  c_types: &c_types
    s: {bits: 16, sign: s}
    i: {bits: 32, sign: s}
    ll: {bits: 64, sign: s}
    us: {bits: 16, sign: u}
    ui: {bits: 32, sign: u}
    ull: {bits: 64, sign: u}

intrinsics:
  - name: llvm.nvvm.mulhi.${t}
    axes: {t: *c_types}
    type: i${t.bits} (i${t.bits} a, i${t.bits} b)
    is: (${t.sign}mul.high a b)

  - name: llvm.nvvm.mul24.${t}
    axes: {t: {i: s32, ui: u32}}
    type: i32 (i32 a, i32 b)
    effects: none
    emit: mul24.lo.${t.to} $r, $a, $b

  - name: llvm.nvvm.sad.${t}
    axes: {t: *c_types}
    type: i${t.bits} (i${t.bits} a, i${t.bits} b, i${t.bits} c)
    effects: none
    emit: sad.${t.sign}${t.bits} $r, $a, $b, $c

  - name: llvm.nvvm.idp4a.${x}.${y}
    axes: {x: [s, u], y: [s, u]}
    type: i32 (i32 a, i32 b, i32 c)
    needs: dot_product
    effects: none
    emit: dp4a.${x}32.${y}32 $r, $a, $b, $c

  - name: llvm.nvvm.idp2a.${x}.${y}
    axes: {x: [s, u], y: [s, u]}
    type: i32 (i32 a, i32 b, imm i1 upper, i32 c)
    needs: dot_product
    effects: none
    emit: dp2a.${upper|lo|hi}.${x}32.${y}32 $r, $a, $b, $c

  # Bits and bytes

  - name: llvm.nvvm.flo.${sign}
    axes: {sign: [s, u], width: [32, 64]}
    type: i32 (i${width} a, imm i1 as_shift)
    effects: none
    emit: bfind${as_shift||.shiftamt}.${sign}${width} $r, $a

  - name: llvm.nvvm.fns
    type: i32 (i32 mask, i32 base, i32 offset)
    needs: {ptx: 6.0}
    effects: none
    emit: fns.b32 $r, $mask, $base, $offset

  - name: llvm.nvvm.fsh${direction}.clamp
    axes: {direction: [l, r]}
    type: i32 (i32 high, i32 low, i32 count)
    effects: none
    emit: shf.${direction}.clamp.b32 $r, $low, $high, $count

  - name: llvm.nvvm.bmsk.${mode}
    axes: {mode: [clamp, wrap]}
    type: i32 (i32 start, i32 length)
    needs: bit_masks
    effects: none
    emit: bmsk.${mode}.b32 $r, $start, $length

  - name: llvm.nvvm.${extension}.${mode}
    axes: {extension: {sext: s32, zext: u32}, mode: [clamp, wrap]}
    type: i32 (i32 a, i32 length)
    needs: bit_masks
    effects: none
    emit: szext.${mode}.${extension.to} $r, $a, $length

  - name: llvm.nvvm.prmt${mode}
    axes: {mode: ["", .f4e, .b4e]}
    type: i32 (i32 low, i32 high, i32 selector)
    effects: none
    emit: prmt.b32${mode} $r, $low, $high, $selector

  - name: llvm.nvvm.prmt.${mode}
    axes: {mode: [rc8, rc16, ecl, ecr]}
    type: i32 (i32 a, i32 selector)
    effects: none
    emit: prmt.b32.${mode} $r, $a, 0, $selector

  # Older names for what plain IR says. libdevice still uses them.

  - name: llvm.nvvm.abs.${t}
    axes: {t: {i: i32, ll: i64}}
    type: ${t.to} (${t.to} a)
    is: (abs a)

  - name: llvm.nvvm.${operation}.${t}
    axes: {operation: [min, max], t: *c_types}
    type: i${t.bits} (i${t.bits} a, i${t.bits} b)
    is: (${t.sign}${operation} a b)

  - name: llvm.nvvm.${count}.i
    axes: {count: {clz: ctlz, popc: ctpop}}
    type: i32 (i32 a)
    is: (${count.to} a)

  - name: llvm.nvvm.${count}.ll
    axes: {count: {clz: ctlz, popc: ctpop}}
    type: i32 (i64 a)
    is: (trunc:i32 (${count.to} a))

  - name: llvm.nvvm.brev${width}
    axes: {width: [32, 64]}
    type: i${width} (i${width} a)
    is: (bitreverse a)

  - name: llvm.nvvm.rotate.b32
    type: i32 (i32 a, i32 count)
    is: (fshl a a count)

  - name: llvm.nvvm.rotate${direction}.b64
    axes: {direction: {"": fshl, .right: fshr}}
    type: i64 (i64 a, i32 count)
    is: (${direction.to} a a (zext:i64 count))

  - name: llvm.nvvm.swap.lo.hi.b64
    type: i64 (i64 a)
    is: (fshl a a 32)
