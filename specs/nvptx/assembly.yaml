# The PTX version that each statement of inline assembly needs. A pattern is left out where every
# GPU that has the statement starts at that version.
format: 1

define:
  scopes: &scopes [cta, cluster, gpu, sys]
  small_pairs: &small_pairs [e2m1x2, e2m3x2, e3m2x2, e4m3x2, e5m2x2]

assembly:
  # Directives. One in the head of a function may be on the line of its name.

  - needs: {ptx: "${directive.to}"}
    axes:
      directive: {common: 5.0, alias: 6.3, noreturn: 6.4, abi_preserve: 9.0,
                  abi_preserve_control: 9.0, blocksareclusters: 9.0, language: 9.2,
                  loc_intermediate: 9.4, minperctamemory: 9.4, metadata_section: 9.5}
    match: [".${directive}", ".func *.${directive}", ".entry *.${directive}"]
  - needs: {ptx: "${pragma.to}"}
    axes:
      pragma: {used_bytes_mask: 8.3, enable_smem_spilling: 8.7, frequency: 9.0, mma_throughput: 9.3}
    match: .pragma *${pragma}

  # Special registers

  - needs: {ptx: "${register.to}"}
    axes:
      register: {total_smem_size: 4.1, dynamic_smem_size: 4.1, clock_hi: 5.0,
                 reserved_smem_offset_: 7.6, current_graph_exec: 8.0, aggr_smem_size: 8.1,
                 perctamemory: 9.4, locality_domain_: 9.5}
    match: ["mov *, *%${register}", "cvt *, *%${register}"]

  # Integers

  - {needs: carry_64, match: [.cc .s64, .cc .u64]}
  - {needs: {ptx: 4.3}, match: lop3}
  - {needs: {ptx: 6.0}, match: fns}
  - {needs: {ptx: 7.6}, match: [bmsk, szext]}
  - {needs: i16x2_math, match: [.s16x2, .u16x2, min.relu, max.relu]}
  - {needs: {ptx: 8.2}, match: [lop3.and, lop3.or]}
  - {needs: b128, match: .b128}
  - {needs: {ptx: 9.2}, match: [.s8x4, .u8x4, add.sat .u32, add.sat .s16x2, add.sat .u16x2]}
  - {needs: {ptx: 9.3}, match: clmad}

  # Floats

  - {needs: f16_negate, match: neg.f16*}
  - {needs: {ptx: 6.5}, match: [abs.f16*, set.s16.f16*, set.s32.f16*, set.u16.f16*, set.u32.f16*]}
  - {needs: {ptx: 7.0}, match: [tanh, ex2.f16*]}
  - {needs: xorsign, match: .xorsign}
  - {needs: {ptx: 8.1}, match: fma.oob}
  - {needs: {ptx: 8.8}, match: ["min.f32 *, *, *, *", "max.f32 *, *, *, *"]}
  - needs: {ptx: 9.4}
    axes: {operation: [add, sub, mul, fma], t: [e2m1x4, e2m3x4, e3m2x4, e4m3x4, e5m2x4]}
    match: ${operation}.${t}
  - {needs: {ptx: 9.5}, match: .2pi}

  # Conversions

  - {needs: {ptx: 6.5}, match: cvt.pack}
  - {needs: bf16_widen, match: cvt.f32.bf16}
  - {needs: fp8_convert, match: [cvt.e4m3x2, cvt.e5m2x2]}
  - needs: finite_convert
    axes: {t: [f16, f16x2, bf16, bf16x2, tf32]}
    match: cvt.satfinite .${t}.f32
  - {needs: {ptx: 8.7}, match: cvt.rs}
  - needs: {ptx: 9.1}
    axes: {t: *small_pairs}
    match: cvt.${t}.bf16x2
  - needs: {ptx: 9.1}
    match: [cvt.e2m1x2.f16x2, cvt.e2m3x2.f16x2, cvt.e3m2x2.f16x2, cvt.s2f6x2, cvt.scaled::*]
  - needs: {ptx: 9.2}
    axes: {t: *small_pairs}
    match: cvt.bf16x2.${t}

  # Loads, stores and atomics

  - {needs: {ptx: 6.2}, match: [atom.f16x2, red.f16x2]}
  - {needs: {ptx: 6.3}, match: [atom.f16, red.f16, atom.b16]}
  - {needs: {ptx: 7.3}, match: [alloca, stacksave, stackrestore]}
  - needs: {ptx: 7.4}
    match: [.L1::*, .L2::*, applypriority, createpolicy, discard]
  - {needs: {ptx: 7.7}, match: [cvta.param, isspacep.param]}
  - {needs: {ptx: 7.8}, match: [.shared::cta !.async, cp.mbarrier.shared::cta]}
  - {needs: {ptx: 8.0}, match: prefetch.tensormap}
  - needs: {ptx: 8.1}
    match: [multimem, st.async, red.async, atom.v2, atom.v4, atom.v8, red.v2, red.v4, red.v8]
  - {needs: {ptx: 8.2}, match: [.mmio, multimem.ld_reduce .acc::f32]}
  - {needs: {ptx: 8.3}, match: .param::*}
  - {needs: {ptx: 8.4}, match: .sys .b128}
  - needs: releasing_async_store
    axes: {access: [st, red], form: [release, global, mmio]}
    match: ${access}.async.${form}
  - needs: wide_access
    axes: {access: [ld, st], kind: [b, s, u, f]}
    match: ["${access}.v8 .${kind}32", "${access}.v4 .${kind}64"]
  - {needs: {ptx: 9.0}, match: "st.bulk *, %b32"}
  - {needs: {ptx: 9.1}, match: [.volatile .local, multimem.cp]}
  - {needs: {ptx: 9.2}, match: st.async.b128}
  - needs: {ptx: 9.3}
    match: [ld.mmio .acquire, st.mmio .release !.async, multimem.st.async, multimem.red.async]
  - {needs: {ptx: 9.4}, match: [.noftz .f32, prefetch.L1::32B, .valid_addr, .proxy::readonly]}

  # Copies

  - {needs: {ptx: 7.5}, match: "cp.async *, *, *, %pred"}
  - {needs: bulk_copy, match: cp.bulk}
  - {needs: {ptx: 8.3}, match: tensormap}
  - {needs: bulk_copy_to_block, match: cp.bulk.shared::cta.global}
  - needs: {ptx: 8.7}
    axes: {code: 13..15}
    match: "tensormap.elemtype *, ${code}"
  - {needs: {ptx: 9.2}, match: .ignore_oob}
  - needs: {ptx: 9.3}
    axes: {form: [weak, relaxed, *scopes]}
    match: .async .bulk .${form} !.tensor
  - {needs: {ptx: 9.3}, match: fabric}
  - needs: {ptx: 9.4}
    match: [.multicast::cluster::16b, fabric.try_atom, fabric.tensor, fabric.L2::cache_hint,
            createpolicy.fabric]
  - needs: {ptx: 9.5}
    match: [tensormap.alloc_*, .sync_restrict::proxy::async, .sync_restrict::read,
            fabric.commit_group]

  # Barriers and fences

  - {needs: {ptx: 6.0}, match: [barrier, bar.warp]}
  - {needs: {ptx: 7.1}, match: [mbarrier.parity, mbarrier.arrive _]}
  - {needs: {ptx: 7.5}, match: [fence.proxy, membar.proxy]}
  - {needs: {ptx: 7.8}, match: [bar.cta, barrier.cta]}
  - needs: {ptx: 8.0}
    axes: {order: [relaxed, acquire, release]}
    match: ["barrier.${order}", "mbarrier.${order}"]
  - needs: {ptx: 8.0}
    match: [mbarrier.cta, mbarrier.cluster, mbarrier.shared::cluster, mbarrier.expect_tx,
            mbarrier.complete_tx, fence.async, fence.mbarrier_init]
  - {needs: {ptx: 8.3}, match: fence.tensormap::generic}
  - needs: {ptx: 8.6}
    axes: {order: [acquire, release]}
    match: fence.${order} !.proxy !.mbarrier_init
  - needs: {ptx: 8.6}
    match: [mbarrier.relaxed !.expect_tx !.complete_tx, mbarrier.arrive* .relaxed,
            .sync_restrict::*]
  - needs: {ptx: 9.3}
    match: [mbarrier.layout::*, mbarrier.phase_type::*, fence.fabric::*, fence.generic::fabric]
  - needs: {ptx: 9.4}
    axes: {order: [acquire, release]}
    match: fence.proxy.alias .${order} !.fabric::* !.generic::fabric
  - {needs: {ptx: 9.4}, match: .sync_restrict::shared::cluster::read}

  # Warps, control and tracing

  - {needs: warp_sync, match: [shfl.sync, vote.sync]}
  - {needs: {ptx: 6.0}, match: brx}
  - {needs: {ptx: 6.2}, match: [activemask, nanosleep]}
  - {needs: {ptx: 8.0}, match: elect}
  - {needs: {ptx: 8.4}, match: .no_membermask_overlap}
  - {needs: {ptx: 9.5}, match: trace}

  # Matrices

  - {needs: wmma_oblong, match: [wmma.m32n8k16, wmma.m8n32k16]}
  - {needs: {ptx: 6.3}, match: wmma.aligned}
  - {needs: {ptx: 6.4}, match: mma}
  - {needs: turing_matrices, match: [ldmatrix, mma.m16n8k8, mma.m8n8k16, mma.m8n8k32]}
  - {needs: {ptx: 7.0}, match: mma.m8n8k128}
  - {needs: {ptx: 7.1}, match: [mma.sp, mma.b1 .and, wmma.and]}
  - {needs: {ptx: 7.8}, match: movmatrix}
  - {needs: {ptx: 8.2}, match: wgmma.sp}
  - {needs: {ptx: 8.4}, match: [mma.e4m3, mma.e5m2, wgmma.s8 .u8]}
  - {needs: {ptx: 8.5}, match: mma.sp::ordered_metadata}
  - needs: {ptx: 8.7}
    axes: {t: [e4m3, e5m2]}
    match: ["mma.f16.${t}", "mma.m16n8k16 .${t}"]
  - {needs: {ptx: 8.7}, match: [tcgen05.kind::mxf4nvf4, tcgen05.scale_vec::4X]}
  # .block16 or .block32, which ptxas 13.0 takes for the default.
  - {needs: {ptx: 8.8}, match: "tcgen05.block_scale !.scale_vec::*"}
  - {needs: {ptx: 9.1}, match: mma.scale_vec::4X .ue8m0}
  - {needs: {ptx: 9.4}, match: [ldmatrix.s8.s4, tcgen05.exclusive]}

  # Textures and surfaces

  - needs: {ptx: 4.1}
    match: [.array_size, .num_mipmap_levels, .num_samples, sust.p .a1d, sust.p .a2d]
  - {needs: {ptx: 4.2}, match: suq.memory_layout}
  # The third operand, or the first after a level or gradients, is an offset or a depth.
  - needs: {ptx: 4.3}
    match: [txq.level, tex.grad.cube, tex.grad.acube, tld4 !.2d, "tld4 *, *, *",
            "tex !.level !.grad *, *, *", "tex.level *, *, *, *", "tex.grad *, *, *, *, *"]
  - {needs: {ptx: 7.1}, match: ["tex *|", "tld4 *|"]}
  - needs: {ptx: 8.1}
    axes: {operation: [min, max], t: [b64, s64, u64]}
    match: sured.${operation} .${t}
