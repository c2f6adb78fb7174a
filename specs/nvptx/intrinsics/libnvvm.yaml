# The intrinsics that libNVVM has and LLVM lacks. They take as a number what LLVM puts in the name.
format: 1

define:
  shapes: &shapes [m16n16k16, m32n8k16, m8n32k16]
  homes: &homes {p0: "", p1: .global, p3: .shared}
  # A pair of halves travels as an integer.
  sums: &sums {f16: {register: i32, count: 4}, f32: {register: f32, count: 8}}

intrinsics:
  - name: llvm.nvvm.membar
    type: void (imm i32 level = 0..2)
    emit: membar.${level|gl|cta|sys}

  - name: llvm.nvvm.membar
    type: void (imm i32 level = 4)
    needs: clusters
    emit: fence.sc.cluster

  - name: llvm.nvvm.cluster.barrier
    type: void (imm i32 action = 0..1)
    needs: clusters
    effects: convergent
    emit: barrier.cluster.${action|arrive|wait}

  - name: llvm.nvvm.cluster.barrier
    type: void (imm i32 action = 16)
    needs: {gpu: sm_90, ptx: 8.0}
    effects: convergent
    emit: barrier.cluster.arrive.relaxed

  # Warps. Numba passes the mode through a variable, so each has a last form that tests it; ptxas
  # folds the tests away once it knows the value.

  - name: llvm.nvvm.shfl.sync.i32
    type: "{i32 d, i1 ok} (i32 mask, imm i32 mode = 0..3, reg i32 value, i32 lane, i32 clamp)"
    needs: warp_sync
    effects: convergent
    emit: shfl.sync.${mode|idx|up|down|bfly}.b32 $d|$ok, $value, $lane, $clamp, $mask

  - name: llvm.nvvm.shfl.sync.i32
    type: "{i32 d, i1 ok} (i32 mask, reg i32 mode, reg i32 value, i32 lane, i32 clamp)"
    needs: warp_sync
    effects: convergent
    emit: "{ .reg .pred %mode<4>;
           setp.eq.u32 %mode0, $mode, 0; setp.eq.u32 %mode1, $mode, 1;
           setp.eq.u32 %mode2, $mode, 2; setp.ge.u32 %mode3, $mode, 3;
           @%mode0 shfl.sync.idx.b32 $d|$ok, $value, $lane, $clamp, $mask;
           @%mode1 shfl.sync.up.b32 $d|$ok, $value, $lane, $clamp, $mask;
           @%mode2 shfl.sync.down.b32 $d|$ok, $value, $lane, $clamp, $mask;
           @%mode3 shfl.sync.bfly.b32 $d|$ok, $value, $lane, $clamp, $mask; }"

  # Modes 0 to 2 define only the second result, and mode 3 only the first.
  - name: llvm.nvvm.vote.sync
    type: "{i32 lanes, i1 verdict} (i32 mask, imm i32 mode = 0..2, reg i1 ballot)"
    needs: warp_sync
    effects: convergent
    emit: vote.sync.${mode|all|any|uni}.pred $verdict, $ballot, $mask; mov.b32 $lanes, 0

  - name: llvm.nvvm.vote.sync
    type: "{i32 lanes, i1 verdict} (i32 mask, imm i32 mode = 3, reg i1 ballot)"
    needs: warp_sync
    effects: convergent
    emit: vote.sync.ballot.b32 $lanes, $ballot, $mask; setp.ne.u32 $verdict, $lanes, 0

  - name: llvm.nvvm.vote.sync
    type: "{i32 lanes, i1 verdict} (i32 mask, reg i32 mode, reg i1 ballot)"
    needs: warp_sync
    effects: convergent
    emit: "{ .reg .pred %mode<3>; .reg .b32 %lanes;
           setp.eq.u32 %mode0, $mode, 0; setp.eq.u32 %mode1, $mode, 1;
           setp.ge.u32 %mode2, $mode, 2;
           vote.sync.ballot.b32 %lanes, $ballot, $mask;
           @%mode0 vote.sync.all.pred $verdict, $ballot, $mask;
           @%mode1 vote.sync.any.pred $verdict, $ballot, $mask;
           @%mode2 vote.sync.uni.pred $verdict, $ballot, $mask;
           mov.b32 $lanes, %lanes; }"

  # Matrices

  - name: llvm.nvvm.hmma.${shape}.ld.${matrix}
    axes:
      shape: *shapes
      matrix:
        a: {letter: a, type: f16, result: "i32 d[8]"}
        b: {letter: b, type: f16, result: "i32 d[8]"}
        c.f16: {letter: c, type: f16, result: "i32 d[4]"}
        c.f32: {letter: c, type: f32, result: "f32 d[8]"}
      home: *homes
    type: ${matrix.result} (${home} p, i32 stride, imm i32 layout)
    in_space: same
    needs: {gpu: sm_70, ptx: 6.3}
    effects: convergent
    emit: "wmma.load.${matrix.letter}.sync.aligned.${layout|row|col}.${shape}${home.to}\
           .${matrix.type} $d, [$p], $stride"

  - name: llvm.nvvm.hmma.${shape}.st.c.${t}
    axes: {shape: *shapes, t: *sums, home: *homes}
    type: void (${home} p, i32 stride, imm i32 layout, ${t.register} d[${t.count}])
    in_space: same
    needs: {gpu: sm_70, ptx: 6.3}
    effects: convergent
    emit: "wmma.store.d.sync.aligned.${layout|row|col}.${shape}${home.to}.${t} [$p], {$*d}, $stride"

  - name: llvm.nvvm.hmma.${shape}.mma.${out}.${in}
    axes: {shape: *shapes, out: *sums, in: *sums}
    type: "${out.register} d[${out.count}] (imm i32 layouts, imm i32 saturate = 0,
           i32 a[8], i32 b[8], ${in.register} c[${in.count}])"
    needs: {gpu: sm_70, ptx: 6.3}
    effects: convergent
    emit: "wmma.mma.sync.aligned.${layouts|row.row|row.col|col.row|col.col}.${shape}.${out}.${in}
           $d, {$*a}, {$*b}, {$*c}"
