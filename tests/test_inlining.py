"""Which calls are inlined, and that inlining changes no result. See also tests/passes/inline."""

import re

import pytest
from kernels import FLUSHING, accesses, after, define, outcome, words

CALLER = define("i32 @caller(i32 %x)", "%r = call i32 @callee(i32 %x); ret i32 %r")


def callee(head: str, size: int = 1) -> str:
    steps = "; ".join(f"%x{i + 1} = mul i32 %x{i}, %x{i}" for i in range(size))
    return define(head.format("i32 @callee(i32 %x0)"), f"{steps}; ret i32 %x{size}")


@pytest.mark.parametrize(
    ("head", "size", "is_inlined"),
    [
        ("{}", 1, True),
        ("{} noinline", 1, False),
        ("{} noinline optnone", 1, False),
        ("weak {}", 1, False),
        ("linkonce {}", 1, False),
        ("linkonce_odr {}", 1, True),
        ('{} "denormal-fp-math-f32"="preserve-sign,preserve-sign"', 1, False),
        ("{}", 3000, False),
        ("{} alwaysinline", 3000, True),
        ("internal {}", 3000, True),
    ],
)
def test_decision(ptxc, head, size, is_inlined):
    assert ("call.uni" not in ptxc(CALLER + callee(head, size))) == is_inlined


def test_private_function_that_is_inlined_everywhere_is_left_out(ptxc):
    assert "callee" not in ptxc(CALLER + callee("internal {}"))


@pytest.mark.parametrize("options", [(), ("--ftz=true",), ("-j", "2")])
def test_inlined_function_is_compiled_as_it_would_be_alone(ptxc, options):
    steps = "; ".join(
        f"%y{i} = mul i32 %x{i}, {2**i}; %x{i + 1} = sub i32 %y{i}, {i}" for i in range(30)
    )
    body = f"""%a = alloca i32; store i32 %x, ptr %a; %x0 = load i32, ptr %a; {steps};
        %f = sitofp i32 %x30 to float; %g = fmul float %f, %f; %r = fptosi float %g to i32"""
    callee = define("i32 @callee(i32 %x)", f"{body}; ret i32 %r")
    ptx = ptxc(callee + CALLER, *options)
    assert "call.uni" not in ptx
    assert ptx.startswith(ptxc(callee, *options))


def test_load_through_a_choice_of_fields_in_a_callee(ptxc):
    body = """%a = alloca [2 x i32]; %b = getelementptr i32, ptr %a, i32 1;
        store i32 %x, ptr %a; store i32 7, ptr %b; %r = call i32 @pick(ptr %a, ptr %b, i32 %x);
        ret i32 %r"""
    source = define("i32 @f(i32 %x)", body)
    body = """%c = icmp eq i32 %x, 0; %q = select i1 %c, ptr %b, ptr null;
        %r = load i32, ptr %q; ret i32 %r"""
    source += define("internal i32 @pick(ptr %a, ptr %b, i32 %x)", body)
    assert "alloca" not in after(ptxc, "promote", source)


def test_recursion_and_doubling_end(ptxc):
    source = define("i32 @f0(i32 %x)", "%r = call i32 @f0(i32 %x); ret i32 %r")
    for level in range(1, 40):
        call = f"call i32 @f{level - 1}"
        head = f"internal i32 @f{level}(i32 %x) alwaysinline"
        source += define(head, f"%y = {call}(i32 %x); %r = {call}(i32 %y); ret i32 %r")
    assert "call.uni" in ptxc(source + CALLER.replace("callee", "f39"))


def test_callee_keeps_its_subnormals(ptxc):
    flush = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'
    source = define("internal float @square(float %x)", "%r = fmul float %x, %x; ret float %r")
    body = "%s = call float @square(float %x); %r = fadd float %s, %x; ret float %r"
    ptx = ptxc(source + define(f"float @f(float %x) {flush}", body))
    assert "mul.rn.f32" in ptx
    assert "add.rn.ftz.f32" in ptx


def test_by_value_argument_is_copied(ptxc):
    body = "store i32 1, ptr %p; ret void"
    source = define("internal void @spoil(ptr byval(i32) %p)", body)
    source += define("void @f(ptr %p)", "call void @spoil(ptr byval(i32) %p); ret void")
    assert accesses(ptxc(source)) == []


def test_report_for_a_handler_that_ignores_it_is_not_built(ptxc):
    head = "internal void @{}(ptr %report) noinline noreturn"
    source = define(head.format("stop"), "call void @llvm.trap(); unreachable")
    source += define(head.format("panic"), "call void @stop(ptr %report); unreachable")
    body = "%a = alloca i32; store i32 %x, ptr %a; call void @panic(ptr %a); unreachable"
    ptx = ptxc(source + define("void @f(i32 %x)", body))
    assert ".local" not in ptx
    assert ptx.count("call.uni") == 2


@pytest.mark.parametrize(("linkage", "passed"), [("", "undef"), ("linkonce_odr", "%")])
def test_arguments_are_kept_for_another_copy_of_a_handler(ptxc, linkage, passed):
    head = f"{linkage} void @stop(ptr %report) noinline noreturn"
    source = define(head, "call void @llvm.trap(); unreachable")
    source += define("void @f(ptr %p)", "call void @stop(ptr %p); unreachable")
    assert f"call void @stop(ptr {passed}" in after(ptxc, "inline", source)


@pytest.mark.parametrize(
    ("linkage", "is_read"), [("linkonce", True), ("weak", True), ("linkonce_odr", False)]
)
def test_constant_that_the_linker_may_replace_is_read(ptxc, linkage, is_read):
    source = f"@c = {linkage} addrspace(1) constant i32 5\n"
    body = "%r = load i32, ptr addrspace(1) @c; ret i32 %r"
    source += define("internal i32 @callee(i32 %x)", body)
    assert ("ld.global" in ptxc(source + CALLER)) == is_read


@pytest.mark.parametrize(
    ("call", "copies"),
    [
        ('call void asm sideeffect "bra SKIP\\3B\\0ASKIP:", ""()', 1),
        ('call void asm sideeffect "// SKIP", ""() noduplicate', 1),
        ('call void asm sideeffect "{ bra SKIP\\3B\\0ASKIP: }", ""()', 2),
        ('call void asm sideeffect "bra SKIP${:uid}\\3B\\0ASKIP${:uid}:", ""()', 2),
        ('call void asm sideeffect "// SKIP shared::cta", ""()', 2),
    ],
)
def test_what_may_stand_only_once_is_not_inlined(ptxc, call, copies):
    source = define("internal void @g()", f"{call}; ret void")
    source += define("ptx_kernel void @k()", "call void @g(); call void @g(); ret void")
    assert len(re.findall(r"(?:bra|//) SKIP", ptxc(source))) == copies


@pytest.mark.parametrize(
    ("caller", "callee", "division"),
    [('"unsafe-fp-math"="true"', "", "div.rn.f32"), ("", '"unsafe-fp-math"="true"', "div.approx")],
)
def test_unsafe_math_stays_with_its_own_function_when_inlined(ptxc, caller, callee, division):
    ptx = ptxc(f"""
        define internal float @ratio(float %a, float %b) {callee} {{
          %r = fdiv float %a, %b
          ret float %r
        }}
        define float @f(float %a, float %b) {caller} {{
          %r = call float @ratio(float %a, float %b)
          ret float %r
        }}""")
    assert "call" not in ptx
    assert division in ptx


@pytest.mark.parametrize(
    ("type_", "expression"),
    [
        ("bfloat", "@llvm.powi.bf16.i32(bfloat %x, i32 1)"),
        ("float", "@llvm.powi.f32.i32(float %x, i32 1)"),
        ("float", "@llvm.canonicalize.f32(float %x)"),
        ("float", "@llvm.maximum.f32(float %x, float 0.0)"),
    ],
)
def test_expansions_keep_the_subnormals_of_an_inlined_function(ptxc, type_, expression):
    ptx = ptxc(f"""
        define internal void @exact(ptr %p) {{
          %x = load {type_}, ptr %p
          %r = call {type_} {expression}
          store {type_} %r, ptr %p
          ret void
        }}
        define ptx_kernel void @k(ptr %p) {FLUSHING} {{
          call void @exact(ptr %p)
          ret void
        }}""")
    assert outcome(ptx, words(2)) == words(2)


def test_a_comparison_keeps_the_subnormals_of_an_inlined_function(ptxc):
    body = """%x = load float, ptr %p; %c = fcmp ogt float %x, 0.0; %r = zext i1 %c to i32;
        store i32 %r, ptr %p; ret void"""
    source = define("internal void @exact(ptr %p)", body)
    source += define(f"ptx_kernel void @k(ptr %p) {FLUSHING}", "call void @exact(ptr %p); ret void")
    assert outcome(ptxc(source), words(2)) == words(1)


def test_an_atomic_loop_keeps_the_subnormals_of_an_inlined_function(ptxc):
    ptx = ptxc(f"""
        define internal void @exact(ptr %p) {{
          %old = atomicrmw fmax ptr %p, float -1.0 monotonic
          ret void
        }}
        define ptx_kernel void @k(ptr %p) {FLUSHING} {{
          call void @exact(ptr %p)
          ret void
        }}""")
    assert outcome(ptx, words(2)) == words(2)


def test_a_cycle_through_a_table_of_virtual_functions_is_no_recursion(ptxc):
    source = "@table = constant [2 x ptr] [ptr @outer, ptr @inner]\n"
    source += define("i32 @inner(ptr %p)", "store ptr @table, ptr %p; ret i32 5")
    source += define("i32 @outer(ptr %p)", "%r = call i32 @inner(ptr %p); ret i32 %r")
    body = "%a = alloca ptr; %r = call i32 @outer(ptr %a); store i32 %r, ptr %p; ret void"
    ptx = ptxc(source + define("ptx_kernel void @k(ptr %p)", body))
    assert "call" not in ptx
    assert outcome(ptx, words(0)) == words(5)


@pytest.mark.parametrize(("target", "all_are_inlined"), [("%unknown", False), ("@known", True)])
def test_a_function_takes_in_a_bounded_number_of_indirect_calls(ptxc, target, all_are_inlined):
    steps = "; ".join(f"%x{i + 1} = mul i32 %x{i}, %x{i}" for i in range(100))
    source = "declare void @known(i32)\n"
    source += define("void @callee(ptr %f, i32 %x0)", f"{steps}; call void %f(i32 %x100); ret void")
    calls = "; ".join([f"call void @callee(ptr {target}, i32 %x)"] * 100)
    ptx = ptxc(source + define("void @caller(ptr %unknown, i32 %x)", f"{calls}; ret void"))
    assert ptx.count("call.uni callee") == (0 if all_are_inlined else 100 - 64)


def test_mutual_recursion_keeps_its_result(ptxc):
    source = ""
    for name, other, step in ("ping", "pong", 1), ("pong", "pang", 10), ("pang", "ping", 100):
        body = f"""%is = icmp eq i32 %n, 0; br i1 %is, label %end, label %on; end:; ret i32 0;
            on:; %m = sub i32 %n, 1; %r = call i32 @{other}(i32 %m); %s = add i32 %r, {step};
            ret i32 %s"""
        source += define(f"internal i32 @{name}(i32 %n)", body)
    body = "%r = call i32 @pong(i32 %n); store i32 %r, ptr %p; ret void"
    ptx = ptxc(source + define("ptx_kernel void @k(ptr %p, i32 %n)", body))
    assert ptx.count("call.uni") <= 3
    assert outcome(ptx, words(0), words(7)) == words(232)


def test_a_large_noinline_function_takes_in_its_own_callees(ptxc):
    """They are simplified only once it is known to be needed."""
    calls = "; ".join(f"%x{i + 1} = call i32 @step(i32 %x{i})" for i in range(600))
    source = define("internal i32 @step(i32 %x)", "%r = add i32 %x, 3; ret i32 %r")
    source += define("internal i32 @large(i32 %x0) noinline", f"{calls}; ret i32 %x600")
    body = "%r = call i32 @large(i32 %n); store i32 %r, ptr %p; ret void"
    ptx = ptxc(source + define("ptx_kernel void @k(ptr %p, i32 %n)", body))
    assert "step" not in ptx
    assert outcome(ptx, words(0), words(7)) == words(1807)
