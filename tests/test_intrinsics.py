"""The llvm.nvvm intrinsics of specs/nvptx/intrinsics.

A call is written `result name(arguments)`, with types as the specs spell them. `i32*4` stands for
four of them, and `i32=7` for a constant. In an expected instruction, `$n` is the register that
holds argument n and `_` is any other.
"""

import itertools
import re

import pytest

SCALARS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
CUDA, OPENCL = "nvptx64-nvidia-cuda", "nvptx64-nvidia-nvcl"
SHORT_POINTERS = 'target datalayout = "e-p3:32:32-p6:32:32-p7:32:32-i64:64-i128:128-n16:32:64"\n'


def llvm_type(type_: str) -> str:
    if type_.startswith("{"):
        return "{" + ", ".join(map(llvm_type, listed(type_.strip("{}")))) + "}"
    if vector := re.fullmatch(r"v(\d+)(\w+)", type_):
        return f"<{vector[1]} x {llvm_type(vector[2])}>"
    if pointer := re.fullmatch(r"p(\d+)", type_):
        return f"ptr addrspace({pointer[1]})"
    return SCALARS.get(type_, type_)


def listed(text: str) -> list[str]:
    items = (item.strip().partition("*") for item in text.split(",") if item)
    return [type_ for type_, _, count in items for _ in range(int(count or 1))]


def kernel(call: str, name: str = "k") -> str:
    """A kernel that makes the call on its second line, after a declaration on its first."""
    result, callee, arguments = re.fullmatch(r"(.+) ([\w.]+)\((.*)\)", call).groups()
    result, callee = llvm_type(result), f"@llvm.nvvm.{callee}"
    types, parameters, values = [], [], []
    for n, argument in enumerate(listed(arguments)):
        type_, _, constant = argument.partition("=")
        types.append(llvm_type(type_))
        parameters.append(f"{types[-1]} %a{n}")
        values.append(f"{types[-1]} {constant or f'%a{n}'}")
    body = f"call {result} {callee}({', '.join(values)})"
    if result != "void":
        body = f"%r = {body}\n  store {result} %r, ptr %out"
    head = f"define ptx_kernel void @{name}({', '.join([*parameters, 'ptr %out'])})"
    return f"declare {result} {callee}({', '.join(types)})\n{head} {{ {body}\n  ret void\n}}\n"


def instructions(ptx: str) -> list[str]:
    """Every statement, with the registers renamed as the expected instructions have them."""
    names, found = {}, []
    for statement in re.findall(r"^\s+([^/\n]+);$", ptx, re.MULTILINE):
        if load := re.fullmatch(r"ld\.param\.\w+\s+(%\w+), \[\w+?(\d+)\]", statement):
            names[load[1]] = f"${load[2]}"
        renamed = re.sub(r"%(r|rs|rd|rq|f|fd|p)\d+\b", lambda r: names.get(r[0], "_"), statement)
        found.append(" ".join(renamed.split()))
        if statement == "ret":
            names.clear()
    return found


def table(text: str) -> list:
    """Rows of `gpu call`, each followed by an indented line of what is expected."""
    rows = re.findall(r"^(sm_\w+) (.+)\n((?:  .+\n)+)", text, re.MULTILINE)
    return [pytest.param(gpu, call, " ".join(rest.split()), id=call) for gpu, call, rest in rows]


def check_all(ptxc, assemble, cases: dict[str, str], triple: str = CUDA, gpu: str = "sm_75") -> str:
    """Each call has to become its statements, which are parted by semicolons."""
    modules = [kernel(call, f"k{n}").split("\n", 1) for n, call in enumerate(cases)]
    declarations, kernels = zip(*modules, strict=True)
    lines = [f'target triple = "{triple}"', *dict.fromkeys(declarations), *kernels]
    ptx = ptxc("\n".join(lines), "--arch", gpu)
    for body, expected in zip(ptx.split(".entry")[1:], cases.values(), strict=True):
        assert f"; {expected};" in "; ".join(["", *instructions(body)])
    assemble(ptx)
    return ptx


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


# Textures and surfaces

# For each geometry: its suffix, whether it has layers, and how many coordinates.
GEOMETRIES = {
    "1d": ("1d", 0, 1),
    "1d.array": ("a1d", 1, 1),
    "2d": ("2d", 0, 2),
    "2d.array": ("a2d", 1, 2),
    "3d": ("3d", 0, 3),
    "cube": ("cube", 0, 3),
    "cube.array": ("acube", 1, 3),
}
SURFACE_GEOMETRIES = [name for name in GEOMETRIES if "cube" not in name]
ELEMENTS = [(n, bits) for n in (1, 2, 4) for bits in (8, 16, 32, 64) if n * bits <= 128]


def vector(first: int, count: int) -> str:
    """Arguments in braces; three are padded to four."""
    numbers = [*range(first, first + count), *[first + 2] * (count == 3)]
    return "{" + ", ".join(f"${n}" for n in numbers) + "}"


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize(("mode", "triple", "handles"), [(".unified", CUDA, 1), ("", OPENCL, 2)])
def test_texture_fetches(ptxc, assemble, mode, triple, handles, geometry):
    suffix, layers, axes = GEOMETRIES[geometry]
    rest = handles + layers + axes
    address = f"[{'$0' if handles == 1 else '$0, $1'}, {vector(handles, layers + axes)}]"
    forms = [
        ("", "f32", "", ""),
        (".level", "f32", ", f32", f", ${rest}"),
        (
            ".grad",
            "f32",
            f", f32*{2 * axes}",
            f", {vector(rest, axes)}, {vector(rest + axes, axes)}",
        ),
    ]
    if "cube" not in geometry:
        forms.append(("", "s32", "", ""))
    cases = {}
    for texel, (lod, c, extra, operands) in itertools.product(("f32", "s32", "u32"), forms):
        result = "{f32*4}" if texel == "f32" else "{i32*4}"
        parameters = f"i64*{handles}, i32*{layers}, {c.replace('s', 'i')}*{axes}{extra}"
        call = f"{result} tex{mode}.{geometry}{lod}.v4{texel}.{c}({parameters})"
        cases[call] = f"tex{lod}.{suffix}.v4.{texel}.{c} {{_, _, _, _}}, {address}{operands}"
    ptx = check_all(ptxc, assemble, cases, triple)
    assert ("texmode_independent" in ptx) == (triple == OPENCL)


@pytest.mark.parametrize("geometry", SURFACE_GEOMETRIES)
@pytest.mark.parametrize("clamp", ["clamp", "trap", "zero"])
def test_surface_accesses(ptxc, assemble, geometry, clamp):
    suffix, layers, axes = GEOMETRIES[geometry]
    place, address = f"i64, i32*{layers + axes}", f"[$0, {vector(1, layers + axes)}]"
    cases = {}
    for lanes, bits in ELEMENTS:
        register = f"i{max(bits, 16)}"
        name = f"{geometry}.{f'v{lanes}' * (lanes > 1)}i{bits}.{clamp}"
        mnemonic = f"{suffix}.{f'v{lanes}.' * (lanes > 1)}b{bits}.{clamp}"
        result = f"{{{register}*{lanes}}}" if lanes > 1 else register
        cases[f"{result} suld.{name}({place})"] = (
            f"suld.b.{mnemonic} {{{', '.join('_' * lanes)}}}, {address}"
        )
        for kind in "bp" if (bits, clamp) == (32, "trap") else "b":
            cases[f"void sust.{kind}.{name}({place}, {register}*{lanes})"] = (
                f"sust.{kind}.{mnemonic} {address}, {vector(1 + layers + axes, lanes)}"
            )
    check_all(ptxc, assemble, cases)


@pytest.mark.parametrize(
    "handle",
    [
        "@llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @image)",
        "@llvm.nvvm.texsurf.handle.p1(metadata ptr addrspace(1) @image, ptr addrspace(1) @image)",
    ],
)
def test_handle_of_a_texture_variable(ptxc, assemble, handle):
    ptx = ptxc(f"""
        @image = addrspace(1) global i64 0
        declare i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1))
        declare i64 @llvm.nvvm.texsurf.handle.p1(metadata, ptr addrspace(1))
        declare i32 @llvm.nvvm.txq.width(i64)
        define ptx_kernel void @k(ptr %out) {{
          %handle = call i64 {handle}
          %width = call i32 @llvm.nvvm.txq.width(i64 %handle)
          store i32 %width, ptr %out
          ret void
        }}
        !nvvm.annotations = !{{!0}}
        !0 = !{{ptr addrspace(1) @image, !"texture", i32 1}}""")
    assert ".texref image;" in ptx
    assert "mov.u64 _, image" in instructions(ptx)
    assemble(ptx)


# The families that came after LLVM 22

RELU, FINITE, FLUSH = ("", ".relu"), ("", ".satfinite"), ("", ".ftz")
SUFFIXES = {"f16": "f16", "v2f16": "f16x2", "bf16": "bf16", "v2bf16": "bf16x2"}
SMALL_PAIRS = ["e2m1x2", "e2m3x2", "e3m2x2", "e4m3x2", "e5m2x2"]
SCALE, SCALED = ".scale.n2.ue8m0", ".scaled::n2::ue8m0"


def arguments(first: int, count: int) -> str:
    return ", ".join(f"${n}" for n in range(first, first + count))


def saturating_halves():
    for operation, flush, t in itertools.product(("add", "mul"), FLUSH, ("f16", "v2f16")):
        stem = f"{operation}.rn{flush}.sat"
        yield f"{t} {stem}.{t}({t}*2)", f"{stem}.{SUFFIXES[t]} _, $0, $1"


def out_of_bounds_products():
    for relu, (t, suffix) in itertools.product(RELU, SUFFIXES.items()):
        yield f"{t} fma.rn.oob{relu}.{t}({t}*3)", f"fma.rn.oob{relu}.{suffix} _, $0, $1, $2"


def rounding_as_an_argument():
    saturated = ["", ".ftz", ".sat", ".ftz.sat"]
    for name, count in ("fadd", 2), ("fmul", 2), ("fma", 3):
        mnemonic, is_fma = name[-3:], count == 3
        halves, bfloats = saturated + [".relu", ".ftz.relu"] * is_fma, RELU[: 1 + is_fma]
        variants = {"f32": saturated, "f64": [""], "f16": halves, "v2f16": halves}
        for t, flags in (variants | {"bf16": bfloats, "v2bf16": bfloats}).items():
            roundings = {1: "rn"} if t in SUFFIXES else dict(enumerate(["rz", "rn", "rp", "rm"]))
            for flag, (number, rounding) in itertools.product(flags, roundings.items()):
                yield (
                    f"{t} {name}{flag}.{t}({t}*{count}, i32={number})",
                    f"{mnemonic}.{rounding}{flag}.{SUFFIXES.get(t, t)} _, {arguments(0, count)}",
                )


def narrowed_halves():
    for (source, t), pair, relu in itertools.product(
        [("f16x2", "v2f16"), ("bf16x2", "v2bf16")], SMALL_PAIRS, RELU
    ):
        if source == "bf16x2" or pair in SMALL_PAIRS[:3]:
            operands = "%byte, $0; cvt.u16.u8 _, %byte" if pair == "e2m1x2" else "_, $0"
            yield (
                f"i16 {source}.to.{pair}.rn{relu}.satfinite({t})",
                f"cvt.rn.satfinite{relu}.{pair}.{source} {operands}",
            )


def scaled_widenings():
    for pair, relu, finite in itertools.product(SMALL_PAIRS, RELU, FINITE):
        before, value = ("cvt.u8.u16 %byte, $0; ", "%byte") if pair == "e2m1x2" else ("", "$0")
        yield (
            f"v2bf16 {pair}.to.bf16x2.rn{relu}{finite}{SCALE}(i16, i16)",
            f"{before}cvt.rn{relu}{finite}{SCALED}.bf16x2.{pair} _, {value}, $1",
        )


def fixed_point_pairs():
    for relu in RELU:
        name, mnemonic = f"s2f6x2.rn{relu}.satfinite{SCALE}", f"cvt.rn.satfinite{relu}{SCALED}"
        yield f"i16 ff.to.{name}(f32, f32, i16)", f"{mnemonic}.s2f6x2.f32 _, $0, $1, $2"
        yield f"i16 bf16x2.to.{name}(v2bf16, i16)", f"{mnemonic}.s2f6x2.bf16x2 _, $0, $1"
        for finite in FINITE:
            yield (
                f"v2bf16 s2f6x2.to.bf16x2.rn{relu}{finite}{SCALE}(i16, i16)",
                f"cvt.rn{finite}{relu}{SCALED}.bf16x2.s2f6x2 _, $0, $1",
            )


def products_with_four_exponents():
    name = "row.col.mxf4nvf4.scale.4x.f32.e2m1.e2m1.f32.ue8m0"
    tail = "row.col.kind::mxf4nvf4.block_scale.scale_vec::4X.f32.e2m1.e2m1.f32.ue8m0 {_, _, _, _}"
    scales = "i32, i16*2, i32, i16*2"
    yield (
        f"{{f32*4}} mma.block.scale.m16n8k64.{name}(i32*6, f32*4, {scales})",
        f"mma.sync.aligned.m16n8k64.{tail}, {vector(0, 4)}, {vector(4, 2)}, {vector(6, 4)}, "
        "$10, {$11, $12}, $13, {$14, $15}",
    )
    yield (
        f"{{f32*4}} mma.sp.ordered.metadata.block.scale.m16n8k128.{name}"
        f"(i32*8, f32*4, i32, i32=0, {scales})",
        f"mma.sp::ordered_metadata.sync.aligned.m16n8k128.{tail}, {vector(0, 4)}, {vector(4, 4)}, "
        f"{vector(8, 4)}, $12, 0, $14, {{$15, $16}}, $17, {{$18, $19}}",
    )


def transposition():
    name = "movmatrix.sync.aligned.m8n8.trans.b16"
    yield f"i32 {name}(i32)", f"{name} _, $0"


def special_registers():
    places = ("begin", "end", "cap", 0, 1)
    for name in ["pm4", *(f"reserved_smem_offset_{place}" for place in places)]:
        yield f"i32 read.ptx.sreg.{name}()", f"mov.u32 _, %{name}"


def stores_to_the_cluster(*widths: int):
    for bits in widths:
        value = "_" if bits == 128 else "$1"
        yield (
            f"void st.async.i{bits}(p7, i{bits}, p7)",
            f"st.async.shared::cluster.mbarrier::complete_tx::bytes.b{bits} [$0], {value}, [$2]",
        )


def releasing_stores(*forms: tuple[str, str, str]):
    for (name, flag, mnemonic), bits in itertools.product(forms, (8, 16, 32, 64)):
        yield (
            f"void st.async.{name}.i{bits}(p1, i{bits}{flag})",
            f"{mnemonic}.global.b{bits} [$0], {'%byte' if bits == 8 else '$1'}",
        )


def reducing_loads():
    shapes = [("32x32b", "", ""), ("16x32bx2", ", i64=16", ", 16")]
    elements = [("i32", "", ".u32"), ("f32", ", i1=0, i1=1", ".NaN.f32")]
    for (shape, offset, operand), power, (t, flags, suffix) in itertools.product(
        shapes, range(1, 8), elements
    ):
        n, is_max = 2**power, power % 2
        yield (
            f"{{v{n}{t}, {t}}} tcgen05.ld.red.{shape}.x{n}.{t}(p6{offset}, i32={is_max}{flags})",
            f"tcgen05.ld.red.sync.aligned.{shape}.x{n}.{'max' if is_max else 'min'}{suffix} "
            f"{{{', '.join('_' * n)}}}, _, [$0]{operand}",
        )


def one_lane_of_tensor_memory():
    for shape in "16x64b", "32x32b", "16x32bx2":
        offset, operand = (", i64=2", ", 2") if shape == "16x32bx2" else ("", "")
        mnemonic = f"sync.aligned.{shape}.x1.b32"
        yield (
            f"v1i32 tcgen05.ld.{shape}.x1(p6{offset}, i1=0)",
            f"tcgen05.ld.{mnemonic} {{_}}, [$0]{operand}",
        )
        yield (
            f"void tcgen05.st.{shape}.x1(p6{offset}, v1i32, i1=0)",
            f"tcgen05.st.{mnemonic} [$0]{operand}, {{${2 if offset else 1}}}",
        )


def scoped(flag: int, prefix: str = "") -> list[tuple[str, str, str]]:
    return [(s, f", i1={flag}", f"{prefix}st.async.release.{s}") for s in ("gpu", "sys")]


MMIO = ("mmio.sys", "", "st.async.mmio.release.sys")
FAMILIES = {
    "saturating halves": ("sm_75", "6.3", saturating_halves()),
    "out-of-bounds products": ("sm_90", "8.1", out_of_bounds_products()),
    "rounding as an argument": ("sm_90", "7.8", rounding_as_an_argument()),
    "narrowed halves": ("sm_100f", "9.1", narrowed_halves()),
    "scaled widenings": ("sm_120f", "9.2", scaled_widenings()),
    "fixed-point pairs": ("sm_120a", "9.1", fixed_point_pairs()),
    "products with four exponents": ("sm_120a", "9.1", products_with_four_exponents()),
    "transposition": ("sm_75", "7.8", transposition()),
    "special registers": ("sm_80", "7.6", special_registers()),
    "stores to the cluster": ("sm_90", "8.1", stores_to_the_cluster(32, 64)),
    "wide stores to the cluster": ("sm_90", "9.2", stores_to_the_cluster(128)),
    "releasing stores": ("sm_100", "8.7", releasing_stores(*scoped(0), MMIO)),
    "stores to all GPUs": ("sm_100", "9.3", releasing_stores(*scoped(1, "multimem."))),
    "reducing loads": ("sm_103f", "8.8", reducing_loads()),
    "one lane of tensor memory": ("sm_107f", "9.4", one_lane_of_tensor_memory()),
}
FAMILY_ROWS = [pytest.param(gpu, v, dict(cases), id=n) for n, (gpu, v, cases) in FAMILIES.items()]


@pytest.mark.parametrize(("gpu", "version", "cases"), FAMILY_ROWS)
def test_every_member_of_a_family(ptxc, assemble, gpu, version, cases):
    # ptxas 13.5.79 stops with an internal error as it optimises cvt.s2f6x2.f32.
    ptx = check_all(ptxc, lambda ptx: assemble(ptx, "-O0"), cases, gpu=gpu)
    assert f".version {version}\n" in ptx


def test_a_reducing_load_gives_its_values_and_then_their_extreme(ptxc, assemble):
    call = "{v2f32, f32} tcgen05.ld.red.32x32b.x2.f32(p6, i32=1, i1=1, i1=0)"
    ptx = ptxc(kernel(call), "--arch", "sm_110a", "-O0")
    first, second, extreme = re.search(r"max\.abs\.f32 \{(\S+), (\S+)\}, (\S+),", ptx).groups()
    assert f"], {{{first}, {second}}};" in ptx and f"+8], {extreme};" in ptx
    assemble(ptx)


@pytest.mark.parametrize(("name", "count"), [("fadd", 2), ("fmul.ftz", 2), ("fma", 3)])
def test_a_pair_of_floats_is_one_operand(ptxc, assemble, name, count):
    ptx = ptxc(kernel(f"v2f32 {name}.v2f32(v2f32*{count}, i32=3)"), "--arch", "sm_100")
    for n in range(count):
        lanes = re.search(rf"ld\.param\.v2\.f32\s+(\{{.*\}}), \[\w+{n}\]", ptx)[1]
        assert f"mov.b64 %pair{n}, {lanes};" in ptx
    operands = ", ".join(f"%pair{n}" for n in (0, *range(count)))
    mnemonic = {"fadd": "add.rm", "fmul.ftz": "mul.rm.ftz", "fma": "fma.rm"}[name]
    assert f"{mnemonic}.f32x2 {operands}" in instructions(ptx)
    assemble(ptx)


@pytest.mark.parametrize("sign", "su")
@pytest.mark.parametrize("bits", [16, 32, 64])
def test_the_upper_half_of_a_product(ptxc, sign, bits):
    module = kernel(f"i{bits} {sign}mulh.i{bits}(i{bits}*2)").replace("llvm.nvvm.", "llvm.")
    assert f"mul.hi.{sign}{bits} _, $0, $1" in instructions(ptxc(module))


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
