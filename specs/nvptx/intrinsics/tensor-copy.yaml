# Copies of a box out of, or into, the tensor that a tensor map describes; and edits of such maps.
format: 1

features:
  tensormap_edits: [{only: [sm_90a], ptx: 8.3}, blackwell_families]

define:
  # For each rank: how many coordinates, and the offsets that follow them.
  tiles: &tiles {1d: {at: 1}, 2d: {at: 2}, 3d: {at: 3}, 4d: {at: 4}, 5d: {at: 5}}
  four_rows: &four_rows {2d: {at: 5}}
  images: &images
    3d: {at: 3, offsets: ", i16 offsets[1]"}
    4d: {at: 4, offsets: ", i16 offsets[2]"}
    5d: {at: 5, offsets: ", i16 offsets[3]"}
  wide_images: &wide_images
    3d: {at: 3, offsets: ", i16 offsets[2]"}
    4d: {at: 4, offsets: ", i16 offsets[2]"}
    5d: {at: 5, offsets: ", i16 offsets[2]"}

  # `near` is what a copy into the block's own memory needs, and `far` what the others do.
  load_modes: &load_modes
    tile: {suffix: tile, ranks: *tiles}
    tile.gather4:
      {suffix: "tile::gather4", ranks: *four_rows, near: {gpu: sm_100}, far: tensor_memory}
    im2col: {suffix: im2col, ranks: *images, offsets: ", {$*offsets}"}
    im2col.w:
      {suffix: "im2col::w", ranks: *wide_images, offsets: ", {$*offsets}",
       near: {gpu: sm_100}, far: tensor_memory}
    im2col.w.128:
      {suffix: "im2col::w::128", ranks: *wide_images, offsets: ", {$*offsets}",
       near: tensor_memory, far: tensor_memory}
  store_modes: &store_modes
    tile: {suffix: tile, ranks: *tiles}
    tile.scatter4: {suffix: "tile::scatter4", ranks: *four_rows, needs: tensor_memory}
    im2col: {suffix: im2col_no_offs, ranks: *images}

  map_homes: &map_homes {p1: global, p3: "shared::cta"}

intrinsics:
  # The flags say whether the mask of blocks and the cache policy count.
  - name: llvm.nvvm.cp.async.bulk.tensor.g2s.${mode}.${rank}
    axes:
      mode: *load_modes
      rank: ${mode.ranks}
      form:
        plain: {cluster: p7, group: ", imm i32 group = 0..0"}
        grouped:
          {cluster: p7, group: ", imm i32 group = 1..2", suffix: ".cta_group::$group",
           needs: tensor_memory}
        # Earlier releases have no group, and at first the cluster's memory was in space 3.
        ungrouped: {cluster: p7}
        oldest: {cluster: p3}
    except: [{mode: [tile.gather4, im2col.w, im2col.w.128], form: [ungrouped, oldest]}]
    type: "void (${form.cluster} into, p3 barrier, p0 map, i32 at[${rank.at}]${rank.offsets?},
                 i16 blocks, i64 policy, imm i1 multicast, imm i1 hint${form.group?})"
    needs: {all: [bulk_copy, "${mode.far?}", "${form.needs?}"]}
    effects: convergent
    emit: "cp.async.bulk.tensor.${rank}.shared::cluster.global.${mode.suffix}\
           .mbarrier::complete_tx::bytes${multicast||.multicast::cluster}${hint||.L2::cache_hint}\
           ${form.suffix?} [$into], [$map, {$*at}], [$barrier]${mode.offsets?}\
           ${multicast||, $blocks}${hint||, $policy}"

  - name: llvm.nvvm.cp.async.bulk.tensor.g2s.cta.${mode}.${rank}
    axes: {mode: *load_modes, rank: "${mode.ranks}"}
    type: "void (p3 into, p3 barrier, p0 map, i32 at[${rank.at}]${rank.offsets?},
                 i64 policy, imm i1 hint)"
    needs: {all: [bulk_copy_to_block, "${mode.near?}"]}
    effects: convergent
    emit: "cp.async.bulk.tensor.${rank}.shared::cta.global.${mode.suffix}\
           .mbarrier::complete_tx::bytes${hint||.L2::cache_hint}
           [$into], [$map, {$*at}], [$barrier]${mode.offsets?}${hint||, $policy}"

  - name: llvm.nvvm.cp.async.bulk.tensor.prefetch.${mode}.${rank}
    axes: {mode: *load_modes, rank: "${mode.ranks}"}
    type: void (p0 map, i32 at[${rank.at}]${rank.offsets?}, i64 policy, imm i1 hint)
    needs: {all: [bulk_copy, "${mode.far?}"]}
    effects: convergent
    emit: "cp.async.bulk.prefetch.tensor.${rank}.L2.global.${mode.suffix}${hint||.L2::cache_hint}
           [$map, {$*at}]${mode.offsets?}${hint||, $policy}"

  - name: llvm.nvvm.cp.async.bulk.tensor.s2g.${mode}.${rank}
    axes: {mode: *store_modes, rank: "${mode.ranks}"}
    type: void (p3 from, p0 map, i32 at[${rank.at}], i64 policy, imm i1 hint)
    needs: {all: [bulk_copy, "${mode.needs?}"]}
    effects: convergent
    emit: "cp.async.bulk.tensor.${rank}.global.shared::cta.${mode.suffix}.bulk_group\
           ${hint||.L2::cache_hint} [$map, {$*at}], [$from]${hint||, $policy}"

  - name: llvm.nvvm.cp.async.bulk.tensor.reduce.${operation}.${mode}.${rank}
    axes:
      operation: [add, min, max, inc, dec, and, or, xor]
      mode: *store_modes
      rank: ${mode.ranks}
    except: [{mode: tile.scatter4}]
    type: void (p3 from, p0 map, i32 at[${rank.at}], i64 policy, imm i1 hint)
    needs: bulk_copy
    effects: convergent
    emit: "cp.reduce.async.bulk.tensor.${rank}.global.shared::cta.${operation}.${mode.suffix}\
           .bulk_group${hint||.L2::cache_hint} [$map, {$*at}], [$from]${hint||, $policy}"

  # Fields of a tensor map

  - name: llvm.nvvm.tensormap.replace.${field}
    axes:
      field: {global.address: {suffix: global_address, bits: 64}, rank: {suffix: rank, bits: 32}}
      home: *map_homes
    type: void (${home} map, i${field.bits} value)
    needs: tensormap_edits
    emit: tensormap.replace.tile.${field.suffix}.${home.to}.b1024.b${field.bits} [$map], $value

  - name: llvm.nvvm.tensormap.replace.${field}
    axes:
      field:
        box.dim: {suffix: box_dim, bits: 32}
        global.dim: {suffix: global_dim, bits: 32}
        global.stride: {suffix: global_stride, bits: 64}
        element.stride: {suffix: element_stride, bits: 32}
      home: *map_homes
    type: void (${home} map, imm i32 dimension = 0..4, i${field.bits} value)
    needs: tensormap_edits
    emit: "tensormap.replace.tile.${field.suffix}.${home.to}.b1024.b${field.bits}
           [$map], $dimension, $value"

  # These take a code, and later GPUs know more codes.
  - name: llvm.nvvm.tensormap.replace.${field}
    axes:
      field:
        elemtype:
          suffix: elemtype
          codes: {0..12: "", 13..15: {needs: {all: [blackwell_families, {ptx: 8.7}]}}}
        interleave.layout: {suffix: interleave_layout, codes: {0..2: ""}}
        fill.mode: {suffix: fill_mode, codes: {0..1: ""}}
        swizzle.mode:
          suffix: swizzle_mode
          codes: {0..3: "", 4..4: {needs: {only: [sm_103a, sm_107a]}}}
        swizzle.atomicity: {suffix: swizzle_atomicity, codes: {0..3: {needs: blackwell_families}}}
      home: *map_homes
      codes: ${field.codes}
    type: void (${home} map, imm i32 code = ${codes})
    needs: {all: [tensormap_edits, "${codes.needs?}"]}
    emit: tensormap.replace.tile.${field.suffix}.${home.to}.b1024.b32 [$map], $code
