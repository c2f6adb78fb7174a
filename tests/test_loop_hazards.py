"""Loops keep their values where poison is computed but unused, and stay whole around assembly."""

import struct

import pytest
from kernels import define, outcome, words

INT_MAX = 2**31 - 1
TWO_COPIES = '!0 = distinct !{!0, !1}\n!1 = !{!"llvm.loop.unroll.count", i32 2}\n'


def result_of(ptxc, parameters, body, data, *arguments):
    source = define(f"ptx_kernel void @k(ptr addrspace(1) %p, {parameters})", body)
    found = outcome(ptxc(source + TWO_COPIES), words(*data), *map(words, arguments))
    return struct.unpack_from("<i", found)[0]


def test_an_address_does_not_follow_one_that_is_poison(ptxc):
    """With a = INT_MAX, %b is poison, and so is the address that is never read."""
    body = """entry:; %b = add nsw i32 %a, %d; br label %loop
        loop:; %i = phi i32 [%start, %entry], [%next, %latch]
        %sum = phi i32 [0, %entry], [%t, %latch]
        %row = mul nsw i32 %i, %w; %is.near = icmp eq i32 %i, %d
        br i1 %is.near, label %near, label %latch
        near:; %x = add nsw i32 %row, %b; %x.at = getelementptr i32, ptr addrspace(1) %p, i32 %x
        %u = load volatile i32, ptr addrspace(1) %x.at; br label %latch
        latch:; %y = add nsw i32 %row, %a; %y.at = getelementptr i32, ptr addrspace(1) %p, i32 %y
        %v = load volatile i32, ptr addrspace(1) %y.at; %t = add i32 %sum, %v
        %next = add nsw i32 %i, 1; %again = icmp slt i32 %next, %end
        br i1 %again, label %loop, label %done
        done:; store i32 %t, ptr addrspace(1) %p; ret void"""
    parameters = "i32 %a, i32 %d, i32 %w, i32 %start, i32 %end"
    arguments = INT_MAX, 5, 1, -INT_MAX, 3 - INT_MAX
    assert result_of(ptxc, parameters, body, [1, 20, 300], *arguments) == 321


def test_a_latch_that_is_not_reached_says_nothing_of_the_counter(ptxc):
    """With x = INT_MAX the bound is poison, but the loop is left before it is tested."""
    body = """entry:; %bound = add nsw i32 %x, 100000; br label %loop
        loop:; %i = phi i32 [%x, %entry], [%next, %latch]; %is.last = icmp eq i32 %i, 2147483647
        br i1 %is.last, label %last, label %latch
        latch:; %step = load volatile i32, ptr addrspace(1) %p; %next = add i32 %i, %step
        %again = icmp slt i32 %next, %bound; br i1 %again, label %loop, label %done
        last:; store i32 7, ptr addrspace(1) %p; ret void
        done:; ret void"""
    assert result_of(ptxc, "i32 %x", body, [1], INT_MAX) == 7


def test_a_frozen_test_has_one_value(ptxc):
    """Past INT_MAX the test may give anything, but the branch and the count see the same."""
    body = """entry:; %end = add nsw i32 %x, 8; br label %loop
        loop:; %i = phi i32 [%x, %entry], [%next, %latch]; %test = icmp slt i32 %i, %end
        %again = freeze i1 %test; %one = zext i1 %again to i32
        %old = atomicrmw add ptr addrspace(1) %p, i32 %one monotonic
        br i1 %again, label %latch, label %done
        latch:; %older = atomicrmw sub ptr addrspace(1) %p, i32 1 monotonic
        %next = add nsw i32 %i, 1; br label %loop, !llvm.loop !0
        done:; ret void"""
    assert result_of(ptxc, "i32 %x", body, [0], INT_MAX - 1) == 0


def test_a_counter_that_starts_as_poison_does_not_end_a_loop(ptxc):
    """%start seems to lie in [-10, 0], but if the sum overflows, the machine may find INT_MAX."""
    body = """entry:; %a = and i32 %x, 2147483647; %b = and i32 %y, 2147483647
        %sum = add nsw i32 %a, %b; %few = call i32 @llvm.smin.i32(i32 %sum, i32 10)
        %start = sub i32 0, %few; %some = and i32 %n, 1023; %turns = add i32 %some, 20
        br label %loop
        loop:; %i = phi i32 [0, %entry], [%next, %loop]; %j = phi i32 [%start, %entry], [%k, %loop]
        %total = phi i32 [0, %entry], [%more, %loop]
        %wanted = icmp eq i32 %n, 77; %term = select i1 %wanted, i32 %j, i32 1
        %v = load volatile i32, ptr addrspace(1) %p; %q = udiv i32 %term, %v
        %more = add i32 %total, %q; %k = add i32 %j, 1; %next = add i32 %i, 1
        %again = icmp ne i32 %next, %turns; br i1 %again, label %loop, label %done
        done:; store i32 %more, ptr addrspace(1) %p; ret void"""
    assert result_of(ptxc, "i32 %x, i32 %y, i32 %n", body, [1], INT_MAX, 4, 10) == 30


def test_a_counter_that_starts_undefined_does_not_end_a_loop(ptxc, also_as_machine_code):
    body = """entry:; %wanted = icmp eq i32 %n, 77; br i1 %wanted, label %fetch, label %before
        fetch:; %given = load volatile i32, ptr addrspace(1) %p; br label %before
        before:; %maybe = phi i32 [undef, %entry], [%given, %fetch]; br label %loop
        loop:; %i = phi i32 [0, %before], [%next, %loop]
        %j = phi i32 [%maybe, %before], [%k, %loop]
        %total = phi i32 [0, %before], [%more, %loop]; %term = select i1 %wanted, i32 %j, i32 1
        %v = load volatile i32, ptr addrspace(1) %p; %q = udiv i32 %term, %v
        %more = add i32 %total, %q; %k = add i32 %j, 1; %next = add i32 %i, 1
        %again = icmp ne i32 %next, %n; br i1 %again, label %loop, label %done
        done:; store i32 %more, ptr addrspace(1) %p; ret void"""
    assert result_of(ptxc, "i32 %n", body, [1], 30) == 30


@pytest.mark.parametrize("steps", ["icmp ne i32 %v, 0", "trunc i32 %n to i1"])
def test_a_counter_may_step_by_a_truth_value(ptxc, also_as_machine_code, steps):
    body = f"""entry:; br label %loop
        loop:; %i = phi i32 [0, %entry], [%next, %loop]
        %turn = phi i32 [0, %entry], [%turns, %loop]
        %v = and i32 %turn, 3; store volatile i32 %v, ptr addrspace(1) %p; %turns = add i32 %turn, 1
        %steps = {steps}; %one = zext i1 %steps to i32; %next = add nsw i32 %i, %one
        %again = icmp slt i32 %next, %n; br i1 %again, label %loop, label %done
        done:; store i32 %turns, ptr addrspace(1) %p; ret void"""
    assert result_of(ptxc, "i32 %n", body, [0], 39) == (52 if "%v" in steps else 39)


@pytest.mark.parametrize("bound", ["3", "%n"])
def test_braces_that_span_statements_stay_in_pairs(ptxc, assemble, bound):
    source = f"""define ptx_kernel void @k(ptr %p, i32 %n) {{
      entry:
        br label %loop
      loop:
        %i = phi i32 [0, %entry], [%next, %latch]
        call void asm sideeffect "{{ .reg .b32 kept; mov.b32 kept, $0;", "r"(i32 %i)
        %again = icmp slt i32 %i, {bound}
        br i1 %again, label %latch, label %done
      latch:
        %next = add i32 %i, 1
        store volatile i32 %next, ptr %p
        br label %loop
      done:
        %last = call i32 asm sideeffect "mov.b32 $0, kept; }}", "=r"()
        store i32 %last, ptr %p
        ret void
    }}"""
    ptx = ptxc(source)
    assemble(ptx)
    assert outcome(ptx, words(0), words(3)) == words(3)


def test_assembly_may_end_a_loop_whose_counter_misses_its_bound(ptxc):
    source = """define ptx_kernel void @k(ptr addrspace(1) %p, i32 %n) {
      entry:
        br label %loop
      loop:
        %i = phi i32 [0, %entry], [%next, %loop]
        %j = phi i32 [0, %entry], [%k, %loop]
        store volatile i32 %j, ptr addrspace(1) %p
        call void asm sideeffect "{ .reg .pred p; setp.eq.s32 p, $0, 9; @p exit; }", "r"(i32 %j)
        %k = add i32 %j, 1
        %next = add nsw i32 %i, 3
        %again = icmp ne i32 %next, %n
        br i1 %again, label %loop, label %done
      done:
        ret void
    }"""
    assert outcome(ptxc(source), words(0), words(10)) == words(9)


def test_a_check_stays_where_the_way_of_its_index_wraps(ptxc):
    """65536 steps of 65537 seem to go no further than 65536 steps of one."""
    body = """entry:; br label %loop
        loop:; %i = phi i32 [0, %entry], [%next, %latch]; %index = mul i32 %i, 65537
        %is.inside = icmp ult i32 %index, %length; br i1 %is.inside, label %latch, label %outside
        latch:; store volatile i32 %i, ptr addrspace(1) %p; %next = add i32 %i, 1
        %again = icmp ne i32 %next, 65537; br i1 %again, label %loop, label %done
        outside:; call void @llvm.nvvm.exit(); unreachable
        done:; ret void"""
    assert result_of(ptxc, "i32 %length", body, [0], 200000) == 3


def test_an_address_follows_only_one_of_its_own_type(ptxc):
    """An integer, and offsets from the null pointers of two spaces, are all the same sum."""
    body = """entry:; %base = ptrtoint ptr addrspace(1) %p to i64; %width = zext i32 %w to i64
        %end = zext i32 %n to i64; br label %loop
        loop:; %i = phi i64 [0, %entry], [%next, %latch]; %row = mul i64 %i, %width
        %sum = add i64 %row, %base; %at = inttoptr i64 %sum to ptr addrspace(1)
        %v = load volatile i32, ptr addrspace(1) %at; %is.zero = icmp eq i32 %v, 0
        br i1 %is.zero, label %never, label %latch
        never:; %generic = getelementptr i8, ptr null, i64 %sum; store volatile i32 1, ptr %generic
        %global = getelementptr i8, ptr addrspace(1) null, i64 %sum
        store volatile i32 2, ptr addrspace(1) %global; br label %latch
        latch:; %next = add i64 %i, 1; %again = icmp ne i64 %next, %end
        br i1 %again, label %loop, label %done
        done:; store i32 %v, ptr addrspace(1) %p; ret void"""
    assert result_of(ptxc, "i32 %w, i32 %n", body, [1, 20, 300], 4, 3) == 300


def test_a_test_on_floats_stays_in_each_copy(ptxc, also_as_machine_code):
    """25 * 0.04f is just below one, and rounds to it unless the subtraction is fused."""
    body = """entry:; br label %loop
        loop:; %i = phi i32 [0, %entry], [%next, %loop]; %next = add i32 %i, 1
        store volatile i32 %next, ptr addrspace(1) %p; %f = sitofp i32 %next to float
        %product = fmul contract float %f, 0x3FA47AE140000000
        %rest = fsub contract float %product, 1.0; %again = fcmp olt float %rest, 0.0
        br i1 %again, label %loop, label %done, !llvm.loop !0
        done:; ret void"""
    assert result_of(ptxc, "i32 %unused", body, [0], 0) in (25, 26)


def test_a_test_on_frozen_poison_stays_in_each_copy(ptxc):
    """From the eighth turn on the shift may give anything, but the ninth is the last."""
    body = """entry:; br label %loop
        loop:; %i = phi i32 [0, %entry], [%next, %loop]; %next = add i32 %i, 1
        store volatile i32 %next, ptr addrspace(1) %p; %wide = zext i32 %next to i64
        %eights = lshr i64 %wide, 3; %amount = shl i64 %eights, 32; %bit = shl i64 1, %amount
        %frozen = freeze i64 %bit; %is.zero = icmp eq i64 %frozen, 0
        %is.last = icmp uge i32 %next, 9; %leaves = or i1 %is.zero, %is.last
        br i1 %leaves, label %done, label %loop, !llvm.loop !0
        done:; ret void"""
    assert result_of(ptxc, "i32 %unused", body, [0], 0) in (8, 9)
