# Address spaces, cached loads and cache control.
format: 1

features:
  eviction_priority: {gpu: sm_80, ptx: 7.4}

define:
  generic_or_global: &generic_or_global {"": p0, .global: p1}
  windows: &windows {global: p1, shared: p3, constant: p4, local: p5, param: p101}

intrinsics:
  - name: llvm.nvvm.isspacep.${where}
    axes:
      where:
        global: {space: global}
        shared: {space: shared}
        const: {space: constant}
        local: {space: local}
    type: i1 (reg p0 p)
    tests: ${where.space}
    effects: none
    emit: isspacep.${where} $r, $p

  - name: llvm.nvvm.isspacep.shared.cluster
    type: i1 (reg p0 p)
    needs: clusters
    tests: cluster
    effects: none
    emit: isspacep.shared::cluster $r, $p

  - name: llvm.nvvm.ptr.${where}.to.gen
    axes: {where: *windows}
    type: p0 (${where.to} p)
    is: (addrspacecast:p0 p)

  - name: llvm.nvvm.ptr.gen.to.${where}
    axes: {where: *windows}
    type: ${where.to} (p0 p)
    is: (addrspacecast:${where.to} p)

  # The same number, taken as an address in the parameter space.
  - name: llvm.nvvm.internal.addrspace.wrap
    type: p101 (p0 p)
    is: (inttoptr:p101 (ptrtoint:i64 p))

  # Loads of data that no thread writes. The address is global.

  - name: llvm.nvvm.${load}.global.${kind}
    axes:
      load: {ldg: invariant, ldu: uniform}
      kind: [i, f, p]
      pointer: {p1: p, p0: "(addrspacecast:p1 p)"}
    type: any (${pointer} p, i32 alignment)
    is: (load:${load.to} ${pointer.to} alignment)

  # The shared memory of the other blocks in a cluster

  - name: llvm.nvvm.mapa
    type: p0 (reg p0 p, i32 rank)
    needs: clusters
    effects: none
    emit: mapa.u${bits:r} $r, $p, $rank

  # The result was in space 3 before LLVM 21. A layout may give the two spaces different widths.
  - name: llvm.nvvm.mapa.shared.cluster
    axes: {result: [p7, p3]}
    type: ${result} (reg p3 p, i32 rank)
    needs: clusters
    effects: none
    emit: "{ .reg .b${bits:r} %address; cvt.u${bits:r}.u${bits:p} %address, $p;
           mapa.shared::cluster.u${bits:r} $r, %address, $rank; }"

  - name: llvm.nvvm.getctarank${where}
    axes:
      where:
        "": {pointers: [p0], suffix: ""}
        .shared.cluster: {pointers: [p3, p7], suffix: ".shared::cluster"}
      pointer: ${where.pointers}
    type: i32 (reg ${pointer} p)
    in_space: llvm.nvvm.getctarank.shared.cluster
    needs: clusters
    effects: none
    emit: getctarank${where.suffix}.u${bits:p} $r, $p

  # Caches

  - name: llvm.nvvm.prefetch${where}.${level}
    axes: {where: {"": p0, .global: p1, .local: p5}, level: [L1, L2]}
    type: void (${where.to} p)
    in_space: llvm.nvvm.prefetch.global.${level}
    emit: prefetch${where}.${level} [$p]

  - name: llvm.nvvm.prefetchu.L1
    type: void (p0 p)
    emit: prefetchu.L1 [$p]

  - name: llvm.nvvm.prefetch.global.L2.evict.${priority}
    axes: {priority: [normal, last]}
    type: void (p1 p)
    needs: eviction_priority
    emit: prefetch.global.L2::evict_${priority} [$p]

  - name: llvm.nvvm.prefetch.tensormap
    axes: {pointer: {p0: "", p4: .const, p101: .param}}
    type: void (${pointer} map)
    in_space: same
    needs: {gpu: sm_90, ptx: 8.0}
    emit: prefetch${pointer.to}.tensormap [$map]

  - name: llvm.nvvm.applypriority${where}.L2.evict.normal
    axes: {where: *generic_or_global}
    type: void (${where.to} p, imm i64 size = 128..128)
    in_space: llvm.nvvm.applypriority.global.L2.evict.normal
    needs: eviction_priority
    emit: applypriority${where}.L2::evict_normal [$p], $size

  - name: llvm.nvvm.discard${where}.L2
    axes: {where: *generic_or_global}
    type: void (${where.to} p, imm i64 size = 128..128)
    in_space: llvm.nvvm.discard.global.L2
    needs: eviction_priority
    emit: discard${where}.L2 [$p], $size

  # Clears a range of shared memory.
  - name: llvm.nvvm.st.bulk${where}
    axes:
      where: {"": {pointer: p0, suffix: ""}, .shared.cta: {pointer: p3, suffix: ".shared::cta"}}
    type: void (${where.pointer} p, reg i64 size, imm i64 value = 0..0)
    in_space: llvm.nvvm.st.bulk.shared.cta
    needs: {gpu: sm_100, ptx: 8.6}
    emit: st.bulk${where.suffix} [$p], $size, $value
