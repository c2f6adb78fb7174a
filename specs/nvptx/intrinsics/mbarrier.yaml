# Barriers that live in shared memory and count arrivals and transferred bytes.
format: 1

features:
  mbarrier: {gpu: sm_80, ptx: 7.0}
  mbarrier_transactions: {gpu: sm_90, ptx: 8.0}
  relaxed_mbarrier: {gpu: sm_90, ptx: 8.6}

define:
  generic_or_shared: &generic_or_shared {"": p0, .shared: p3}
  arrivals: &arrivals {arrive: arrive, arrive.drop: arrive_drop}
  # An arrival at another block's barrier gives no state.
  homes: &homes
    cta: {pointer: p3, suffix: .shared, result: i64, into: $r}
    cluster:
      {pointer: p7, suffix: ".shared::cluster", result: void, into: _, needs: mbarrier_transactions}

intrinsics:
  - name: llvm.nvvm.mbarrier.init${where}
    axes: {where: *generic_or_shared}
    type: void (${where.to} barrier, i32 count)
    in_space: llvm.nvvm.mbarrier.init.shared
    needs: mbarrier
    effects: convergent
    emit: mbarrier.init${where}.b64 [$barrier], $count

  - name: llvm.nvvm.mbarrier.inval${where}
    axes: {where: *generic_or_shared}
    type: void (${where.to} barrier)
    in_space: llvm.nvvm.mbarrier.inval.shared
    needs: mbarrier
    effects: convergent
    emit: mbarrier.inval${where}.b64 [$barrier]

  - name: llvm.nvvm.mbarrier.${arrival}${where}
    axes: {arrival: *arrivals, where: *generic_or_shared}
    type: i64 (${where.to} barrier)
    in_space: llvm.nvvm.mbarrier.${arrival}.shared
    needs: mbarrier
    effects: convergent
    emit: mbarrier.${arrival.to}${where}.b64 $r, [$barrier]

  - name: llvm.nvvm.mbarrier.${arrival}.noComplete${where}
    axes: {arrival: *arrivals, where: *generic_or_shared}
    type: i64 (${where.to} barrier, reg i32 count)
    in_space: llvm.nvvm.mbarrier.${arrival}.noComplete.shared
    needs: mbarrier
    effects: convergent
    emit: mbarrier.${arrival.to}.noComplete${where}.b64 $r, [$barrier], $count

  - name: llvm.nvvm.mbarrier.test.wait${where}
    axes: {where: *generic_or_shared}
    type: i1 (${where.to} barrier, reg i64 state)
    in_space: llvm.nvvm.mbarrier.test.wait.shared
    needs: mbarrier
    effects: convergent
    emit: mbarrier.test_wait${where}.b64 $r, [$barrier], $state

  - name: llvm.nvvm.mbarrier.pending.count
    type: i32 (reg i64 state)
    needs: mbarrier
    effects: none
    emit: mbarrier.pending_count.b64 $r, $state

  # With a scope and a space in the name. The default order and scope go unspelt, since older
  # versions of PTX have no words for them.

  - name: llvm.nvvm.mbarrier.${action}.tx.scope.${level}.space.${home}
    axes: {action: [expect, complete], level: [cta, cluster], home: *homes}
    type: void (${home.pointer} barrier, i32 bytes)
    needs: mbarrier_transactions
    effects: convergent
    emit: mbarrier.${action}_tx.relaxed.${level}${home.suffix}.b64 [$barrier], $bytes

  - name: llvm.nvvm.mbarrier.${arrival}${expect}${manner}.space.${home}
    axes:
      arrival: *arrivals
      expect: {"": {suffix: ""}, .expect.tx: {suffix: .expect_tx, needs: mbarrier_transactions}}
      manner:
        .scope.cta: {suffix: "", needs: clusters}
        .scope.cluster: {suffix: .release.cluster, needs: mbarrier_transactions}
        .relaxed.scope.cta: {suffix: .relaxed.cta, needs: relaxed_mbarrier}
        .relaxed.scope.cluster: {suffix: .relaxed.cluster, needs: relaxed_mbarrier}
      home: *homes
    type: ${home.result} (${home.pointer} barrier, reg i32 count)
    needs: {all: ["${manner.needs}", "${expect.needs?}", "${home.needs?}"]}
    effects: convergent
    emit: "mbarrier.${arrival.to}${expect.suffix}${manner.suffix}${home.suffix}.b64
           ${home.into}, [$barrier], $count"

  # `tl` adds a limit, in nanoseconds, on how long the thread may be suspended.
  - name: llvm.nvvm.mbarrier.${wait}.wait${phase}${limit}${manner}.space.cta
    axes:
      wait: {test: {needs: mbarrier}, try: {needs: {gpu: sm_90, ptx: 7.8}}}
      phase: {"": {type: i64}, .parity: {type: i32, needs: {ptx: 7.1}}}
      limit: {"": "", .tl: {parameter: ", i32 limit", operand: ", $limit"}}
      manner:
        .scope.cta: {suffix: ""}
        .scope.cluster: {suffix: .acquire.cluster, needs: mbarrier_transactions}
        .relaxed.scope.cta: {suffix: .relaxed.cta, needs: relaxed_mbarrier}
        .relaxed.scope.cluster: {suffix: .relaxed.cluster, needs: relaxed_mbarrier}
    except: [{wait: test, limit: .tl}]
    type: i1 (p3 barrier, reg ${phase.type} state${limit.parameter?})
    needs: {all: ["${wait.needs}", "${phase.needs?}", "${manner.needs?}"]}
    effects: convergent
    emit: "mbarrier.${wait}_wait${phase}${manner.suffix}.shared.b64
           $r, [$barrier], $state${limit.operand?}"
