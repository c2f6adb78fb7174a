# The running of threads and grids, and intrinsics that leave no instruction.
format: 1

features:
  register_reallocation: [{only: [sm_90a]}, blackwell_families]
  launch_control: {gpu: sm_100, ptx: 8.6}

intrinsics:
  - name: llvm.nvvm.exit
    type: void ()
    effects: convergent
    emit: exit

  - name: llvm.nvvm.nanosleep
    type: void (i32 nanoseconds)
    needs: {gpu: sm_70, ptx: 6.3}
    effects: convergent
    emit: nanosleep.u32 $nanoseconds

  # Constants are written as signed, and ptxas refuses a negative mask.
  - name: llvm.nvvm.pm.event.mask
    axes: {range: {0..32767: $events, 32768..65535: $events + 65536}}
    type: void (imm i16 events = ${range})
    emit: pmevent.mask ${range.to}

  - name: llvm.nvvm.setmaxnreg.${direction}.sync.aligned.u32
    axes: {direction: [inc, dec]}
    type: void (imm i32 count = 24..256 / 8)
    needs: register_reallocation
    effects: convergent
    emit: setmaxnreg.${direction}.sync.aligned.u32 $count

  - name: llvm.nvvm.griddepcontrol.${action}
    axes: {action: {launch.dependents: launch_dependents, wait: wait}}
    type: void ()
    needs: {gpu: sm_90, ptx: 7.8}
    emit: griddepcontrol.${action.to}

  # Taking over the work of a cluster that has not started

  - name: llvm.nvvm.clusterlaunchcontrol.try_cancel.async${cast}.shared
    axes:
      cast:
        "": {suffix: "", needs: launch_control}
        .multicast: {suffix: ".multicast::cluster::all", needs: blackwell_families}
    type: void (p3 response, p3 barrier)
    needs: ${cast.needs}
    emit: "clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes\
           ${cast.suffix}.b128 [$response], [$barrier]"

  - name: llvm.nvvm.clusterlaunchcontrol.query_cancel.is_canceled
    type: i1 (i128 response)
    needs: launch_control
    effects: none
    emit: clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 $r, $response

  - name: llvm.nvvm.clusterlaunchcontrol.query_cancel.get_first_ctaid.${axis}
    axes: {axis: [x, y, z]}
    type: i32 (i128 response)
    needs: launch_control
    effects: none
    emit: clusterlaunchcontrol.query_cancel.get_first_ctaid::${axis}.b32.b128 $r, $response

  # No instruction

  - name: llvm.nvvm.move.${t}
    axes: {t: {i16: i16, i32: i32, i64: i64, float: f32, double: f64}}
    type: ${t.to} (${t.to} a)
    is: a

  - name: llvm.nvvm.move.ptr
    axes: {pointer: [p0, p1, p3, p4, p5]}
    type: ${pointer} (${pointer} a)
    is: a

  - name: [llvm.nvvm.compiler.error, llvm.nvvm.compiler.warn]
    type: void (ptr message)
    effects: none
    emit: ""
