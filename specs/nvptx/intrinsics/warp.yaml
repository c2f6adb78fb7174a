# Exchanges among the threads of a warp. `mask` names the lanes that take part.
format: 1

features:
  warp_sync: {ptx: 6.0}
  masks_only: {gpu: sm_70, ptx: 6.4}
  warp_match: {gpu: sm_70, ptx: 6.0}
  warp_reduce: {gpu: sm_80, ptx: 7.0}
  warp_reduce_f32: {only: [sm_100f, sm_100a, sm_103f, sm_103a, sm_107f, sm_107a]}

define:
  shuffles: &shuffles [up, down, bfly, idx]
  # With `p`, a second result says whether the source lane was in range.
  shuffled: &shuffled
    i32: {value: i32, result: i32, into: $r}
    f32: {value: f32, result: f32, into: $r}
    i32p: {value: i32, result: "{i32 d, i1 ok}", into: $d|$ok}
    f32p: {value: f32, result: "{f32 d, i1 ok}", into: $d|$ok}
  votes: &votes
    all: {result: i1, suffix: pred}
    any: {result: i1, suffix: pred}
    uni: {result: i1, suffix: pred}
    ballot: {result: i32, suffix: b32}

intrinsics:
  - name: llvm.nvvm.shfl.sync.${mode}.${t}
    axes: {mode: *shuffles, t: *shuffled}
    type: ${t.result} (i32 mask, reg ${t.value} value, i32 lane, i32 clamp)
    needs: warp_sync
    effects: convergent
    emit: shfl.sync.${mode}.b32 ${t.into}, $value, $lane, $clamp, $mask

  - name: llvm.nvvm.vote.${mode}.sync
    axes: {mode: *votes}
    type: ${mode.result} (i32 mask, reg i1 ballot)
    needs: warp_sync
    effects: convergent
    emit: vote.sync.${mode}.${mode.suffix} $r, $ballot, $mask

  - name: llvm.nvvm.match.any.sync.i${width}
    axes: {width: [32, 64]}
    type: i32 (i32 mask, i${width} value)
    needs: warp_match
    effects: convergent
    emit: match.any.sync.b${width} $r, $value, $mask

  # Early releases of LLVM declared the lane mask as wide as the value.
  - name: llvm.nvvm.match.any.sync.i64
    type: i64 (i32 mask, i64 value)
    needs: warp_match
    effects: convergent
    emit: "{ .reg .b32 %lanes; match.any.sync.b64 %lanes, $value, $mask; cvt.u64.u32 $r, %lanes; }"

  - name: llvm.nvvm.match.all.sync.i64p
    type: "{i64 lanes, i1 same} (i32 mask, i64 value)"
    needs: warp_match
    effects: convergent
    emit: "{ .reg .b32 %lanes; match.all.sync.b64 %lanes|$same, $value, $mask;
           cvt.u64.u32 $lanes, %lanes; }"

  # libNVVM has this one without the `p`.
  - name: ["llvm.nvvm.match.all.sync.i${width}p", "llvm.nvvm.match.all.sync.i${width}"]
    axes: {width: [32, 64]}
    type: "{i32 lanes, i1 same} (i32 mask, i${width} value)"
    needs: warp_match
    effects: convergent
    emit: match.all.sync.b${width} $lanes|$same, $value, $mask

  - name: llvm.nvvm.redux.sync.${operation}
    axes:
      operation: {add: add.s32, min: min.s32, max: max.s32, umin: min.u32, umax: max.u32,
                  and: and.b32, or: or.b32, xor: xor.b32}
    type: i32 (reg i32 value, i32 mask)
    needs: warp_reduce
    effects: convergent
    emit: redux.sync.${operation.to} $r, $value, $mask

  - name: llvm.nvvm.redux.sync.f${operation}${magnitude}${nan}
    axes: {operation: [min, max], magnitude: ["", .abs], nan: ["", .NaN]}
    type: f32 (reg f32 value, i32 mask)
    needs: warp_reduce_f32
    effects: convergent
    emit: redux.sync.${operation}${magnitude}${nan}.f32 $r, $value, $mask

  - name: llvm.nvvm.elect.sync
    type: "{i32 leader, i1 elected} (i32 mask)"
    needs: {gpu: sm_90, ptx: 8.0}
    effects: convergent
    emit: elect.sync $leader|$elected, $mask

  - name: llvm.nvvm.activemask
    type: i32 ()
    needs: {ptx: 6.2}
    effects: convergent
    emit: activemask.b32 $r

  # From before threads were scheduled one by one. Where these instructions are gone, the lanes
  # that happen to be active take part.

  - name: llvm.nvvm.shfl.${mode}.${t}
    axes: {mode: *shuffles, t: *shuffled}
    type: &maskless_shuffle ${t.result} (reg ${t.value} value, i32 lane, i32 clamp)
    until: masks_only
    effects: convergent
    emit: shfl.${mode}.b32 ${t.into}, $value, $lane, $clamp

  - name: llvm.nvvm.shfl.${mode}.${t}
    axes: {mode: *shuffles, t: *shuffled}
    type: *maskless_shuffle
    needs: masks_only
    effects: convergent
    emit: "{ .reg .b32 %active; activemask.b32 %active;
           shfl.sync.${mode}.b32 ${t.into}, $value, $lane, $clamp, %active; }"

  - name: llvm.nvvm.vote.${mode}
    axes: {mode: *votes}
    type: ${mode.result} (reg i1 ballot)
    until: masks_only
    effects: convergent
    emit: vote.${mode}.${mode.suffix} $r, $ballot

  - name: llvm.nvvm.vote.${mode}
    axes: {mode: *votes}
    type: ${mode.result} (reg i1 ballot)
    needs: masks_only
    effects: convergent
    emit: "{ .reg .b32 %active; activemask.b32 %active;
           vote.sync.${mode}.${mode.suffix} $r, $ballot, %active; }"
