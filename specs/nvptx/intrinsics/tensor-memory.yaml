# The fifth generation of tensor cores, and their memory, which is address space 6. A group is one
# block or a pair of them.
format: 1

features:
  tensor_memory:
    only: [sm_100f, sm_100a, sm_101f, sm_101a, sm_103f, sm_103a, sm_107f, sm_107a, sm_110f, sm_110a]
  tensor_exact_gpu: {only: [sm_100a, sm_101a, sm_103a, sm_107a, sm_110a]}
  tensor_bytes: {only: [sm_100a, sm_101a, sm_110a]}
  tensor_scaled_sum: {only: [sm_100f, sm_100a, sm_103f, sm_103a, sm_107f, sm_107a]}
  tensor_reduction: {only: [sm_103f, sm_103a, sm_107f, sm_107a, sm_110f, sm_110a]}

define:
  groups: &groups [1, 2]
  generic_or_shared: &generic_or_shared
    "": {pointer: p0, suffix: ""}
    .shared: {pointer: p3, suffix: ".shared::cta"}

  # For each shape and number of repeats, what a thread holds. LLVM 22 has a bare i32 where later
  # versions have a vector of one.
  single: &single
    {x1: {to: [i32, v1i32]}, x2: v2i32, x4: v4i32, x8: v8i32, x16: v16i32, x32: v32i32, x64: v64i32,
     x128: v128i32}
  shapes: &shapes
    32x32b: {repeats: *single}
    16x64b: {repeats: *single}
    16x32bx2: {repeats: *single, parameter: ", imm i64 offset", operand: ", $offset"}
    16x128b:
      repeats: {x1: v2i32, x2: v4i32, x4: v8i32, x8: v16i32, x16: v32i32, x32: v64i32, x64: v128i32}
    16x256b:
      repeats: {x1: v4i32, x2: v8i32, x4: v16i32, x8: v32i32, x16: v64i32, x32: v128i32}

  # A is in tensor memory, or in shared memory behind a descriptor, as B always is.
  sources: &sources
    shared: {type: reg i64, operand: $a}
    tensor: {type: p6, operand: "[$a]"}
  sparsities: &sparsities
    "": ""
    .sp: {parameter: ", p6 places", operand: ", [$places]"}
  # The last kind, 8-bit integers, is on fewer GPUs.
  kinds: &kinds
    floats: {range: 0..2, suffix: "${kind|f16|tf32|f8f6f4}"}
    bytes: {range: 3..3, suffix: i8, needs: tensor_bytes}

intrinsics:
  - name: llvm.nvvm.tcgen05.alloc${where}.cg${group}
    axes: {where: *generic_or_shared, group: *groups}
    type: void (${where.pointer} into, reg i32 columns)
    in_space: llvm.nvvm.tcgen05.alloc.shared.cg${group}
    needs: tensor_memory
    effects: convergent
    emit: tcgen05.alloc.cta_group::${group}.sync.aligned${where.suffix}.b32 [$into], $columns

  - name: llvm.nvvm.tcgen05.dealloc.cg${group}
    axes: {group: *groups}
    type: void (reg p6 address, reg i32 columns)
    needs: tensor_memory
    effects: convergent
    emit: tcgen05.dealloc.cta_group::${group}.sync.aligned.b32 $address, $columns

  - name: llvm.nvvm.tcgen05.relinq.alloc.permit.cg${group}
    axes: {group: *groups}
    type: void ()
    needs: tensor_memory
    effects: convergent
    emit: tcgen05.relinquish_alloc_permit.cta_group::${group}.sync.aligned

  # Ordering

  - name: llvm.nvvm.tcgen05.commit${cast}${where}.cg${group}
    axes:
      cast:
        "": ""
        .mc: {parameter: ", reg i16 blocks", suffix: ".multicast::cluster", operand: ", $blocks"}
      where: *generic_or_shared
      group: *groups
    type: void (${where.pointer} barrier${cast.parameter?})
    in_space: llvm.nvvm.tcgen05.commit${cast}.shared.cg${group}
    needs: tensor_memory
    effects: convergent
    emit: "tcgen05.commit.cta_group::${group}.mbarrier::arrive::one.shared::cluster\
           ${cast.suffix?}.b64 [$barrier]${cast.operand?}"

  - name: llvm.nvvm.tcgen05.wait.${access}
    axes: {access: [ld, st]}
    type: void ()
    needs: tensor_memory
    effects: convergent
    emit: tcgen05.wait::${access}.sync.aligned

  - name: llvm.nvvm.tcgen05.fence.${side}.thread.sync
    axes: {side: [before, after]}
    type: void ()
    needs: tensor_memory
    effects: convergent
    emit: tcgen05.fence::${side}_thread_sync

  # Moving data

  - name: llvm.nvvm.tcgen05.ld.${shape}.${repeat}
    axes: {shape: *shapes, repeat: "${shape.repeats}", held: "${repeat.to}"}
    type: ${held} (p6 from${shape.parameter?}, imm i1 packed)
    needs: tensor_memory
    effects: convergent
    emit: "tcgen05.ld.sync.aligned.${shape}.${repeat}${packed||.pack::16b}.b32
           {$*r}, [$from]${shape.operand?}"

  # A load that also gives the least or the greatest of the values.
  - name: llvm.nvvm.tcgen05.ld.red.${shape}.x${n}.${t}
    axes:
      shape: {32x32b: "", 16x32bx2: {parameter: ", imm i64 offset", operand: ", $offset"}}
      n: [2, 4, 8, 16, 32, 64, 128]
      t:
        f32: {flags: ", imm i1 abs, imm i1 nan", suffix: "${abs||.abs}${nan||.NaN}.f32"}
        i32: {suffix: .u32}
    type: "{v${n}${t} values, ${t} extreme}
           (p6 from${shape.parameter?}, imm i32 operation = 0..1${t.flags?})"
    needs: tensor_reduction
    effects: convergent
    emit: "tcgen05.ld.red.sync.aligned.${shape}.x${n}.${operation|min|max}${t.suffix}
           {$*values}, $extreme, [$from]${shape.operand?}"

  - name: llvm.nvvm.tcgen05.st.${shape}.${repeat}
    axes: {shape: *shapes, repeat: "${shape.repeats}", held: "${repeat.to}"}
    type: void (p6 into${shape.parameter?}, ${held} data, imm i1 packed)
    needs: tensor_memory
    effects: convergent
    emit: "tcgen05.st.sync.aligned.${shape}.${repeat}${packed||.unpack::16b}.b32
           [$into]${shape.operand?}, {$*data}"

  - name: llvm.nvvm.tcgen05.cp.${shape}${packing}.cg${group}
    axes:
      shape:
        128x256b: 128x256b
        128x128b: 128x128b
        4x256b: 4x256b
        32x128b_warpx4: 32x128b.warpx4
        64x128b_warpx2_01_23: "64x128b.warpx2::01_23"
        64x128b_warpx2_02_13: "64x128b.warpx2::02_13"
      packing: {"": "", .b6x16_p32: .b8x16.b6x16_p32, .b4x16_p64: .b8x16.b4x16_p64}
      group: *groups
    type: void (p6 into, reg i64 descriptor)
    needs: tensor_memory
    effects: convergent
    emit: tcgen05.cp.cta_group::${group}.${shape.to}${packing.to} [$into], $descriptor

  - name: llvm.nvvm.tcgen05.shift.down.cg${group}
    axes: {group: *groups}
    type: void (p6 address)
    needs: tensor_exact_gpu
    effects: convergent
    emit: tcgen05.shift.cta_group::${group}.down [$address]

  # Products: D = A * B, plus D if `accumulate`. `layout` is the instruction descriptor, and `keep`
  # says what becomes of the buffer that caches an operand.

  - name: llvm.nvvm.tcgen05.mma${sparse}.${source}${scaling}${masking}${shifting}
    axes:
      sparse: *sparsities
      source: *sources
      scaling:
        "": {kinds: *kinds}
        .scale_d:
          kinds: {wide: {range: 0..1, suffix: "${kind|f16|tf32}", needs: tensor_scaled_sum}}
          parameter: ", imm i64 scale = 0..15"
          operand: ", $scale"
      # The group is an argument, unless a mask of lanes fixes it.
      masking:
        "": {group: $group, flag: ", imm i32 group = 1..2"}
        .disable_output_lane.cg1: {group: 1, parameter: ", v4i32 lanes", operand: ", {$*lanes}"}
        .disable_output_lane.cg2: {group: 2, parameter: ", v8i32 lanes", operand: ", {$*lanes}"}
      shifting:
        "": {range: 0..3, keep: "${keep|discard|lastuse|fill|use}"}
        .ashift: {range: 0..1, keep: "${keep|discard|lastuse}"}
      kinds: ${scaling.kinds}
    except: [{source: shared, shifting: .ashift}]
    type: "void (p6 d, ${source.type} a, reg i64 b, reg i32 layout, reg i1 accumulate\
                 ${sparse.parameter?}${scaling.parameter?}${masking.parameter?},
                 imm i32 kind = ${kinds.range}${masking.flag?}, imm i32 keep = ${shifting.range})"
    needs: {all: [tensor_memory, "${kinds.needs?}"]}
    effects: convergent
    emit: "tcgen05.mma${sparse}.cta_group::${masking.group}.kind::${kinds.suffix}${shifting}\
           .collector::a::${shifting.keep} [$d], ${source.operand}, $b${sparse.operand?},
           $layout${masking.operand?}, $accumulate${scaling.operand?}"

  - name: llvm.nvvm.tcgen05.mma${sparse}.${source}.${kind}.block_scale${block}
    axes:
      source: *sources
      kind:
        mxf8f6f4: {blocks: ["", .block32]}
        mxf4: {blocks: ["", .block32], if_sparse: tensor_exact_gpu}
        mxf4nvf4: {blocks: [.block16, .block32], if_sparse: tensor_exact_gpu}
      block: ${kind.blocks}
      sparse:
        "": ""
        .sp: {parameter: ", p6 places", operand: ", [$places]", needs: "${kind.if_sparse?}"}
    type: "void (p6 d, ${source.type} a, reg i64 b, reg i32 layout, reg i1 accumulate\
                 ${sparse.parameter?}, p6 a_scale, p6 b_scale,
                 imm i32 group = 1..2, imm i32 keep = 0..3)"
    needs: {all: [tensor_memory, {ptx: 8.8}, "${sparse.needs?}"]}
    effects: convergent
    emit: "tcgen05.mma${sparse}.cta_group::$group.kind::${kind}.block_scale${block}\
           .collector::a::${keep|discard|lastuse|fill|use}
           [$d], ${source.operand}, $b${sparse.operand?}, $layout, [$a_scale], [$b_scale],
           $accumulate"

  # Weight-stationary: it is B that is cached, in one of four buffers.
  - name: llvm.nvvm.tcgen05.mma.ws${sparse}.${source}${masking}
    axes:
      sparse: *sparsities
      source: *sources
      masking: {"": "", .zero_col_mask: {parameter: ", reg i64 columns", operand: ", $columns"}}
      kinds: *kinds
    type: "void (p6 d, ${source.type} a, reg i64 b, reg i32 layout, reg i1 accumulate\
                 ${sparse.parameter?}${masking.parameter?},
                 imm i32 kind = ${kinds.range}, imm i32 buffer = 0..3, imm i32 keep = 0..3)"
    needs: {all: [tensor_memory, "${kinds.needs?}"]}
    effects: convergent
    emit: "tcgen05.mma.ws${sparse}.cta_group::1.kind::${kinds.suffix}\
           .collector::b$buffer::${keep|discard|lastuse|fill|use}
           [$d], ${source.operand}, $b${sparse.operand?}, $layout, $accumulate${masking.operand?}"
