# Barriers, which make threads wait, and fences, which order their accesses.
format: 1

features:
  unaligned_barriers: {ptx: 6.0}
  async_proxy: {gpu: sm_90, ptx: 8.0}
  tensormap_proxy: {gpu: sm_90, ptx: 8.3}
  restricted_fences: {gpu: sm_90, ptx: 8.6}

define:
  # `bar` promises that the whole warp arrives by the same instruction.
  alignments: &alignments
    .aligned: {mnemonic: bar}
    "": {mnemonic: barrier, needs: unaligned_barriers}
  parties: &parties
    all: {parameters: i32 id = 0..15, operands: $id}
    count: {parameters: "i32 id = 0..15, i32 threads = 32..1024 / 32", operands: "$id, $threads"}
  scopes: &scopes [cta, cluster, gpu, sys]

intrinsics:
  - name: llvm.nvvm.barrier.cta.${action}${aligned}.${party}
    axes: {action: [sync, arrive], aligned: *alignments, party: *parties}
    except: [{action: arrive, party: all}]
    type: void (${party.parameters})
    needs: ${aligned.needs?}
    effects: convergent
    emit: ${aligned.mnemonic}.${action} ${party.operands}

  - name: llvm.nvvm.barrier.cta.red.${operation}${aligned}.${party}
    axes:
      operation:
        and: {result: i1, suffix: pred}
        or: {result: i1, suffix: pred}
        popc: {result: i32, suffix: u32}
      aligned: *alignments
      party: *parties
    type: ${operation.result} (${party.parameters}, reg i1 ballot)
    needs: ${aligned.needs?}
    effects: convergent
    emit: ${aligned.mnemonic}.red.${operation}.${operation.suffix} $r, ${party.operands}, $ballot

  - name: llvm.nvvm.bar.warp.sync
    type: void (i32 mask)
    needs: warp_sync
    effects: convergent
    emit: bar.warp.sync $mask

  - name: llvm.nvvm.barrier.cluster.${action}${aligned}
    axes:
      action:
        arrive: {needs: clusters}
        arrive.relaxed: {needs: {gpu: sm_90, ptx: 8.0}}
        wait: {needs: clusters}
      aligned: ["", .aligned]
    type: void ()
    needs: ${action.needs}
    effects: convergent
    emit: barrier.cluster.${action}${aligned}

  # The names of barriers before LLVM 21

  - name: llvm.nvvm.barrier0
    type: void ()
    effects: convergent
    emit: bar.sync 0

  - name: [llvm.nvvm.bar.sync, llvm.nvvm.barrier.n]
    type: void (i32 id = 0..15)
    effects: convergent
    emit: bar.sync $id

  - name: llvm.nvvm.barrier
    type: void (i32 id = 0..15, i32 threads = 32..1024 / 32)
    effects: convergent
    emit: bar.sync $id, $threads

  - name: llvm.nvvm.barrier.sync
    type: void (i32 id = 0..15)
    needs: unaligned_barriers
    effects: convergent
    emit: barrier.sync $id

  - name: llvm.nvvm.barrier.sync.cnt
    type: void (i32 id = 0..15, i32 threads = 32..1024 / 32)
    needs: unaligned_barriers
    effects: convergent
    emit: barrier.sync $id, $threads

  - name: llvm.nvvm.barrier0.popc
    type: i32 (reg i32 ballot)
    effects: convergent
    emit: "{ .reg .pred %vote; setp.ne.u32 %vote, $ballot, 0; bar.red.popc.u32 $r, 0, %vote; }"

  - name: llvm.nvvm.barrier0.${operation}
    axes: {operation: [and, or]}
    type: i32 (reg i32 ballot)
    effects: convergent
    emit: "{ .reg .pred %vote; setp.ne.u32 %vote, $ballot, 0;
           bar.red.${operation}.pred %vote, 0, %vote; selp.u32 $r, 1, 0, %vote; }"

  # Fences

  - name: llvm.nvvm.membar.${level}
    axes: {level: [cta, gl, sys]}
    type: void ()
    emit: membar.${level}

  - name: llvm.nvvm.fence.sc.cluster
    type: void ()
    needs: clusters
    emit: fence.sc.cluster

  - name: llvm.nvvm.fence.mbarrier_init.release.cluster
    type: void ()
    needs: {gpu: sm_90, ptx: 8.0}
    emit: fence.mbarrier_init.release.cluster

  - name: llvm.nvvm.fence${proxy}.${order}.sync_restrict.space.${order.space}.scope.cluster
    axes:
      proxy: {"": "", .proxy.async_generic: ".proxy.async::generic"}
      order: {acquire: {space: cluster}, release: {space: cta}}
    type: void ()
    needs: restricted_fences
    emit: fence${proxy.to}.${order}.sync_restrict::shared::${order.space}.cluster

  # Between proxies: the different paths by which one memory is reached

  - name: llvm.nvvm.fence.proxy.alias
    type: void ()
    needs: {gpu: sm_70, ptx: 7.5}
    emit: fence.proxy.alias

  - name: llvm.nvvm.fence.proxy.async${where}
    axes:
      where: {"": "", .global: .global, .shared_cta: ".shared::cta",
              .shared_cluster: ".shared::cluster"}
    type: void ()
    needs: async_proxy
    emit: fence.proxy.async${where.to}

  - name: llvm.nvvm.fence.proxy.tensormap_generic.release.${level}
    axes: {level: *scopes}
    type: void ()
    needs: tensormap_proxy
    emit: fence.proxy.tensormap::generic.release.${level}

  - name: llvm.nvvm.fence.proxy.tensormap_generic.acquire.${level}
    axes: {level: *scopes}
    type: void (p0 map, imm i32 size = 128..128)
    needs: tensormap_proxy
    emit: fence.proxy.tensormap::generic.acquire.${level} [$map], $size
