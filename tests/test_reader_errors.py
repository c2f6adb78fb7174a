"""Each fault in textual IR gets a message that names it, on the right line."""

import pytest

DEEP = 300

# Each is the third line of a module, in a body.
IN_A_BODY = {
    "%z = add i32 %nope, 1": "%nope is not defined",
    "br label %gone rest:": "%gone is not defined",
    "%z = add i32 %x, 1": "%x has type float, not i32",
    "%a = add i32 %b, 1 %b = fneg float %x": "%b has type float, not i32",
    "%x = fneg float %x": "%x is defined twice",
    "br label %a a: br label %a a:": "%a is defined twice",
    "br label %x": "%x is a value, not a label",
    "%2 = fneg float %x %1 = fneg float %x fneg float %x": "has no name, so it is %2",
    "%a = add i32 %b, 1 %b = add i32 %i, 1": "%b is used here, but is not defined first",
    "br i1 1, label %a, label %b a: %y = fneg float %x br label %b b: fneg float %y": "%y is used",
    "%z = store i32 0, ptr %p": "no result to name",
    "%z = faddd float %x, %x": "expected an instruction, found 'faddd'",
    "call void @g() stor i32 0, ptr %p": "expected an instruction, found 'stor'",
    "fneg float %x next:": "does not end in a terminator",
    "fadd float %x %x": "expected ',', found '%x'",
    "fadd float %x, ,": "expected a value",
    "fadd flaot %x, %x": "expected a type, found 'flaot'",
    "fadd i32 %i, %i": r"'fadd' cannot take \(i32, i32\) and give i32",
    "ret void dead: fadd i32 %i, %i": "'fadd' cannot take",
    "ret void dead: br i32 %i, label %dead, label %a a:": "'branch' cannot take",
    "ret void dead: ret i32 %i a:": "must return void",
    "ret void dead: switch i32 %i, label %a [i8 0, label %a] a:": "differs in type",
    "ret void dead: phi i32 [0, %0]": "names a block that does not branch to its own",
    "fneg float 0x1.8": "not a number of type float",
    "fneg float 0x1.gp0": "not a number of type float",
    "fneg float 0x47F0000000000000": "not a number of type float",
    "fneg float 0x3690000000000000": "not a number of type float",
    "fneg half f0x12345": "not a number of type half",
    "fneg float -infinity": "not a number of type float",
    "fneg float +nan": "not a number of type float",
    "fneg float +nan(1)": "expected a NaN's payload",
    "fneg float +nan(0x1, 2)": r"expected '\)'",
    "fneg float +nan(0x400000)": "at most 22 bits",
    "fneg float +snan(0x0)": "cannot be zero",
    "atomicrmw elementwise add ptr %p, i32 %i monotonic": "needs a vector, not i32",
    "atomicrmw elementwise fadd ptr %p, <4 x i32> %v monotonic": "'atomic.fadd' cannot take",
    "load atomic elementwise <8 x i1>, ptr %p monotonic, align 1": "'load' cannot take",
    "zext i32 %i to i8": "'zext' cannot take",
    "trunc i32 %i to i32": "'trunc' cannot take",
    "sext i32 %i to <2 x i64>": "'sext' cannot take",
    "add float %x, %x": "'add' cannot take",
    "icmp eq float %x, %x": "'icmp' cannot take",
    "fcmp oeq i32 %i, %i": "'fcmp' cannot take",
    "select i1 true, i32 %i, float %x": "'select' cannot take",
    "store i32 0, i32 %i, align 4": "'store' cannot take",
    "br i32 %i, label %a, label %a a:": "'branch' cannot take",
    "zext i32 %i too i64": "expected 'to', found 'too'",
    "tail cal void @g()": "expected 'call', found 'cal'",
    "fneg double 0x3FF000000000000G": "is not a number of type double",
    "bitcast ptr %p to i64": "'bitcast' cannot take",
    "select i32 %i, i32 0, i32 0": "'select' cannot take",
    "load i32, i32 %i": "'load' cannot take",
    "load atomic i24, ptr %p acquire, align 4": "'load' cannot take",
    "shufflevector <4 x i32> %v, <4 x i32> %v, <1 x i32> <i32 8>": "'shufflevector' cannot",
    "shufflevector <4 x i32> %v, <4 x i32> %v, <4 x i32> %v": "'shufflevector' cannot",
    "ret i32 0 rest:": "must return void, not i32",
    "icmp oeq i32 0, 0": "a predicate of icmp",
    "fcmp slt float %x, %x": "a predicate of fcmp",
    "phi i32 [ 0, %0 ]": "entry block cannot have a phi",
    "br label %0 rest:": "entry block cannot be the target",
    "br label %a a: fneg float %x phi i32 [ 0, %0 ]": "phi must come before",
    "br label %a a: phi i32 [ 0, %a ]": "does not branch to its own",
    "br i1 1, label %a, label %a a: phi i32 [ 0, %0 ]": "fewer values than the 2 edges",
    "br i1 1, label %a, label %a a: phi i32 [ 0, %0 ], [ 1, %0 ]": "two different values",
    "br i1 1, label %a, label %b a: br label %b b: phi i8 [ 0, %a ], [ 0, %a ]": "no value for one",
    "switch i32 %i, label %a [ i32 1, label %a i32 1, label %a ] a:": "two cases",
    "switch i32 %i, label %a [ i32 undef, label %a ] a:": "must be an integer constant",
    "switch i32 %i, label %a [ i8 1, label %a ] a:": "differs in type",
    "br i1 1, %a, %a a:": "expected 'label'",
    "br label 3": "the name of a block",
    "getelementptr i8, i32 %i": "needs a pointer, not i32",
    "getelementptr i8, ptr %p, float %x": "index must be an integer",
    "getelementptr i8, ptr %p, i32 0, i32 0": "cannot index into i8",
    "getelementptr {i8}, ptr %p, i32 0, i32 %i": "constant that names a member",
    "getelementptr i8, <2 x ptr> undef, <4 x i32> %v": "differ in length",
    "extractelement i32 %i, i32 0": "expected a vector, found i32",
    "extractvalue {i8} undef, 1": "has no member 1",
    "alloca void": "has no size",
    "alloca i8, float %x": "count of an alloca",
    "alloca [2000000000 x i8]": "limit",
    "load i32, ptr %p, align 3": "power of two",
    "load i32, ptr %p, align 8589934592": "limit",
    "load i32, ptr %p, 4": "'align' or metadata",
    "load void, ptr %p": "no value has the type void",
    "load x86_fp80, ptr %p": "only another machine has",
    "load i32 (), ptr %p": "function type cannot stand here",
    "load atomic i32, ptr %p release, align 4": "a load cannot have this ordering",
    "load atomic i32, ptr %p, align 4": "expected an ordering",
    "fence monotonic": "a fence cannot have this ordering",
    'fence syncscope("warp") acquire': 'unknown syncscope "warp"',
    "atomicrmw mul ptr %p, i32 1 monotonic": "an operation of atomicrmw",
    "store i32 0, ptr %p, !llvm.loop !9": "!9 is not defined",
    "store i32 0, ptr %p, !tbaa 9": "expected metadata",
    "call void @missing()": "@missing is not declared",
    "store ptr @llvm.trap, ptr %p": "@llvm.trap has no address",
    "call void (i32) @g()": "has 0 arguments, but its type has 1",
    "call void @g(metadata !{})": "only an intrinsic can take metadata",
    "musttail call void (...) @g(...)": "cannot pass variable arguments on",
    "call void @g(i32 byval(i32) 0)": "byval needs a pointer",
    "call void @g(ptr byval([2000000 x i8]) %p)": "limit",
    "invoke void @g() to label %a label %a a:": "expected 'unwind'",
    "call void @llvm.no.such()": "unknown intrinsic @llvm.no.such",
    "call i32 @llvm.smax.i32(i32 0)": r"@llvm.smax.i32 cannot be called as i32 \(i32\)",
    "call i64 @llvm.nvvm.read.ptx.sreg.tid.x()": r"tid.x cannot be called as i64 \(\)",
    "call <2 x i32> @llvm.vector.extract(<4 x i32> %v, i64 3)": "cannot be called as",
    "call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 25)": "multiple of 8 from 24 to 256",
    "call void @llvm.nvvm.cp.async.wait.group(i32 %i)": "argument 1 of .* must be a constant",
    "call void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.cta(ptr %p, i32 1)": "out of range",
    'call half @llvm.experimental.constrained.fptrunc(float %x, metadata !"round.upward")': (
        "rounding mode 'round.upward'"
    ),
    'call i32 asm "", "=Y"()': "no inline-assembly constraint '=Y'",
    'call void asm "", "0"(i32 0)': "tied to no output",
    'call i32 asm "", "r,=r"(i32 0)': "follows an input",
    'call void asm "", "=r"()': "for 1 results and 0 arguments",
    'call void asm "", "r"({i8} undef)': "no constraint takes",
    'call void asm "$1", "r"(i32 0)': r"uses \$1 but has 1",
    'call void asm "$x", ""()': "names no operand",
    "fneg float % x": "a name must follow '%'",
    "fneg float %1234567890": "limit",
    "fneg float ?": r"character '\?'",
    "\x1b[1mfneg float %x": "colour code",
    "bitextract i64, b32 %i, i32 0": "i32 has no field of type i64",
    "bitinsert b32 %i, i8 0, i64 0": "offset of the field must have type i32",
    "fneg\u00a0float %x": "no-break space",
    "fneg float %x \u00e9": "beyond ASCII",
    "fneg float \x01": "byte 0x01",
}

# Each is the second line of a module.
AT_TOP_LEVEL = {
    "int main() {}": "expected LLVM IR",
    "/* never": "comment is never closed",
    '@s = constant [1 x i8] c"a': "string is never closed",
    "@s = constant [1 x i8] [i8 0": r"'\[' is never closed",
    "define void @f() { ret void": "body of this function is never closed",
    "define void @f()": "expected the function's body",
    "define void": "expected the function's name",
    "attributes #0 =": "ends too soon",
    "attributes 0 = {}": "number of a group",
    'target machine = "a"': "'triple' or 'datalayout'",
    'target datalayout = "E"': "malformed, or is big-endian",
    'target datalayout = "e-p:32:32" target triple = "i386"': "for 'i386', whose pointers have 32",
    "%t = type { %t }": "%t holds itself",
    "%t = type { %u }": "%u is not defined",
    "%t = type i8 %t = type i8": "%t is defined twice",
    "%t = type i8 i8": "the end of the type",
    "%t = i8": "expected 'type'",
    "%t = type { void }": "cannot hold this type",
    "%t = type <0 x i8>": "a vector must have",
    "%t = type <vscale x 2 x i8>": "no scalable vectors",
    "%t = type <100000 x i8>": "limit",
    "%t = type [-1 x i8]": "not negative",
    "%t = type [10000000000000000000 x i8]": "limit",
    "%t = type i0": "at least one bit",
    "%t = type i9000": "limit",
    "%t = type ptr addrspace(500)": "limit",
    f"%t = type {'{' * DEEP}{'}' * DEEP}": "limit",
    f"@a = global i8 {'add (i8 1, i8 ' * DEEP}0{')' * DEEP}": "limit",
    "%t = type opaque @a = global %t undef": "must have a size",
    "@a = global i8 0 @a = global i8 0": "@a is declared or defined twice",
    '@"a\\00" = global i8 0': "zero byte",
    "@a = variable i8 0": "'global', 'constant' or 'alias'",
    "@a = global i8 0, 4": "a property",
    "@a = ifunc void (), ptr @a": "no form for 'ifunc'",
    "@a = global float 1": "'1' cannot start a constant of type float",
    "@a = global float 0x3FB999999999999A": "not a number of type float",
    "declare void @d() denormal_fpenv(flush)": "expected ieee, preservesign",
    "@a = global double 1.0e": "not a number of type double",
    "@a = global [2 x i8] [i8 0]": "must have 2 members",
    "@a = global [1 x i8] [i16 0]": "must have type i8, not i16",
    '@a = global [1 x i8] c"ab"': "string has 2 bytes",
    "@a = global <2 x i8> splat (i16 0)": "not the element",
    "@a = global i8 trunc (i32 0 to i16)": "has type i16, not i8",
    "@a = global ptr addrspace(1) @a": r"@a has type ptr, not ptr addrspace\(1\)",
    "@a = global i64 mul (i64 ptrtoint (ptr @a to i64), i64 3)": "only numbers, and addresses",
    "@a = global {i8, [300000000 x i8]} {i8 1, [300000000 x i8] undef}": "limit",
    "@a = alias i8, ptr @b @b = alias i8, ptr @a": "stands for itself",
    "@a = alias i8, ptr null": "a symbol plus a constant",
    "@llvm.global_ctors = appending global [1 x i8] [i8 1]": "a priority and a function",
    "define void @llvm.f() { ret void }": "cannot be defined",
    "declare label @f()": "void or have a size",
    "declare void @f(token)": "only an intrinsic",
    "declare void @f() 3": "a function's attribute",
    'declare void @f() "nvvm.maxntid"="1,2,3,4"': "up to three numbers",
    'declare void @f() "nvvm.maxnreg"="many"': "one number",
    "!0 = !{} !0 = !{}": "!0 is defined twice",
    '!nvvm.annotations = !{!{ptr @k, !"kernel", i32 1}}': "@k is not declared",
}


def short(text: str) -> str:
    return text[:60]


@pytest.mark.parametrize("line", IN_A_BODY, ids=short)
def test_in_a_body(ptxc, line):
    source = (
        "declare void @g() declare void @llvm.trap()\n"
        f"define void @f(ptr %p, i32 %i, float %x, <4 x i32> %v) {{\n{line}\nret void\n}}\n"
    )
    ptxc.error(source, at="3", says=IN_A_BODY[line])


@pytest.mark.parametrize("line", AT_TOP_LEVEL, ids=short)
def test_at_top_level(ptxc, line):
    ptxc.error(f"; first\n{line}", at="2", says=AT_TOP_LEVEL[line])


def test_only_check_reads_unused_metadata(ptxc):
    source = "define void @f() { ret void }\n!0 = !{!1}"
    assert ".func" in ptxc(source)
    done = ptxc.run("in.ll", "--check")
    assert done.returncode == 1 and "in.ll:2:8: error: !1 is not defined" in done.stderr


def test_triple_of_another_target(ptxc):
    done = ptxc.run(ptxc.write("in.ll", ""), "-mtriple=x86_64-linux")
    assert done.returncode == 2 and "x86_64-linux" in done.stderr
