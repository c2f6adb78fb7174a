"""The interpreter itself, on PTX written for the purpose, with values taken from the PTX ISA."""

import re
import struct

import pytest
from execution import machine
from execution.machine import Buffer, Fault, Launch, Result, Unsupported, WithPointers
from execution.real_kernels import is_close
from toolchain import BUILD

# `p`, `h`, `r` and `d` are registers of 1, 16, 32 and 64 bits. `out` points to the thread's own 8
# bytes of the buffer.
KERNEL = """.version 8.8
.target sm_100
.address_size 64
{declarations}
.entry test(.param .u64 buffer) {{
    .reg .pred p, q; .reg .b16 h, h<2>; .reg .b32 r, r<4>, id; .reg .b64 d, d<4>, out;
    ld.param.u64 out, [buffer];
    mov.u32 id, %tid.x;
    mad.wide.u32 out, id, 8, out;
    {body}
}}
"""
STORES = {
    "p": "selp.u32 r, 1, 0, p; st.global.b32 [out], r;",
    "h": "st.global.b16 [out], h;",
    "r": "st.global.b32 [out], r;",
    "d": "st.global.b64 [out], d;",
}
on_the_interpreter = pytest.mark.usefixtures("no_gpu")


@pytest.fixture(autouse=True)
def of_the_build_under_test(monkeypatch):
    """Under the sanitisers, the other tests are judged by a plain interpreter, for speed."""
    monkeypatch.setenv("PTXRUN", str(BUILD / "tests/interpreter/ptxrun"))


@pytest.fixture
def no_gpu(monkeypatch):
    """For what a GPU does not report, or leaves undefined."""
    monkeypatch.delenv("PTXC_RUN_ON", raising=False)


def outcome_of(body, declarations="", threads=1, **options):
    ptx = KERNEL.format(body=body, declarations=declarations)
    launch = Launch("test", [Buffer(bytes(8 * threads))], block=(threads, 1, 1), shared_bytes=16)
    return machine.run(ptx, [launch], **options)[0]


def values_of(register, body, declarations="", threads=1, **options):
    outcome = outcome_of(body + STORES[register], declarations, threads, **options)
    assert isinstance(outcome, Result), outcome
    return list(struct.unpack(f"<{threads}Q", outcome.buffers[0]))


def cases_of(table):
    """Each line is `instructions  =>  register  value`."""
    rows = [line.split("=>") for line in table.strip().splitlines()]
    return [pytest.param(code, *result.split(), id=code.strip()) for code, result in rows]


INTEGERS = """
shl.b32 r, 1, 32; => r 0
shl.b64 d, 1, 0x100; => d 0
shr.u16 h, 0x8000, 16; => h 0
shr.s32 r, -8, 99; => r ffffffff
shf.l.wrap.b32 r, 0x80000000, 1, 33; => r 3
shf.l.clamp.b32 r, 5, 1, 33; => r 5
shf.r.clamp.b32 r, 5, 7, 40; => r 7
mul.hi.s64 d, -2, 3; => d ffffffffffffffff
mul.hi.u64 d, -2, 3; => d 2
mul.wide.s16 r, -2, 3; => r fffffffa
mad.wide.u32 d, -1, 2, 2; => d 200000000
mul24.hi.s32 r, 0x800000, 0x10000; => r ff800000
add.sat.s32 r, 0x7fffffff, 1; => r 7fffffff
mov.b32 r0, 0x0001ffff; mov.b32 r1, 0x00010001; add.s16x2 r, r0, r1; => r 20000
mov.b32 r0, 0x8000ffff; mov.b32 r1, 0x00010001; min.s16x2 r, r0, r1; => r 8000ffff
max.relu.s32 r, -3, -2; => r 0
div.s32 r, -7, 2; => r fffffffd
rem.s32 r, -7, 2; => r ffffffff
rem.u16 h, -1, 10; => h 5
abs.s16 h, 0x8000; => h 8000
sad.s32 r, -2, 3, 10; => r f
add.cc.u32 r, -1, 1; addc.cc.u32 r, -1, 0; addc.u32 r, 5, 0; => r 6
sub.cc.u64 d, 0, 1; subc.cc.u64 d, 0, 0; subc.u64 d, 5, 0; => d 4
mad.lo.cc.u32 r, -1, -1, -1; madc.hi.u32 r, -1, -1, 0; => r ffffffff
bfe.s32 r, 0xf0, 4, 4; => r ffffffff
bfe.s32 r, 0x80000000, 28, 8; => r fffffff8
bfe.s32 r, 0x80000000, 40, 1; => r ffffffff
bfe.s32 r, -1, 4, 0; => r 0
mov.b32 r0, 0x104; mov.b32 r1, 0x108; bfe.u32 r, 0xabcd, r0, r1; => r bc
bfi.b32 r, -1, 0, 28, 8; => r f0000000
bfi.b64 d, -1, 5, 64, 8; => d 5
prmt.b32 r, 0x33221180, 0x77665544, 0x7841; => r 77ff4411
prmt.b32.b4e r, 0x33221100, 0x77665544, 0; => r 55667700
lop3.b32 r, 0xf0, 0xcc, 0xaa, (0xf0 & 0xcc) ^ 0xaa; => r 6a
dp4a.s32.u32 r, 0xff01, 0xff02, 1; => r ffffff04
dp2a.hi.u32.s32 r, 0x00020003, 0xff010000, 0; => r 1
szext.clamp.s32 r, 0x80, 8; => r ffffff80
szext.wrap.u32 r, -1, 32; => r 0
bmsk.clamp.b32 r, 4, 40; => r fffffff0
bmsk.wrap.b32 r, 33, 2; => r 6
bfind.s32 r, -1; => r ffffffff
bfind.shiftamt.u64 r, 1; => r 3f
fns.b32 r, 0xaaaaaaaa, 3, 1; => r 3
fns.b32 r, 0xaaaaaaaa, 2, -1; => r 1
clz.b64 r, 0; => r 40
brev.b32 r, 3; => r c0000000
setp.lo.u32 p, 1, -1; => p 1
setp.lt.s32 p, 1, -1; => p 0
setp.eq.s32 q, 0, 1; setp.gt.and.s32 q|p, 1, 2, !q; => p 1
set.lt.f32.s32 r, 1, 2; => r 3f800000
slct.u32.s32 r, 1, 2, -1; => r 2
cvt.sat.u8.s32 r, -5; => r 0
cvt.sat.s8.u32 r, -5; => r 7f
cvt.s8.u32 r, 0x180; => r ffffff80
mov.b32 r, 0x180; cvt.u64.s8 d, r; => d ffffffffffffff80
cvt.pack.sat.u8.s32.b32 r, 300, -1, 0x1234; => r 1234ff00
st.global.u8 [out], 0x80; ld.global.s8 r, [out]; => r ffffff80
mov.b64 d, 0x100000002; mov.b64 {r1, r2}, d; mov.b64 d, {r2, r1}; => d 200000001
.reg .b128 w; mov.b64 d1, 1; mov.b64 d2, 2; mov.b128 w, {d1, d2}; mov.b128 {_, d}, w; => d 2
mov.b32 r, 1; { .reg .b32 r; mov.b32 r, 2; } => r 1
"""

FLOATS = """
add.rp.f32 r, 0f3F800000, 0f00000001; => r 3f800001
add.rz.f32 r, 0f7F7FFFFF, 0f7F7FFFFF; => r 7f7fffff
sub.rm.f32 r, 1.0, 1.0; => r 80000000
add.ftz.f32 r, 0f80000001, 0f80000001; => r 80000000
add.sat.f32 r, 0f7FC00000, 1.0; => r 0
mul.f32 r, 0f7F800000, 0.0; => r 7fffffff
div.rp.f64 d, 1.0, 3.0; => d 3fd5555555555556
sqrt.rz.f64 d, 2.0; => d 3ff6a09e667f3bcc
fma.rn.f32 r, 0f3F800800, 0f3F800800, 0f00000001; => r 3f801001
mov.b16 h0, 0x3f88; mov.b16 h1, 1; fma.rn.bf16 h, h0, h0, h1; => h 3f91
mov.b32 r, 0x7bff3c00; add.f16x2 r, r, r; => r 7c004000
mov.b64 d, 0x400000003f800000; add.rn.f32x2 d, d, d; => d 4080000040000000
min.f32 r, 0f7FC00000, 2.0; => r 40000000
min.NaN.f32 r, 0f7FC00000, 2.0; => r 7fffffff
min.f32 r, 0.0, 0f80000000; => r 80000000
max.f64 d, 0d8000000000000000, 0.0; => d 0
max.xorsign.abs.f32 r, -3.0, 2.0; => r c0400000
copysign.f32 r, -1.0, 2.0; => r c0000000
testp.normal.f32 p, 0.0; => p 1
testp.subnormal.f64 p, 0d0000000000000001; => p 1
setp.ne.f32 p, 0f7FC00000, 1.0; => p 0
setp.ltu.f32 p, 0f7FC00000, 1.0; => p 1
mov.b32 r0, 0x3c004000; mov.b32 r1, 0x40003c00; setp.lt.f16x2 q|p, r0, r1; => p 1
mov.b32 r0, 0x3c004000; mov.b32 r1, 0x40003c00; set.lt.u32.f16x2 r, r0, r1; => r ffff0000
cvt.rni.s32.f32 r, 2.5; => r 2
cvt.rmi.s32.f32 r, -0.5; => r ffffffff
cvt.rzi.u32.f32 r, -1.0; => r 0
cvt.rzi.s16.f32 h, 1e9; => h 7fff
cvt.rzi.u64.f64 d, 1e30; => d ffffffffffffffff
cvt.rzi.s32.f32 r, 0f7FC00000; => r 0
cvt.rzi.s32.f64 r, 0d7FF8000000000000; => r 80000000
cvt.rzi.u64.f32 d, 0f7FC00000; => d 8000000000000000
cvt.rpi.f32.f32 r, -0.5; => r 80000000
cvt.rn.f32.u64 r, 0x8000008000000001; => r 5f000001
cvt.rz.f64.s64 d, 0x7fffffffffffffff; => d 43dfffffffffffff
cvt.rn.bf16.s32 h, 0x1010001; => h 4b81
cvt.rn.f16.f32 h, 65520.0; => h 7c00
cvt.rz.f16.f32 h, 1e9; => h 7bff
cvt.rn.f16.f32 h, 0f33000000; => h 0
cvt.rn.f16.f64 h, 0d3E60000000000001; => h 1
cvt.rn.relu.f16x2.f32 r, 1.0, -2.0; => r 3c000000
cvt.rn.satfinite.e4m3x2.f32 h, 1000.0, -1.0; => h 7eb8
cvt.rna.tf32.f32 r, 0f3F801000; => r 3f802000
mov.b16 h, 1; cvt.f32.f16 r, h; => r 33800000
"""

ATOMICS = """
st.u32 [out], 5; atom.inc.u32 r, [out], 5; ld.u32 r, [out]; => r 0
red.global.dec.u32 [out], 7; ld.u32 r, [out]; => r 7
red.min.s32 [out], -1; red.min.u32 [out], 9; atom.exch.b32 r, [out], 0; => r 9
atom.cas.b64 d, [out], 1, 2; atom.cas.b64 d, [out], 0, 3; ld.u64 d, [out]; => d 3
mov.b16 h, 0x3c00; st.b16 [out], h; red.add.noftz.f16 [out], h; ld.b16 h, [out]; => h 4000
red.global.add.f32 [out], 0f00000001; ld.b32 r, [out]; => r 0
"""


@pytest.mark.parametrize(
    ("code", "register", "value"), cases_of(INTEGERS) + cases_of(FLOATS) + cases_of(ATOMICS)
)
def test_instruction(code, register, value):
    assert hex(values_of(register, code)[0]) == f"0x{value}"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("shfl.sync.down.b32 r, id, 1, 0x1f, 15;", [1, 2, 3, None]),
        ("shfl.sync.up.b32 r, id, 1, 0x1e00, 15;", [0, 0, 2, 2]),
        ("shfl.sync.bfly.b32 r, id, 1, 0x1f, 15;", [1, 0, 3, 2]),
        ("shfl.sync.idx.b32 r, id, 1, 0x1e1f, 15;", [1, 1, 3, 3]),
        ("shfl.sync.up.b32 r|p, id, 2, 0, 15; selp.u32 r, 1, 0, p;", [0, 0, 1, 1]),
        ("setp.eq.u32 p, id, 1; vote.sync.ballot.b32 r, !p, 15;", [13] * 4),
        ("and.b32 r, id, 1; match.any.sync.b32 r, r, 15;", [5, 10, 5, 10]),
        ("redux.sync.add.u32 r, id, 15;", [6] * 4),
        ("elect.sync r|p, 15; selp.u32 r, 1, 0, p;", [1, 0, 0, 0]),
        ("mov.b32 r, 0; setp.lt.u32 p, id, 2; @p activemask.b32 r;", [3, 3, 0, 0]),
        ("setp.lt.u32 p, id, 3; bar.red.popc.u32 r, 0, p;", [3] * 4),
    ],
)
@on_the_interpreter
def test_lanes_work_together(code, expected):
    values = values_of("r", code, threads=4)
    assert [
        None if want is None else got for got, want in zip(values, expected, strict=True)
    ] == expected


def test_a_barrier_orders_shared_memory_across_warps():
    body = """
        .shared .align 4 .b8 cells[256];
        mov.u32 r0, cells; mad.lo.u32 r1, id, 4, r0; st.shared.u32 [r1], id;
        bar.sync 0;
        mad.lo.s32 r1, id, -4, r0; ld.shared.u32 r, [r1+252];"""
    assert values_of("r", body, threads=64) == list(range(63, -1, -1))


def test_a_spinning_thread_lets_the_others_run():
    body = """
        setp.eq.u32 p, id, 1; @p st.volatile.global.u32 [flag], 7;
        wait: ld.volatile.global.u32 r, [flag]; setp.eq.u32 p, r, 0; @p bra wait;"""
    assert values_of("r", body, ".global .u32 flag;", threads=2) == [7, 7]


def test_wide_atomics_and_accesses():
    body = """
        .reg .b128 old, new;
        ld.global.v4.b64 {d0, d1, d2, d3}, [cells];
        mov.b128 old, {d0, d1}; mov.b128 new, {d2, d3};
        atom.global.cas.b128 old, [cells], old, new;
        ld.global.u64 d, [cells+8];"""
    assert values_of("d", body, ".global .align 32 .u64 cells[4] = {1, 2, 3, 4};") == [4]


FACTORIAL = """
.func (.param .b32 result) factorial(.param .b32 n) {
    .reg .b32 r<3>; .reg .pred p;
    ld.param.b32 r0, [n]; mov.b32 r1, 1; setp.eq.u32 p, r0, 0; @p bra done;
    { .param .b32 x; .param .b32 y;
      sub.u32 r2, r0, 1; st.param.b32 [x], r2; call (y), factorial, (x); ld.param.b32 r1, [y]; }
    mul.lo.u32 r1, r1, r0;
    done: st.param.b32 [result], r1; ret;
}
.func (.param .b32 result) other_name(.param .b32 n);
.alias other_name, factorial;
.global .u64 table[2] = {0, factorial};
"""


@pytest.mark.parametrize("target", ["other_name, (x)", "d, (x), shape"])
def test_calls(target):
    body = f"""
        ld.global.u64 d, [table+8];
        {{ .param .b32 x; .param .b32 y; shape: .callprototype (.param .b32 _) _ (.param .b32 _);
           st.param.b32 [x], 5; call (y), {target}; ld.param.b32 r, [y]; }}"""
    assert values_of("r", body, FACTORIAL) == [120]


def test_initialisers_hold_addresses():
    bytes_of_address = ", ".join(f"0xFF{'00' * i}(generic(numbers)+4)" for i in range(8))
    declarations = f"""
        .extern .const .align 4 .u32 numbers[3];
        .global .align 8 .u8 pointer[8] = {{{bytes_of_address}}};
        .visible .const .align 4 .u32 numbers[3] = {{10, 20}};"""
    body = "ld.global.u64 d, [pointer]; ld.u32 r0, [d]; ld.u32 r1, [d+4]; mov.b64 d, {r0, r1};"
    assert values_of("d", body, declarations) == [20]


def test_indexed_branch():
    body = """
        mov.b32 r, 5; targets: .branchtargets first, second; brx.idx id, targets;
        first: add.u32 r, r, 1;
        second:"""
    assert values_of("r", body, threads=2) == [6, 5]


def test_printf():
    text = ", ".join(map(str, b"%d %5.2f %llx%%\n\0"))
    declarations = f"""
        .extern .func (.param .b32 count) vprintf(.param .b64 format, .param .b64 arguments);
        .global .b8 text[] = {{{text}}};"""
    body = """
        alloca.u64 d0, 24, 8; cvta.local.u64 d0, d0; cvta.global.u64 d1, text;
        st.u32 [d0], -3; st.f64 [d0+8], 1.5; st.u64 [d0+16], 0x123456789;
        { .param .b64 x; .param .b64 y; .param .b32 z;
          st.param.b64 [x], d1; st.param.b64 [y], d0; call (z), vprintf, (x, y); }"""
    assert outcome_of(body, declarations).printed == "-3  1.50 123456789%\n"


def test_variables_start_afresh_for_each_launch():
    body = "atom.global.add.u32 r, [counter], 1;" + STORES["r"]
    ptx = KERNEL.format(body=body, declarations=".global .u32 counter = 7;")
    results = machine.run(ptx, [Launch("test", [Buffer(bytes(4))])] * 2)
    assert [result.buffers for result in results] == [[b"\7\0\0\0"]] * 2


@on_the_interpreter
def test_32_bit_addresses_and_a_pointer_inside_a_parameter():
    ptx = """.version 7.7
        .target sm_75
        .address_size 32
        .entry test(.param .align 4 .b8 pair[8]) {
            .reg .b32 r<3>;
            cvta.param.u32 r0, pair; ld.u32 r1, [r0]; ld.u32 r2, [r0+4]; st.u32 [r2], r1;
        }"""
    argument = WithPointers(b"abcd" + bytes(4), {4: Buffer(bytes(4))})
    assert machine.run(ptx, [Launch("test", [argument])])[0].buffers == [b"abcd"]


@on_the_interpreter
def test_instructions_are_counted_for_every_thread():
    assert outcome_of("ret;", threads=3).instructions == 3 * 4


@on_the_interpreter
@pytest.mark.parametrize(
    "code",
    ["", ".local .b32 x; ld.local.b32 r, [x];", ".shared .b32 x; ld.shared.b32 r, [x];"],
)
def test_what_is_not_set_is_junk(code):
    assert len({0, *values_of("r", code), *values_of("r", code, seed=1)}) == 3


@on_the_interpreter
def test_division_never_crashes():
    body = "div.u32 r, 1, 0; rem.s64 d, 1, 0; div.s64 d, 0x8000000000000000, -1;"
    assert values_of("d", body) == [1 << 63]


DECLARATIONS = """
.const .u32 fixed = 1;
.global .align 4 .b8 loose[16];
.extern .shared .align 4 .b8 dynamic[];
.extern .func (.param .b64 address) malloc(.param .b64 size);
.extern .func free(.param .b64 address);
.extern .func __assertfail(
    .param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d, .param .b64 e);
.global .b8 word[2] = {120};
.func endless() { call endless; }
.func (.param .b64 address) leak() {
    .local .b32 x; .reg .b64 d; mov.u64 d, x; st.param.b64 [address], d;
}
"""
# A step below zero is lost where the shared address becomes generic.
SHARED_ROUND_TRIP = """mov.u64 d, dynamic; sub.s64 d, d, 0x4000000; cvta.shared.u64 d, d;
    ld.u32 r, [d+0x4000000];"""
USE_AFTER_FREE = """.param .b64 x; .param .b64 y;
    st.param.b64 [x], 8; call (y), malloc, (x); ld.param.b64 d, [y]; st.u32 [d], 1;
    call free, (y); ld.u32 r, [d];"""
ASSERTION = """.param .b64 x; .param .b32 y;
    cvta.global.u64 d, word; st.param.b64 [x], d; st.param.b32 [y], 9;
    call __assertfail, (x, x, y, x, x);"""


@on_the_interpreter
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("ld.global.u32 r, [out+2];", "misaligned"),
        ("ld.global.v2.u32 {r0, r1}, [loose];", "misaligned"),
        (".local .align 2 .b8 x[8]; st.local.u32 [x], 0;", "misaligned"),
        ("ld.global.u8 r, [out+16];", "out of bounds"),
        ("ld.global.u8 r, [out+-1];", "out of bounds"),
        ("ld.const.u32 r, [fixed+4];", "out of bounds"),
        ("ld.param.u32 r, [buffer+8];", "out of bounds"),
        ("ld.shared.u32 r, [dynamic+16];", "out of bounds"),
        (".local .b32 x; mov.u64 d, x; st.local.u32 [d+4], 0;", "out of bounds"),
        (".param .b64 x; call (x), leak; ld.param.b64 d, [x]; ld.local.u32 r, [d];", "out of b"),
        ("stacksave.u64 d0; alloca.u64 d, 8; stackrestore.u64 d0; st.local.u8 [d], 0;", "out of b"),
        (USE_AFTER_FREE, "out of bounds: .* a freed heap block"),
        ("t: .branchtargets a; brx.idx 1, t; a:", "out of bounds"),
        ("ld.shared.u32 r, [out];", "wrong state space"),
        ("mov.u64 d, dynamic; ld.u32 r, [d];", "wrong state space"),
        ("cvta.shared.u64 d, dynamic; ld.shared.u32 r, [d];", "wrong state space"),
        (SHARED_ROUND_TRIP, "wrong state space"),
        ("cvta.const.u64 d, fixed; ld.global.u32 r, [d];", "wrong state space"),
        (".local .b32 x; cvta.local.u64 d, x; red.add.u32 [d], 1;", "wrong state space"),
        ("cvta.const.u64 d, fixed; st.u32 [d], 0;", "store to fixed"),
        ("cvta.param.u64 d, buffer; st.u32 [d], 0;", "store to buffer"),
        ("st.global.u8 [out+1], 0; ld.global.nc.u32 r, [out];", "non-coherent load"),
        ("setp.eq.u32 p, id, 0; @p bar.sync 0;", "missed barrier"),
        ("setp.eq.u32 p, id, 0; @p bar.sync 0; @!p bar.sync 0;", "divergent barrier"),
        ("setp.eq.u32 p, id, 0; @p bar.warp.sync 3; barrier.sync 0;", "missed warp operation"),
        ("bar.warp.sync 1;", "the lane is not in its own member mask"),
        (".param .b32 x; call free, (x);", "the call does not match"),
        ("t: .callprototype _ (); call out, (), t;", "the call's target is no device function"),
        ("add.u32 r, d, 1;", "d has 64 bits where 32 are needed"),
        ("cvt.f32.s32 r, 1;", "cvt.f32.s32 has the wrong kind of rounding"),
        ("call endless;", "stack overflow"),
        ("again: bra again;", "the step limit"),
        ("trap;", "trap"),
        (ASSERTION, "assertion failed at x:9: x"),
    ],
)
def test_error(code, message):
    outcome = outcome_of(code, DECLARATIONS, threads=2, step_limit=5_000_000)
    assert type(outcome) is Fault
    assert re.match(rf"line \d+: {message}", str(outcome)), outcome


@on_the_interpreter
def test_an_error_quotes_its_line():
    assert str(outcome_of("\ntrap;")) == "line 11: trap (thread 0 of block 0,0,0)\n    trap;"


@on_the_interpreter
@pytest.mark.parametrize("code", ["txq.width.b32 r, [d];", "add.unheard_of.u32 r, 1, 2;"])
def test_an_unknown_instruction_matters_only_when_executed(code):
    assert isinstance(outcome_of(code), Unsupported)
    assert isinstance(outcome_of(f"setp.ne.u32 p, id, 0; @p {code}"), Result)


@pytest.mark.parametrize(
    ("layout", "expected", "actual", "is_allowed"),
    [
        ("<2f", 1, 1.00001, True),
        ("<2f", 1, 1.5, False),
        ("<2i", 1, 2, False),
        ("<2i", -1, -2, False),
    ],
)
def test_the_float_tolerance_for_real_kernels_is_narrow(layout, expected, actual, is_allowed):
    buffers = [struct.pack(layout, value, 1) for value in (expected, actual)]
    assert is_close(*buffers, 0) == is_allowed


@on_the_interpreter
@pytest.mark.parametrize(("interleaves", "total"), [(False, 4), (True, 1)])
def test_interleaved_threads_lose_a_plain_update(interleaves, total):
    body = "ld.param.u64 d, [buffer]; ld.global.u32 r, [d]; add.u32 r, r, 1; st.global.u32 [d], r;"
    launch = Launch("test", [Buffer(bytes(4))], block=(4, 1, 1), interleaves=interleaves)
    [result] = machine.run(KERNEL.format(body=body, declarations=""), [launch])
    assert result.buffers == [struct.pack("<I", total)]
