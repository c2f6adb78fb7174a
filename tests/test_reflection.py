"""Reflection is answered at every level of optimisation. See also tests/passes/reflect."""

from kernels import OPAQUE, define


def module(body: str, attributes: str = "") -> str:
    return (
        '@q = private constant [12 x i8] c"__CUDA_ARCH\\00"\n'
        f"declare i32 @__nvvm_reflect(ptr)\n{OPAQUE}"
        + define(f"i32 @f(ptr %p) {attributes}", body.replace("ASK", "call i32 @__nvvm_reflect"))
    )


THROUGH_ALLOCAS = """%name = alloca ptr; %arch = alloca i32; store ptr @q, ptr %name;
    %s = load ptr, ptr %name; %r = ASK(ptr %s); store i32 %r, ptr %arch;
    %a = load i32, ptr %arch; %c = icmp uge i32 %a, 900; br i1 %c, label %new, label %old;
    new:; call void @opaque(ptr %p); br label %old; old:; ret i32 %a"""


def test_a_dead_branch_goes_at_O0(ptxc):
    assert "opaque" not in ptxc(module(THROUGH_ALLOCAS), "-O0", "--arch", "sm_80")
    assert "opaque" in ptxc(module(THROUGH_ALLOCAS), "-O0", "--arch", "sm_90")


def test_an_optnone_function_keeps_its_allocas_at_O0(ptxc):
    source = module(THROUGH_ALLOCAS, "noinline optnone")
    text = ptxc(source, "-O0", "--arch", "sm_80", "--stop-after", "stack")
    assert (text.count("= alloca"), text.count("store "), text.count("call ")) == (2, 2, 0)
    assert "store i32 800" in text


def test_the_question_must_be_constant(ptxc):
    ptxc.error(module("%r = ASK(ptr %p); ret i32 %r"), at="5", says="must be a constant string")
