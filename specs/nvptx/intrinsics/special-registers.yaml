# Reads of special registers.
format: 1

intrinsics:
  # Constant for the life of a thread. `below` is the hardware's limit, which lets index arithmetic
  # drop extensions. The fourth component is padding and reads as zero.
  - name: llvm.nvvm.read.ptx.sreg.${register}.${axis}
    axes:
      register:
        tid:
          limits: {x: {below: 1024, axis: 1}, y: {below: 1024, axis: 2}, z: {below: 64, axis: 3},
                   w: {below: 2}}
          thread_index: true
        ntid:
          limits: {x: {below: 2048, axis: 1}, y: {below: 2048, axis: 2}, z: {below: 128, axis: 3},
                   w: {below: 2}}
          block_size: true
        ctaid: &grid
          limits: {x: {below: 2147483648}, y: {below: 65536}, z: {below: 65536}, w: {below: 2}}
        nctaid: *grid
      axis: ${register.limits}
    type: i32 ()
    effects: none
    below: ${axis.below}
    thread_index: ${register.thread_index?}
    block_size: ${register.block_size?}
    axis: ${axis.axis?}
    emit: mov.u32 $r, %${register}.${axis}

  - name: llvm.nvvm.read.ptx.sreg.${register}
    axes:
      register:
        laneid: {spelling: "%laneid", below: 32, equals: ""}
        warpsize: {spelling: WARP_SZ, below: 64, equals: 32}
    type: i32 ()
    effects: none
    below: ${register.below}
    equals: ${register.equals}
    emit: mov.u32 $r, ${register.spelling}

  - name: llvm.nvvm.read.ptx.sreg.lanemask.${relation}
    axes: {relation: [eq, le, lt, ge, gt]}
    type: i32 ()
    effects: none
    emit: mov.u32 $r, %lanemask_${relation}

  - name: llvm.nvvm.read.ptx.sreg.${register}
    axes:
      register:
        nwarpid: ""
        nsmid: ""
        gridid: ""
        total_smem_size: {needs: {ptx: 4.1}}
        dynamic_smem_size: {needs: {ptx: 4.1}}
        aggr_smem_size: {needs: {gpu: sm_90, ptx: 8.1}}
    type: i32 ()
    needs: ${register.needs?}
    effects: none
    emit: mov.u32 $r, %${register}

  # The part of shared memory that the driver keeps for itself.
  - name: llvm.nvvm.read.ptx.sreg.reserved_smem_offset_${place}
    axes: {place: [begin, end, cap, 0, 1]}
    type: i32 ()
    needs: {gpu: sm_80, ptx: 7.6}
    effects: none
    emit: mov.u32 $r, %reserved_smem_offset_${place}

  - name: llvm.nvvm.read.ptx.sreg.envreg${n}
    axes: {n: 0..31}
    type: i32 ()
    effects: none
    emit: mov.b32 $r, %envreg${n}

  # Clusters

  - name: llvm.nvvm.read.ptx.sreg.${register}.${axis}
    axes:
      register:
        clusterid: clusterid
        nclusterid: nclusterid
        cluster.ctaid: cluster_ctaid
        cluster.nctaid: cluster_nctaid
      axis: [x, y, z, w]
    type: i32 ()
    needs: clusters
    effects: none
    emit: mov.u32 $r, %${register.to}.${axis}

  - name: llvm.nvvm.read.ptx.sreg.cluster.${register}
    axes: {register: [ctarank, nctarank]}
    type: i32 ()
    needs: clusters
    effects: none
    emit: mov.u32 $r, %cluster_${register}

  - name: llvm.nvvm.is_explicit_cluster
    type: i1 ()
    needs: clusters
    effects: none
    emit: mov.pred $r, %is_explicit_cluster

  # A thread that is preempted may resume in another warp slot or on another multiprocessor.
  - name: llvm.nvvm.read.ptx.sreg.${register}
    axes: {register: [warpid, smid]}
    type: i32 ()
    effects: reads
    emit: mov.u32 $r, %${register}

  # Clocks and counters. Each read keeps its place among the other effects.
  - name: llvm.nvvm.read.ptx.sreg.${register}
    axes:
      register:
        clock: {bits: 32, spelling: clock}
        clock64: {bits: 64, spelling: clock64}
        globaltimer: {bits: 64, spelling: globaltimer}
        globaltimer.lo: {bits: 32, spelling: globaltimer_lo}
        pm0: {bits: 32, spelling: pm0}
        pm1: {bits: 32, spelling: pm1}
        pm2: {bits: 32, spelling: pm2}
        pm3: {bits: 32, spelling: pm3}
        pm4: {bits: 32, spelling: pm4}
    type: i${register.bits} ()
    emit: mov.u${register.bits} $r, %${register.spelling}
