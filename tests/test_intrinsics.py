"""The llvm.nvvm intrinsics of specs/nvptx/intrinsics."""

import re

import pytest
from intrinsics import instructions, kernel

SHORT_POINTERS = 'target datalayout = "e-p3:32:32-p6:32:32-p7:32:32-i64:64-i128:128-n16:32:64"\n'


def table(text: str) -> list:
    """Rows of `gpu call`, each followed by an indented line of what is expected."""
    rows = re.findall(r"^(sm_\w+) (.+)\n((?:  .+\n)+)", text, re.MULTILINE)
    return [pytest.param(gpu, call, " ".join(rest.split()), id=call) for gpu, call, rest in rows]


SELECTED = """
sm_75 i32 read.ptx.sreg.nctaid.y()
  mov.u32 _, %nctaid.y
sm_75 i32 read.ptx.sreg.lanemask.lt()
  mov.u32 _, %lanemask_lt
sm_75 i32 read.ptx.sreg.envreg17()
  mov.b32 _, %envreg17
sm_75 i64 read.ptx.sreg.globaltimer()
  mov.u64 _, %globaltimer
sm_90 i32 read.ptx.sreg.cluster.nctaid.z()
  mov.u32 _, %cluster_nctaid.z

sm_75 i64 mulhi.ull(i64, i64)
  mul.hi.u64 _, $0, $1
sm_75 i32 idp2a.s.u(i32, i32, i1=true, i32)
  dp2a.hi.s32.u32 _, $0, $1, $3
sm_75 i32 flo.u.i64(i64, i1=true)
  bfind.shiftamt.u64 _, $0
sm_75 i32 fshl.clamp.i32(i32*3)
  shf.l.clamp.b32 _, $1, $0, $2
sm_75 i32 prmt.rc8(i32, i32)
  prmt.b32.rc8 _, $0, 0, $1
sm_75 i32 rotate.b32(i32, i32)
  shf.l.wrap.b32 _, $0, $0, $1
sm_75 i32 clz.ll(i64)
  clz.b64 _, $0
sm_75 i32 max.ui(i32, i32)
  max.u32 _, $0, $1

sm_75 f32 div.rz.ftz.f(f32, f32)
  div.rz.ftz.f32 _, $0, $1
sm_75 f64 fma.rm.d(f64*3)
  fma.rm.f64 _, $0, $1, $2
sm_75 f32 round.f(f32)
  cvt.rni.f32.f32 _, $0
sm_75 f32 ex2.approx.ftz.f(f32)
  ex2.approx.ftz.f32 _, $0
sm_75 f32 ex2.approx.ftz.f32(f32)
  ex2.approx.ftz.f32 _, $0
sm_80 bf16 fma.rn.relu.bf16(bf16*3)
  fma.rn.relu.bf16 _, $0, $1, $2
sm_80 i16 fma.rn.relu.bf16(i16, i16=16256, i16)
  fma.rn.relu.bf16 _, $0, _, $2
sm_86 f32 fmin.ftz.nan.xorsign.abs.f(f32, f32)
  min.ftz.NaN.xorsign.abs.f32 _, $0, $1

sm_75 i64 f2ull.rp.ftz(f32)
  cvt.rpi.ftz.u64.f32 _, $0
sm_75 f64 lohi.i2d(i32, i32)
  mov.b64 _, {$0, $1}
sm_80 v2bf16 ff2bf16x2.rz.relu(f32, f32)
  cvt.rz.relu.bf16x2.f32 _, $0, $1
sm_80 i32 ff2bf16x2.rn(f32, f32)
  cvt.rn.bf16x2.f32 _, $0, $1
sm_89 i16 ff.to.e5m2x2.rn(f32, f32)
  cvt.rn.satfinite.e5m2x2.f32 _, $0, $1
sm_120a i16 ff.to.e2m1x2.rn.satfinite(f32, f32)
  cvt.rn.satfinite.e2m1x2.f32 %byte, $0, $1
sm_100a v4i8 f32x4.to.e4m3x4.rs.satfinite(v4f32, i32)
  cvt.rs.satfinite.e4m3x4.f32 _, {_, _, _, _}, $1

sm_75 {f32, i1} shfl.sync.up.f32p(i32, f32, i32, i32)
  shfl.sync.up.b32 _|_, $1, $2, $3, $0
sm_75 i32 vote.ballot.sync(i32=-1, i1=true)
  vote.sync.ballot.b32 _, _, -1
sm_75 {i32, i1} match.all.sync.i64p(i32, i64)
  match.all.sync.b64 _|_, $1, $0
sm_75 i64 match.any.sync.i64(i32, i64)
  match.any.sync.b64 %lanes, $1, $0
sm_80 i32 redux.sync.umin(i32, i32)
  redux.sync.min.u32 _, $0, $1
sm_75 {i32, i1} shfl.sync.i32(i32, i32=2, i32*3)
  shfl.sync.down.b32 _|_, $2, $3, $4, $0
sm_75 {i32, i1} shfl.sync.i32(i32*5)
  @%mode3 shfl.sync.bfly.b32 _|_, $2, $3, $4, $0
sm_75 {i32, i1} vote.sync(i32, i32=1, i1)
  vote.sync.any.pred _, _, $0
sm_75 {i32, i1} vote.sync(i32, i32=3, i1)
  vote.sync.ballot.b32 _, _, $0
sm_75 void membar(i32=2)
  membar.sys
sm_90 void membar(i32=4)
  fence.sc.cluster
sm_90 void cluster.barrier(i32=1)
  barrier.cluster.wait
sm_90 void cluster.barrier(i32=16)
  barrier.cluster.arrive.relaxed
sm_75 {i32*4} hmma.m32n8k16.ld.c.f16.p3i32(p3, i32, i32=1)
  wmma.load.c.sync.aligned.col.m32n8k16.shared.f16 {_, _, _, _}, [$0], $1
sm_75 void hmma.m16n16k16.st.c.f16.p1i32(p1, i32, i32=0, i32*4)
  wmma.store.d.sync.aligned.row.m16n16k16.global.f16 [$0], {$3, $4, $5, $6}, $1
sm_75 {i32*4} hmma.m8n32k16.mma.f16.f16(i32=2, i32=0, i32*8, i32=0*8, i32*4)
  wmma.mma.sync.aligned.col.row.m8n32k16.f16.f16 {_, _, _, _},
  {$2, $3, $4, $5, $6, $7, $8, $9}, {_, _, _, _, _, _, _, _}, {$18, $19, $20, $21}
sm_75 {i32, i1} vote.sync(i32, i32, i1)
  vote.sync.ballot.b32 %lanes, _, $0
sm_75 {i32, i1} match.all.sync.i32(i32, i32)
  match.all.sync.b32 _|_, $1, $0

sm_75 void barrier0()
  bar.sync 0
sm_75 i32 barrier0.and(i32)
  bar.red.and.pred %vote, 0, %vote
sm_75 void barrier.cta.arrive.count(i32, i32=64)
  barrier.arrive $0, 64
sm_75 i32 barrier.cta.red.popc.aligned.count(i32, i32, i1)
  bar.red.popc.u32 _, $0, $1, _
sm_90 void fence.proxy.async.shared_cta()
  fence.proxy.async.shared::cta

sm_75 i32 atomic.inc.gen.i.cta.i32.p3(p3, i32)
  atom.cta.shared.inc.u32 _, [$0], $1
sm_75 i16 atomic.cas.gen.i.sys.i16.p0(p0, i16, i16)
  atom.sys.global.cas.b16 _, [_], $1, $2
sm_90 bf16 atomic.add.gen.f.cta.bf16.p1(p1, bf16)
  atom.cta.global.add.noftz.bf16 _, [$0], $1
sm_75 f64 atomic.load.add.f64.p1(p1, f64)
  atom.relaxed.gpu.global.add.f64 _, [$0], $1

sm_75 f64 ldg.global.f.f64.p1(p1, i32=8)
  ld.global.nc.f64 _, [$0]
sm_75 v2f32 ldu.global.f.v2f32.p1(p1, i32=8)
  ldu.global.v2.f32 {_, _}, [$0]
sm_75 p0 ptr.shared.to.gen.p0.p3(p3)
  cvta.shared.u64 _, $0
sm_90 void prefetch.tensormap.p101(p101)
  prefetch.param.tensormap [$0]
sm_90 i32 getctarank.shared.cluster(p3)
  getctarank.shared::cluster.u64 _, $0
sm_100 void st.bulk.shared.cta(p3, i64, i64=0)
  st.bulk.shared::cta [$0], $1, 0

sm_75 void pm.event.mask(i16=-1)
  pmevent.mask -1 + 65536
sm_90a void setmaxnreg.dec.sync.aligned.u32(i32=40)
  setmaxnreg.dec.sync.aligned.u32 40
sm_100 i32 clusterlaunchcontrol.query_cancel.get_first_ctaid.y(i128)
  clusterlaunchcontrol.query_cancel.get_first_ctaid::y.b32.b128 _, _

sm_80 i64 mbarrier.arrive.drop.noComplete.shared(p3, i32)
  mbarrier.arrive_drop.noComplete.shared.b64 _, [$0], $1
sm_90 void mbarrier.arrive.expect.tx.relaxed.scope.cta.space.cluster(p7, i32)
  mbarrier.arrive.expect_tx.relaxed.cta.shared::cluster.b64 _, [$0], $1
sm_90 i1 mbarrier.try.wait.parity.tl.scope.cluster.space.cta(p3, i32, i32)
  mbarrier.try_wait.parity.acquire.cluster.shared.b64 _, [$0], $1, $2

sm_80 void cp.async.ca.shared.global.8.s(p3, p1, i32)
  cp.async.ca.shared.global [$0], [$1], 8, $2
sm_90 void cp.async.bulk.global.to.shared.cluster(p7, p3, p1, i32, i16, i64, i1=false, i1=true)
  cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint
  [$0], [$2], $3, [$1], $5
sm_90 void cp.async.bulk.tensor.g2s.tile.1d(p3, p3, p0, i32, i16, i64, i1=false, i1=false)
  cp.async.bulk.tensor.1d.shared::cluster.global.tile.mbarrier::complete_tx::bytes
  [$0], [$2, {$3}], [$1]
sm_100a void cp.async.bulk.tensor.g2s.im2col.3d(p7, p3, p0, i32*3, i16*2, i64, i1=0*2, i32=2)
  cp.async.bulk.tensor.3d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes.cta_group::2
  [$0], [$2, {$3, $4, $5}], [$1], {$6}
sm_90 void cp.async.bulk.tensor.reduce.xor.tile.2d(p3, p0, i32*2, i64, i1=true)
  cp.reduce.async.bulk.tensor.2d.global.shared::cta.xor.tile.bulk_group.L2::cache_hint
  [$1, {$2, $3}], [$0], $4
sm_90a void tensormap.replace.global.stride.p3(p3, i32=4, i64)
  tensormap.replace.tile.global_stride.shared::cta.b1024.b64 [$0], 4, $2

sm_75 i32 wmma.m32n8k16.load.b.col.stride.u8.p3(p3, i32)
  wmma.load.b.sync.aligned.col.m32n8k16.shared.u8 {_}, [$0], $1
sm_80 void wmma.m8n8k4.store.d.row.f64.p1(p1, f64*2)
  wmma.store.d.sync.aligned.row.m8n8k4.global.f64 [$0], {$1, $2}
sm_75 {i32*2} wmma.m8n8k128.mma.row.col.b1(i32*4)
  wmma.mma.xor.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32 {_, _}, {$0}, {$1}, {$2, $3}
sm_80 {f32*4} mma.m16n8k8.row.col.bf16(i32*3, f32=0.0, f32*3)
  mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32 {_, _, _, _}, {$0, $1}, {$2}, {_, $4, $5, $6}
sm_80 {i32*4} mma.sp.m16n8k32.row.col.satfinite.u8.s8(i32*9, i32=1)
  mma.sp.sync.aligned.m16n8k32.row.col.satfinite.s32.u8.s8.s32
  {_, _, _, _}, {$0, $1}, {$2, $3}, {$4, $5, $6, $7}, $8, 1
sm_75 {i32*2} ldmatrix.sync.aligned.m8n8.x2.trans.b16.p3(p3)
  ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {_, _}, [$0]

sm_100a v2i32 tcgen05.ld.16x32bx2.x2(p6, i64=8, i1=true)
  tcgen05.ld.sync.aligned.16x32bx2.x2.pack::16b.b32 {_, _}, [$0], 8
sm_103f void tcgen05.st.32x32b.x1(p6, i32, i1=false)
  tcgen05.st.sync.aligned.32x32b.x1.b32 [$0], {$1}
sm_100a void tcgen05.mma.sp.tensor.ashift(p6*2, i64, i32, i1, p6, i32=3, i32=2, i32=1)
  tcgen05.mma.sp.cta_group::2.kind::i8.ashift.collector::a::lastuse [$0], [$1], $2, [$5], $3, _
sm_110f void tcgen05.mma.ws.shared(p6, i64*2, i32, i1, i32=1, i32=2, i32=2)
  tcgen05.mma.ws.cta_group::1.kind::tf32.collector::b2::fill [$0], $1, $2, $3, _

sm_75 {i32*4} tld4.unified.g.2d.v4u32.f32(i64, f32*2)
  tld4.g.2d.v4.u32.f32 {_, _, _, _}, [$0, {$1, $2}]
sm_75 i32 txq.num.mipmap.levels(i64)
  txq.num_mipmap_levels.b32 _, [$0]
sm_75 i32 suq.channel.order(i64)
  suq.channel_order.b32 _, [$0]
sm_75 i1 istypep.surface(i64)
  istypep.surfref _, $0
"""


@pytest.mark.parametrize(("gpu", "call", "expected"), table(SELECTED))
def test_instruction_and_operands(ptxc, assemble, gpu, call, expected):
    ptx = ptxc(kernel(call), "--arch", gpu)
    assert expected in instructions(ptx)
    assemble(ptx)


def test_width_of_an_address_follows_the_layout(ptxc, assemble):
    ptx = ptxc(SHORT_POINTERS + kernel("p7 mapa.shared.cluster(p3, i32)"), "--arch", "sm_90")
    assert "mapa.shared::cluster.u32 _, %address, $1" in instructions(ptx)
    assemble(ptx)


# Effects


@pytest.mark.parametrize(
    ("name", "instruction", "when_used", "when_unused"),
    [
        ("read.ptx.sreg.tid.x", "mov.u32 _, %tid.x", 1, 0),
        ("read.ptx.sreg.smid", "mov.u32 _, %smid", 2, 0),
        ("read.ptx.sreg.clock", "mov.u32 _, %clock", 2, 2),
        ("read.ptx.sreg.pm0", "mov.u32 _, %pm0", 2, 2),
        ("activemask", "activemask.b32 _", 2, 2),
    ],
)
def test_only_pure_calls_are_merged(ptxc, name, instruction, when_used, when_unused):
    def count(use: str) -> int:
        calls = (f"%{r} = call i32 @llvm.nvvm.{name}()\n{use.format(r)}\n" for r in "ab")
        ptx = ptxc(f"""
            declare i32 @llvm.nvvm.{name}()
            define ptx_kernel void @k(ptr %out) {{ {"".join(calls)} ret void }}""")
        return instructions(ptx).count(instruction)

    assert (count("store volatile i32 %{}, ptr %out"), count("")) == (when_used, when_unused)


# What an intrinsic needs

TOO_OLD = """
sm_53 i32 idp4a.s.s(i32*3)
  sm_61
sm_61 i32 match.any.sync.i32(i32, i32)
  sm_70
sm_75 i32 redux.sync.add(i32, i32)
  sm_80
sm_80 f32 fmax.xorsign.abs.f(f32, f32)
  sm_86
sm_89 void barrier.cluster.wait()
  sm_90
sm_90 void wgmma.fence.sync.aligned()
  sm_90a
sm_120a void tcgen05.wait.ld()
  sm_100
sm_90 void cp.async.bulk.tensor.g2s.tile.1d(p7, p3, p0, i32, i16, i64, i1=0*2, i32=1)
  sm_100
sm_100a void tensormap.replace.swizzle.mode.p1(p1, i32=4)
  sm_103a
sm_103a void tcgen05.mma.shared(p6, i64*2, i32, i1, i32=3, i32=1, i32=0)
  sm_100a
sm_107 void tcgen05.wait.ld()
  sm_107f
sm_100a {v2i32, i32} tcgen05.ld.red.32x32b.x2.i32(p6, i32=0)
  sm_103f
sm_120f v2bf16 s2f6x2.to.bf16x2.rn.scale.n2.ue8m0(i16, i16)
  sm_120a
sm_90 void st.async.gpu.i32(p1, i32, i1=0)
  sm_100
"""


@pytest.mark.parametrize(("gpu", "call", "serves"), table(TOO_OLD))
def test_error_names_a_gpu_that_serves(ptxc, gpu, call, serves):
    ptxc.error(kernel(call), "--arch", gpu, at="2", says=serves)


@pytest.mark.parametrize(
    ("gpu", "call", "too_old", "lowest"),
    [
        ("sm_75", "i32 bmsk.wrap(i32, i32)", "7.5", "7.6"),
        ("sm_80", "f16 f2f16.rn.satfinite(f32)", "8.0", "8.1"),
        ("sm_89", "i16 ff.to.e4m3x2.rn(f32, f32)", "7.8", "8.1"),
        ("sm_90", "{i32, i1} elect.sync(i32)", "7.8", "8.0"),
    ],
)
def test_version_rises_unless_it_is_fixed(ptxc, assemble, gpu, call, too_old, lowest):
    ptx = ptxc(kernel(call), "--arch", gpu)
    assert f".version {lowest}\n" in ptx
    assemble(ptx)
    ptxc.error(kernel(call), "--arch", gpu, "--ptx", too_old, at="2", says=re.escape(lowest))


SHUFFLE, BALLOT = "i32 shfl.up.i32(i32*3)", "i32 vote.ballot(i1)"
FRAGMENT = "{v2f16*4} wmma.m16n16k16.load.c.row.f16.p0(p0)"


@pytest.mark.parametrize(
    ("call", "options", "mnemonic"),
    [
        (SHUFFLE, "--arch sm_60", "shfl.up.b32"),
        (SHUFFLE, "--arch sm_75 --ptx 6.3", "shfl.up.b32"),
        (SHUFFLE, "--arch sm_75", "shfl.sync.up.b32"),
        (SHUFFLE, "--arch sm_80 --ptx 7.0", "shfl.sync.up.b32"),
        (BALLOT, "--arch sm_70 --ptx 6.0", "vote.ballot.b32"),
        (BALLOT, "--arch sm_90", "vote.sync.ballot.b32"),
        (FRAGMENT, "--arch sm_70 --ptx 6.1", "wmma.load.c.sync.row.m16n16k16.global.f16"),
        (FRAGMENT, "--arch sm_70", "wmma.load.c.sync.aligned.row.m16n16k16.global.f16"),
    ],
)
def test_withdrawn_instruction_gives_way_to_its_successor(ptxc, assemble, call, options, mnemonic):
    ptx = ptxc(kernel(call), *options.split())
    assert mnemonic in [statement.split()[0] for statement in instructions(ptx)]
    assemble(ptx)


def test_withdrawn_instruction_with_no_successor(ptxc, assemble):
    module = kernel("{v2f16*4} wmma.m16n16k16.mma.row.col.f16.f16.satfinite(v2f16*20)")
    assemble(ptxc(module, "--arch", "sm_75"))
    ptxc.error(module, "--arch", "sm_80", at="2", says="withdrawn .* PTX 6.5")


def test_expression_cannot_be_withdrawn(ptxc):
    entry = '{name: llvm.nvvm.same, type: "i32 (i32 a)", is: a, until: {ptx: 7.0}}'
    ptxc.write("mine.yaml", f"format: 1\nintrinsics: [{entry}]\n")
    ptxc.error("", "--spec", "mine.yaml", says="only an intrinsic with 'emit' can have 'until'")


# Calls that fit no instance


@pytest.mark.parametrize(
    "call",
    [
        "void cp.async.wait.group(i32)",
        "void cp.async.wait.group(i32=-1)",
        "i32 flo.s.i32(i32, i1)",
        "void setmaxnreg.inc.sync.aligned.u32(i32=16)",
        "void setmaxnreg.inc.sync.aligned.u32(i32=100)",
        "void discard.L2(p0, i64=64)",
        "f32 fma.ftz.f32(f32*3, i32=4)",
        "f16 fadd.f16(f16*2, i32=0)",
        "void tensormap.replace.box.dim.p1(p1, i32=5, i32)",
        "{i32*4} mma.sp.m16n8k64.row.col.s8(i32*13, i32=1)",
        "void tcgen05.mma.shared(p6, i64*2, i32, i1, i32=0, i32=3, i32=0)",
    ],
)
def test_bad_immediate(ptxc, call):
    ptxc.error(kernel(call), "--arch", "sm_100a", at="2", says="constant|range|multiple")


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("void barrier.cta.sync.aligned.count(i32=15, i32=1024)", "bar.sync 15, 1024"),
        ("void barrier.cta.sync.aligned.count(i32=16, i32=48)", "bar.sync _, _"),
        ("void barrier.cta.arrive.count(i32=-1, i32=0)", "barrier.arrive _, _"),
        ("void barrier.cta.arrive.count(i32=1, i32=undef)", "barrier.arrive 1, _"),
        ("void barrier.n(i32=16)", "bar.sync _"),
        ("void barrier.sync.cnt(i32=0, i32=33)", "barrier.sync 0, _"),
        ("void cp.async.ca.shared.global.8.s(p3, p1, i32=8)", "[$0], [$1], 8, 8"),
        ("void cp.async.ca.shared.global.8.s(p3, p1, i32=9)", "[$0], [$1], 8, _"),
    ],
)
def test_a_constant_that_ptxas_would_refuse_goes_in_a_register(ptxc, assemble, call, expected):
    """Unrolling and inlining leave such constants on paths that never run."""
    ptx = ptxc(kernel(call), "--arch", "sm_80")
    assert any(statement.endswith(expected) for statement in instructions(ptx))
    assemble(ptx)


@pytest.mark.parametrize(
    "call",
    [
        "i64 read.ptx.sreg.tid.x()",
        "f32 fma.rn.f(f32, f32)",
        "void mbarrier.init.shared(p1, i32)",
        "i32 read.ptx.sreg.tid.q()",
        "void barrier.unheard.of(i32, i32)",
        "void sust.p.1d.i8.trap(i64, i32, i16)",
    ],
)
def test_unknown_name_or_signature(ptxc, call):
    name = re.search(r"([\w.]+)\(", call)[1]
    ptxc.error(kernel(call), "--arch", "sm_90", says=re.escape(f"llvm.nvvm.{name}"))
