# Warp matrix multiplication on fragments whose layout PTX documents: D = A * B + C. Each shape
# gives the registers that hold a thread's part of A, of B, and (`c`) of C and D.
format: 1

features:
  turing_matrices: {gpu: sm_75, ptx: 6.5}
  fp8_matrices: {gpu: sm_89, ptx: 8.4}
  sparse_matrices: {gpu: sm_80, ptx: 7.1}
  scaled_matrices: {only: [sm_120f, sm_120a, sm_121f, sm_121a]}
  sparse_fp4_matrices: {only: [sm_120a, sm_121a]}

define:
  sums: &sums {f16: {register: v2f16, count: 2}, f32: {register: f32, count: 4}}
  finite: &finite ["", .satfinite]
  # A name gives the type once if A and B share it.
  byte_pairs: &byte_pairs {s8: s8.s8, u8: u8.u8, s8.u8: s8.u8, u8.s8: u8.s8}
  nibble_pairs: &nibble_pairs {s4: s4.s4, u4: u4.u4, s4.u4: s4.u4, u4.s4: u4.s4}
  fp8: &fp8 [e4m3, e5m2]
  small_floats: &small_floats [e4m3, e5m2, e3m2, e2m3, e2m1]

  sparsities: &sparsities
    sp: {suffix: sp, needs: sparse_matrices}
    sp.ordered.metadata: {suffix: "sp::ordered_metadata", needs: {gpu: sm_80, ptx: 8.5}}

  # For each kind: its elements, the depth of its dense and sparse shapes, and its scale factors.
  scalings: &scalings
    mxf8f6f4:
      elements: *small_floats
      dense: 32
      sparse: 64
      scales: {"": {types: ue8m0}, .scale.1x: {types: ue8m0, suffix: ".scale_vec::1X"}}
    mxf4:
      elements: [e2m1]
      dense: 64
      sparse: 128
      sparse_needs: sparse_fp4_matrices
      scales: {"": {types: ue8m0}, .scale.2x: {types: ue8m0, suffix: ".scale_vec::2X"}}
    mxf4nvf4:
      elements: [e2m1]
      dense: 64
      sparse: 128
      sparse_needs: sparse_fp4_matrices
      scales:
        .scale.2x: {types: ue8m0, suffix: ".scale_vec::2X"}
        .scale.4x: {types: {ue4m3: "", ue8m0: {needs: {ptx: 9.1}}}, suffix: ".scale_vec::4X"}
  scaled_axes: &scaled_axes
    kind: *scalings
    scale: ${kind.scales}
    factor: ${scale.types}
    x: ${kind.elements}
    y: ${kind.elements}

intrinsics:
  # Dense

  - name: llvm.nvvm.mma.m8n8k4.${x}.${y}.${out}.${in}
    axes:
      x: [row, col]
      y: [row, col]
      out: &quad_sums {f16: {register: v2f16, count: 4}, f32: {register: f32, count: 8}}
      in: *quad_sums
    except: [{out: f16, in: f32}]
    type: "{${out.register} d[${out.count}]}
           (v2f16 a[2], v2f16 b[2], ${in.register} c[${in.count}])"
    needs: {gpu: sm_70, ptx: 6.4}
    effects: convergent
    emit: "mma.sync.aligned.m8n8k4.${x}.${y}.${out}.f16.f16.${in} $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.mma.${shape}.row.col.${sum}.${sum}
    axes:
      shape:
        m16n8k8: {a: 2, b: 1, needs: turing_matrices}
        m16n8k16: {a: 4, b: 2, needs: ampere_matrices}
      sum: *sums
    type: "{${sum.register} d[${sum.count}]}
           (v2f16 a[${shape.a}], v2f16 b[${shape.b}], ${sum.register} c[${sum.count}])"
    needs: ${shape.needs}
    effects: convergent
    emit: "mma.sync.aligned.${shape}.row.col.${sum}.f16.f16.${sum} $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.mma.${shape}.row.col.${t}
    axes:
      t:
        bf16: {shapes: {m16n8k8: {a: 2, b: 1}, m16n8k16: {a: 4, b: 2}}}
        tf32: {shapes: {m16n8k4: {a: 2, b: 1}, m16n8k8: {a: 4, b: 2}}}
      shape: ${t.shapes}
    type: "{f32 d[4]} (i32 a[${shape.a}], i32 b[${shape.b}], f32 c[4])"
    needs: ampere_matrices
    effects: convergent
    emit: "mma.sync.aligned.${shape}.row.col.f32.${t}.${t}.f32 $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.mma.${shape}.row.col.f64
    axes:
      shape:
        m8n8k4: {a: 1, b: 1, c: 2, needs: ampere_matrices}
        m16n8k4: {a: 2, b: 1, c: 4, needs: {gpu: sm_90}}
        m16n8k8: {a: 4, b: 2, c: 4, needs: {gpu: sm_90}}
        m16n8k16: {a: 8, b: 4, c: 4, needs: {gpu: sm_90}}
    type: "{f64 d[${shape.c}]} (f64 a[${shape.a}], f64 b[${shape.b}], f64 c[${shape.c}])"
    needs: ${shape.needs}
    effects: convergent
    emit: "mma.sync.aligned.${shape}.row.col.f64.f64.f64.f64 $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.mma.${shape}.row.col${finite}.${pair}
    axes:
      width:
        8:
          pairs: *byte_pairs
          shapes:
            m8n8k16: &small {a: 1, b: 1, c: 2, needs: turing_matrices}
            m16n8k16: &medium {a: 2, b: 1, c: 4, needs: ampere_matrices}
            m16n8k32: &large {a: 4, b: 2, c: 4, needs: ampere_matrices}
        4:
          pairs: *nibble_pairs
          shapes: {m8n8k32: *small, m16n8k32: *medium, m16n8k64: *large}
      shape: ${width.shapes}
      pair: ${width.pairs}
      finite: *finite
    type: &integer_type
      "{i32 d[${shape.c}]} (i32 a[${shape.a}], i32 b[${shape.b}], i32 c[${shape.c}])"
    needs: ${shape.needs}
    effects: convergent
    emit: "mma.sync.aligned.${shape}.row.col${finite}.s32.${pair.to}.s32 $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.mma.${operation}.popc.${shape}.row.col.b1
    axes:
      operation: {xor: {needs: {ptx: 7.0}}, and: {needs: matrix_and}}
      shape: {m8n8k128: *small, m16n8k128: *medium, m16n8k256: *large}
    type: *integer_type
    needs: {all: ["${operation.needs}", "${shape.needs}"]}
    effects: convergent
    emit: "mma.sync.aligned.${shape}.row.col.s32.b1.b1.s32.${operation}.popc
           $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.mma.${shape}.row.col.${sum}.${x}.${y}.${sum}
    axes:
      shape: {m16n8k16: {a: 2, b: 1, needs: {ptx: 8.7}}, m16n8k32: {a: 4, b: 2}}
      sum: {f16: {register: v2f16, count: 2, needs: {ptx: 8.7}}, f32: {register: f32, count: 4}}
      x: *fp8
      y: *fp8
    type: "{${sum.register} d[${sum.count}]}
           (i32 a[${shape.a}], i32 b[${shape.b}], ${sum.register} c[${sum.count}])"
    needs: {all: [fp8_matrices, "${shape.needs?}", "${sum.needs?}"]}
    effects: convergent
    emit: "mma.sync.aligned.${shape}.row.col.${sum}.${x}.${y}.${sum} $d, {$*a}, {$*b}, {$*c}"

  - name: llvm.nvvm.mma.m16n8k32.row.col.kind.f8f6f4.${sum}.${x}.${y}.${sum}
    axes: {sum: *sums, x: *small_floats, y: *small_floats}
    type: "{${sum.register} d[${sum.count}]} (i32 a[4], i32 b[2], ${sum.register} c[${sum.count}])"
    needs: scaled_matrices
    effects: convergent
    emit: "mma.sync.aligned.m16n8k32.row.col.kind::f8f6f4.${sum}.${x}.${y}.${sum}
           $d, {$*a}, {$*b}, {$*c}"

  # Each scale comes with a pair that picks the byte and the thread that supply it.
  - name: "llvm.nvvm.mma.block.scale.m16n8k${kind.dense}.row.col.${kind}${scale}\
           .f32.${x}.${y}.f32.${factor}"
    axes: *scaled_axes
    type: "{f32 d[4]} (i32 a[4], i32 b[2], f32 c[4],
                       reg i32 a_scale, i16 a_source[2], reg i32 b_scale, i16 b_source[2])"
    needs: {all: [scaled_matrices, "${factor.needs?}"]}
    effects: convergent
    emit: "mma.sync.aligned.m16n8k${kind.dense}.row.col.kind::${kind}.block_scale${scale.suffix?}\
           .f32.${x}.${y}.f32.${factor} $d, {$*a}, {$*b}, {$*c},
           $a_scale, {$*a_source}, $b_scale, {$*b_source}"

  # Sparse: half of A is zero, and `places` says which half. `selector` picks the threads that
  # supply it. A and B take `n` registers each.

  - name: llvm.nvvm.mma.${sparse}.${shape}.row.col.${sum}.${sum}
    axes:
      sparse: *sparsities
      shape: &sparse_halves {m16n8k16: {n: 2, last: 3}, m16n8k32: {n: 4, last: 1}}
      sum: *sums
    type: "{${sum.register} d[${sum.count}]}
           (v2f16 a[${shape.n}], v2f16 b[${shape.n}], ${sum.register} c[${sum.count}],
            reg i32 places, imm i32 selector = 0..${shape.last})"
    needs: ${sparse.needs}
    effects: convergent
    emit: "mma.${sparse.suffix}.sync.aligned.${shape}.row.col.${sum}.f16.f16.${sum}
           $d, {$*a}, {$*b}, {$*c}, $places, $selector"

  - name: llvm.nvvm.mma.${sparse}.${shape}.row.col.${t}
    axes:
      sparse: *sparsities
      t:
        bf16: {shapes: *sparse_halves}
        tf32: {shapes: {m16n8k8: {n: 2, last: 3}, m16n8k16: {n: 4, last: 1}}}
      shape: ${t.shapes}
    type: "{f32 d[4]} (i32 a[${shape.n}], i32 b[${shape.n}], f32 c[4],
                       reg i32 places, imm i32 selector = 0..${shape.last})"
    needs: ${sparse.needs}
    effects: convergent
    emit: "mma.${sparse.suffix}.sync.aligned.${shape}.row.col.f32.${t}.${t}.f32
           $d, {$*a}, {$*b}, {$*c}, $places, $selector"

  - name: llvm.nvvm.mma.${sparse}.${shape}.row.col${finite}.${pair}
    axes:
      sparse: *sparsities
      width:
        8: {pairs: *byte_pairs, shapes: {m16n8k32: {n: 2, last: 1}, m16n8k64: {n: 4, last: 0}}}
        4: {pairs: *nibble_pairs, shapes: {m16n8k64: {n: 2, last: 1}, m16n8k128: {n: 4, last: 0}}}
      shape: ${width.shapes}
      pair: ${width.pairs}
      finite: *finite
    type: "{i32 d[4]} (i32 a[${shape.n}], i32 b[${shape.n}], i32 c[4],
                       reg i32 places, imm i32 selector = 0..${shape.last})"
    needs: ${sparse.needs}
    effects: convergent
    emit: "mma.${sparse.suffix}.sync.aligned.${shape}.row.col${finite}.s32.${pair.to}.s32
           $d, {$*a}, {$*b}, {$*c}, $places, $selector"

  - name: llvm.nvvm.mma.${sparse}.m16n8k64.row.col.f32.${x}.${y}.f32
    axes: {sparse: *sparsities, x: *fp8, y: *fp8}
    type: "{f32 d[4]} (i32 a[4], i32 b[4], f32 c[4], reg i32 places, imm i32 selector = 0..0)"
    needs: {all: [fp8_matrices, "${sparse.needs}"]}
    effects: convergent
    emit: "mma.${sparse.suffix}.sync.aligned.m16n8k64.row.col.f32.${x}.${y}.f32
           $d, {$*a}, {$*b}, {$*c}, $places, $selector"

  - name: llvm.nvvm.mma.sp.ordered.metadata.m16n8k64.row.col.kind.f8f6f4.${sum}.${x}.${y}.${sum}
    axes: {sum: *sums, x: *small_floats, y: *small_floats}
    type: "{${sum.register} d[${sum.count}]}
           (i32 a[4], i32 b[4], ${sum.register} c[${sum.count}],
            reg i32 places, imm i32 selector = 0..0)"
    needs: scaled_matrices
    effects: convergent
    emit: "mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.kind::f8f6f4\
           .${sum}.${x}.${y}.${sum} $d, {$*a}, {$*b}, {$*c}, $places, $selector"

  - name: "llvm.nvvm.mma.sp.ordered.metadata.block.scale.m16n8k${kind.sparse}.row.col\
           .${kind}${scale}.f32.${x}.${y}.f32.${factor}"
    axes: *scaled_axes
    type: "{f32 d[4]} (i32 a[4], i32 b[4], f32 c[4], reg i32 places, imm i32 selector = 0..0,
                       reg i32 a_scale, i16 a_source[2], reg i32 b_scale, i16 b_source[2])"
    needs: {all: [scaled_matrices, "${kind.sparse_needs?}", "${factor.needs?}"]}
    effects: convergent
    emit: "mma.sp::ordered_metadata.sync.aligned.m16n8k${kind.sparse}.row.col.kind::${kind}\
           .block_scale${scale.suffix?}.f32.${x}.${y}.f32.${factor} $d, {$*a}, {$*b}, {$*c},
           $places, $selector, $a_scale, {$*a_source}, $b_scale, {$*b_source}"

  # Fragments to and from shared memory, one, two or four matrices at a time

  - name: llvm.nvvm.ldmatrix.sync.aligned.${shape}.${count}${order}.${element}
    axes:
      shape:
        m8n8:
          counts: &one_register {x1: 1, x2: 2, x4: 4}
          orders: ["", .trans]
          elements: [b16]
          needs: turing_matrices
        m8n16:
          counts: *one_register
          orders: [""]
          elements: [b8x16.b6x16_p32, b8x16.b4x16_p64]
          needs: blackwell_families
        m16n16:
          counts: {x1: 2, x2: 4}
          orders: [.trans]
          elements: [b8, b8x16.b6x16_p32, b8x16.b4x16_p64]
          needs: blackwell_families
      count: ${shape.counts}
      order: ${shape.orders}
      element: ${shape.elements}
      home: &homes {p0: "", p3: .shared}
    type: i32 data[${count.to}] (${home} row)
    in_space: same
    needs: ${shape.needs}
    effects: convergent
    emit: "ldmatrix.sync.aligned.${shape}.${count}${order}${home.to}.${element} {$*data}, [$row]"

  - name: llvm.nvvm.stmatrix.sync.aligned.${shape}.x${count}${order}.${shape.element}
    axes:
      shape:
        m8n8: {orders: ["", .trans], element: b16, needs: {gpu: sm_90}}
        m16n8: {orders: [.trans], element: b8, needs: blackwell_families}
      count: [1, 2, 4]
      order: ${shape.orders}
      home: *homes
    type: void (${home} row, i32 data[${count}])
    in_space: same
    needs: ${shape.needs}
    effects: convergent
    emit: "stmatrix.sync.aligned.${shape}.x${count}${order}${home.to}.${shape.element}
           [$row], {$*data}"

  - name: llvm.nvvm.movmatrix.sync.aligned.m8n8.trans.b16
    type: i32 (reg i32 a)
    needs: {gpu: sm_75, ptx: 7.8}
    effects: convergent
    emit: movmatrix.sync.aligned.m8n8.trans.b16 $r, $a

  # Four warps at once. The products themselves come as inline assembly.

  - name: llvm.nvvm.wgmma.${action}.sync.aligned
    axes: {action: [fence, commit_group]}
    type: void ()
    needs: {only: [sm_90a]}
    effects: convergent
    emit: wgmma.${action}.sync.aligned

  - name: llvm.nvvm.wgmma.wait_group.sync.aligned
    type: void (imm i64 pending = 0..2147483647)
    needs: {only: [sm_90a]}
    effects: convergent
    emit: wgmma.wait_group.sync.aligned $pending
