# Warp matrix multiplication on opaque fragments: D = A * B + C.
format: 1

features:
  wmma: {gpu: sm_70, ptx: 6.0}
  wmma_oblong: {gpu: sm_70, ptx: 6.1}
  wmma_bytes: {gpu: sm_72, ptx: 6.3}
  wmma_bits: {gpu: sm_75, ptx: 6.3}
  ampere_matrices: {gpu: sm_80, ptx: 7.0}
  matrix_and: {gpu: sm_80, ptx: 7.1}

define:
  layouts: &layouts [row, col]
  homes: &homes {p0: "", p1: .global, p3: .shared}
  strides: &strides {"": "", .stride: {parameter: ", i32 stride", operand: ", $stride"}}
  # PTX 6.3 added the word `aligned`, and insists on it. The types older than that have both forms.
  old_and_new: &old_and_new {"": {until: {ptx: 6.3}}, .aligned: ""}

  # For each element type and shape, the registers that hold a thread's part of A and of B.
  byte_shapes: &byte_shapes
    {m16n16k16: {a: 2, b: 2}, m32n8k16: {a: 4, b: 1}, m8n32k16: {a: 1, b: 4}}
  nibble_shapes: &nibble_shapes {m8n8k32: {a: 1, b: 1}}
  factors: &factors
    f16:
      register: v2f16
      needs: wmma
      shapes: &half_shapes
        m16n16k16: {a: 8, b: 8}
        m32n8k16: {a: 8, b: 8, needs: wmma_oblong}
        m8n32k16: {a: 8, b: 8, needs: wmma_oblong}
    bf16:
      register: i32
      needs: ampere_matrices
      shapes: {m16n16k16: {a: 4, b: 4}, m32n8k16: {a: 8, b: 2}, m8n32k16: {a: 2, b: 8}}
    tf32:
      register: i32
      needs: ampere_matrices
      shapes: {m16n16k8: {a: 4, b: 4}}
    f64: {register: f64, needs: ampere_matrices, shapes: {m8n8k4: {a: 1, b: 1}}}
    s8: {register: i32, needs: wmma_bytes, shapes: *byte_shapes}
    u8: {register: i32, needs: wmma_bytes, shapes: *byte_shapes}
    s4: {register: i32, needs: wmma_bits, shapes: *nibble_shapes}
    u4: {register: i32, needs: wmma_bits, shapes: *nibble_shapes}
    b1: {register: i32, needs: wmma_bits, shapes: {m8n8k128: {a: 1, b: 1}}}

  # The same for C and D.
  sums: &sums
    f16:
      register: v2f16
      shapes: {m16n16k16: {count: 4, needs: wmma}, m32n8k16: &four {count: 4, needs: wmma_oblong},
               m8n32k16: *four}
    f32:
      register: f32
      shapes: {m16n16k16: {count: 8, needs: wmma}, m32n8k16: &eight {count: 8, needs: wmma_oblong},
               m8n32k16: *eight, m16n16k8: {count: 8, needs: ampere_matrices}}
    f64:
      register: f64
      shapes: {m8n8k4: {count: 2, needs: ampere_matrices}}
    s32:
      register: i32
      shapes: {m16n16k16: &bytes {count: 8, needs: wmma_bytes}, m32n8k16: *bytes, m8n32k16: *bytes,
               m8n8k32: &bits {count: 2, needs: wmma_bits}, m8n8k128: *bits}
  half_sums: &half_sums {f16: {register: v2f16, count: 4}, f32: {register: f32, count: 8}}

intrinsics:
  # Below a byte, A is always by rows and B by columns.
  - name: llvm.nvvm.wmma.${shape}.load.${matrix}.${layout}${stride}.${t}
    axes:
      t: *factors
      shape: ${t.shapes}
      matrix: {a: {count: "${shape.a}"}, b: {count: "${shape.b}"}}
      layout: *layouts
      stride: *strides
      home: *homes
      aligned: *old_and_new
    only: [{aligned: .aligned}, {t: f16}]
    except: [{t: [s4, u4, b1], matrix: a, layout: col}, {t: [s4, u4, b1], matrix: b, layout: row}]
    type: ${t.register} d[${matrix.count}] (${home} p${stride.parameter?})
    in_space: same
    needs: {all: ["${t.needs}", "${shape.needs?}"]}
    until: ${aligned.until?}
    effects: convergent
    emit: "wmma.load.${matrix}.sync${aligned}.${layout}.${shape}${home.to}.${t}
           {$*d}, [$p]${stride.operand?}"

  - name: llvm.nvvm.wmma.${shape}.load.c.${layout}${stride}.${t}
    axes: &sum_axes
      {t: *sums, shape: "${t.shapes}", layout: *layouts, stride: *strides, home: *homes,
       aligned: *old_and_new}
    only: &sum_forms [{aligned: .aligned}, {shape.needs: [wmma, wmma_oblong]}]
    type: "{${t.register} c[${shape.count}]} (${home} p${stride.parameter?})"
    in_space: same
    needs: ${shape.needs}
    until: ${aligned.until?}
    effects: convergent
    emit: wmma.load.c.sync${aligned}.${layout}.${shape}${home.to}.${t} $c, [$p]${stride.operand?}

  - name: llvm.nvvm.wmma.${shape}.store.d.${layout}${stride}.${t}
    axes: *sum_axes
    only: *sum_forms
    type: void (${home} p, ${t.register} d[${shape.count}]${stride.parameter?})
    in_space: same
    needs: ${shape.needs}
    until: ${aligned.until?}
    effects: convergent
    emit: "wmma.store.d.sync${aligned}.${layout}.${shape}${home.to}.${t}
           [$p], {$*d}${stride.operand?}"

  # Products

  - name: llvm.nvvm.wmma.${shape}.mma.${x}.${y}.${out}.${in}${finite}
    axes:
      shape: *half_shapes
      x: *layouts
      y: *layouts
      out: *half_sums
      in: *half_sums
      finite: {"": "", .satfinite: {until: {ptx: 6.5}}}
      aligned: {"": {until: {ptx: 6.3}}, .aligned: {until: "${finite.until?}"}}
    type: "{${out.register} d[${out.count}]}
           (v2f16 a[8], v2f16 b[8], ${in.register} c[${in.count}])"
    needs: {all: [wmma, "${shape.needs?}"]}
    until: ${aligned.until}
    effects: convergent
    emit: "wmma.mma.sync${aligned}.${x}.${y}.${shape}.${out}.${in}${finite}
           $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.wmma.${shape}.mma.${x}.${y}.${t}
    axes: {t: *factors, shape: "${t.shapes}", x: *layouts, y: *layouts}
    only: [{t: [bf16, tf32]}]
    type: "{f32 d[8]} (i32 a[${shape.a}], i32 b[${shape.b}], f32 c[8])"
    needs: ampere_matrices
    effects: convergent
    emit: "wmma.mma.sync.aligned.${x}.${y}.${shape}.f32.${t}.${t}.f32 $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.wmma.m8n8k4.mma.${x}.${y}${rounding}.f64
    axes: {x: *layouts, y: *layouts, rounding: ["", .rn, .rz, .rm, .rp]}
    type: "{f64 d[2]} (f64 a, f64 b, f64 c[2])"
    needs: ampere_matrices
    effects: convergent
    emit: "wmma.mma.sync.aligned.${x}.${y}.m8n8k4${rounding}.f64.f64.f64.f64 $d, {$a}, {$b}, {$*c}"

  - name: llvm.nvvm.wmma.${shape}.mma.${x}.${y}.${t}${finite}
    axes: {t: [s8, u8], shape: *byte_shapes, x: *layouts, y: *layouts, finite: ["", .satfinite]}
    type: "{i32 d[8]} (i32 a[${shape.a}], i32 b[${shape.b}], i32 c[8])"
    needs: wmma_bytes
    effects: convergent
    emit: "wmma.mma.sync.aligned.${x}.${y}.${shape}.s32.${t}.${t}.s32${finite}
           $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.wmma.m8n8k32.mma.row.col.${t}${finite}
    axes: {t: [s4, u4], finite: ["", .satfinite]}
    type: "{i32 d[2]} (i32 a, i32 b, i32 c[2])"
    needs: wmma_bits
    effects: convergent
    emit: "wmma.mma.sync.aligned.row.col.m8n8k32.s32.${t}.${t}.s32${finite} $d, {$a}, {$b}, {$*c}"

  # Before LLVM 13 the only operation on bits, xor, went unnamed.
  - name: llvm.nvvm.wmma.m8n8k128.mma${operation}.row.col.b1
    axes:
      operation:
        .xor.popc: {suffix: xor, needs: wmma_bits}
        .and.popc: {suffix: and, needs: matrix_and}
        "": {suffix: xor, needs: wmma_bits}
    type: "{i32 d[2]} (i32 a, i32 b, i32 c[2])"
    needs: ${operation.needs}
    effects: convergent
    emit: "wmma.mma.${operation.suffix}.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32
           $d, {$a}, {$b}, {$*c}"
