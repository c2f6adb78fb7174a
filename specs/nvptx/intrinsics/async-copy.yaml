# Asynchronous copies and stores: a few bytes for each thread, or whole ranges.
format: 1

features:
  async_copy: {gpu: sm_80, ptx: 7.0}
  bulk_copy: {gpu: sm_90, ptx: 8.0}
  bulk_copy_to_block: {gpu: sm_90, ptx: 8.6}
  releasing_async_store: {gpu: sm_100, ptx: 8.7}

define:
  # A byte has to be in a register of its own size.
  stored: &stored
    8: {value: "%byte", before: "{ .reg .b8 %byte; cvt.u8.u16 %byte, $value; ", after: "; }"}
    16: {value: $value}
    32: {value: $value}
    64: {value: $value}

intrinsics:
  # With `.s`, only so many bytes are read and the rest are cleared.
  - name: llvm.nvvm.cp.async.${cache}.shared.global.${size}${partial}
    axes:
      cache: {ca: {sizes: [4, 8, 16]}, cg: {sizes: [16]}}
      size: ${cache.sizes}
      partial: {"": "", .s: {parameter: ", i32 filled = 0..${size}", operand: ", $filled"}}
    type: void (p3 into, p1 from${partial.parameter?})
    needs: async_copy
    emit: cp.async.${cache}.shared.global [$into], [$from], ${size}${partial.operand?}

  - name: llvm.nvvm.cp.async.mbarrier.arrive${count}${where}
    axes: {count: ["", .noinc], where: {"": p0, .shared: p3}}
    type: void (${where.to} barrier)
    in_space: llvm.nvvm.cp.async.mbarrier.arrive${count}.shared
    needs: async_copy
    effects: convergent
    emit: cp.async.mbarrier.arrive${count}${where}.b64 [$barrier]

  # Groups of copies

  - name: llvm.nvvm.cp.async${kind}.commit.group
    axes: {kind: {"": async_copy, .bulk: bulk_copy}}
    type: void ()
    needs: ${kind.to}
    emit: cp.async${kind}.commit_group

  - name: llvm.nvvm.cp.async${kind}.wait.group${until}
    axes: {kind: {"": async_copy, .bulk: bulk_copy}, until: ["", .read]}
    except: [{kind: "", until: .read}]
    type: void (imm i32 pending = 0..2147483647)
    needs: ${kind.to}
    emit: cp.async${kind}.wait_group${until} $pending

  - name: llvm.nvvm.cp.async.wait.all
    type: void ()
    needs: async_copy
    emit: cp.async.wait_all

  # Ranges. The flags say whether the mask of blocks and the cache policy count. Before LLVM 21 an
  # address in the cluster was in space 3; a block's own addresses are valid in the cluster.

  - name: llvm.nvvm.cp.async.bulk.global.to.shared.cluster
    axes: {cluster: [p7, p3]}
    type: "void (${cluster} into, p3 barrier, p1 from, reg i32 size, i16 blocks, i64 policy,
                 imm i1 multicast, imm i1 hint)"
    needs: bulk_copy
    effects: convergent
    emit: "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes\
           ${multicast||.multicast::cluster}${hint||.L2::cache_hint}
           [$into], [$from], $size, [$barrier]${multicast||, $blocks}${hint||, $policy}"

  - name: llvm.nvvm.cp.async.bulk.global.to.shared.cta
    type: void (p3 into, p3 barrier, p1 from, reg i32 size, i64 policy, imm i1 hint)
    needs: bulk_copy_to_block
    effects: convergent
    emit: "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes${hint||.L2::cache_hint}
           [$into], [$from], $size, [$barrier]${hint||, $policy}"

  - name: llvm.nvvm.cp.async.bulk.shared.cta.to.cluster
    axes: {cluster: [p7, p3]}
    type: void (${cluster} into, p3 barrier, p3 from, reg i32 size)
    needs: bulk_copy
    effects: convergent
    emit: "cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes
           [$into], [$from], $size, [$barrier]"

  - name: llvm.nvvm.cp.async.bulk.shared.cta.to.global
    type: void (p1 into, p3 from, reg i32 size, i64 policy, imm i1 hint)
    needs: bulk_copy
    effects: convergent
    emit: "cp.async.bulk.global.shared::cta.bulk_group${hint||.L2::cache_hint}
           [$into], [$from], $size${hint||, $policy}"

  - name: llvm.nvvm.cp.async.bulk.shared.cta.to.global.bytemask
    type: void (p1 into, p3 from, reg i32 size, i64 policy, imm i1 hint, i16 bytes)
    needs: {gpu: sm_100, ptx: 8.6}
    effects: convergent
    emit: "cp.async.bulk.global.shared::cta.bulk_group${hint||.L2::cache_hint}.cp_mask
           [$into], [$from], $size${hint||, $policy}, $bytes"

  - name: llvm.nvvm.cp.async.bulk.prefetch.L2
    type: void (p1 from, reg i32 size, i64 policy, imm i1 hint)
    needs: bulk_copy
    effects: convergent
    emit: cp.async.bulk.prefetch.L2.global${hint||.L2::cache_hint} [$from], $size${hint||, $policy}

  # Stores

  - name: llvm.nvvm.st.async
    axes: {bits: {32: 8.1, 64: 8.1, 128: 9.2}}
    type: void (p7 into, reg i${bits} value, p7 barrier)
    needs: {gpu: sm_90, ptx: "${bits.to}"}
    emit: st.async.shared::cluster.mbarrier::complete_tx::bytes.b${bits} [$into], $value, [$barrier]

  - name: llvm.nvvm.st.async.${scope}
    axes:
      scope: [gpu, sys]
      bits: *stored
      multimem: {0: "", 1: {prefix: multimem., needs: {ptx: 9.3}}}
    type: void (p1 into, reg i${bits} value, imm i1 to_all = ${multimem})
    needs: {all: [releasing_async_store, "${multimem.needs?}"]}
    emit: "${bits.before?}${multimem.prefix?}st.async.release.${scope}.global.b${bits}
           [$into], ${bits.value}${bits.after?}"

  - name: llvm.nvvm.st.async.mmio.sys
    axes: {bits: *stored}
    type: void (p1 into, reg i${bits} value)
    needs: releasing_async_store
    emit: "${bits.before?}st.async.mmio.release.sys.global.b${bits}
           [$into], ${bits.value}${bits.after?}"
