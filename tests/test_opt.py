"""What each pass of the optimiser does to a small example, and what it must leave alone."""

import re

import pytest
from execution import machine

TID = "call i32 @llvm.nvvm.read.ptx.sreg.tid.x()"
OPAQUE = "declare void @opaque(ptr)\n"


def define(head: str, body: str) -> str:
    """The body's statements are parted by semicolons."""
    return f"define {head} {{\n" + "\n".join(line.strip() for line in body.split(";")) + "\n}\n"


def after(ptxc, name: str, source: str, *options) -> str:
    return ptxc(source, "--emit", "ir", "--stop-after", name, *options)


def accesses(ptx: str) -> list[str]:
    """The mnemonics that touch memory other than parameters, without their element types."""
    found = re.findall(r"^\t((?:ld|st|atom|red)\.\S+)", ptx, re.MULTILINE)
    return [mnemonic.rpartition(".")[0] for mnemonic in found if ".param" not in mnemonic]


class TestReflection:
    def module(self, question: str, body: str, callee: str = "__nvvm_reflect") -> str:
        size = len(question) + 1
        return (
            f'@q = private constant [{size} x i8] c"{question}\\00"\n'
            f"declare i32 @{callee}(ptr)\n{OPAQUE}"
            + define("i32 @f(ptr %p)", body.replace("ASK", f"call i32 @{callee}"))
        )

    @pytest.mark.parametrize(
        "callee", ["__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"]
    )
    @pytest.mark.parametrize(
        ("question", "answer"),
        [("__CUDA_ARCH", 860), ("__CUDA_FTZ", 0), ("__CUDA_PREC_DIV", 1), ("other", 0)],
    )
    def test_answers(self, ptxc, callee, question, answer):
        source = self.module(question, "%r = ASK(ptr @q); ret i32 %r", callee)
        assert f"ret i32 {answer}\n" in after(ptxc, "reflect", source, "--arch", "sm_86")

    def test_dead_branch_goes_at_O0_through_allocas(self, ptxc):
        body = """%name = alloca ptr; %arch = alloca i32; store ptr @q, ptr %name;
            %s = load ptr, ptr %name; %r = ASK(ptr %s); store i32 %r, ptr %arch;
            %a = load i32, ptr %arch; %c = icmp uge i32 %a, 900; br i1 %c, label %new, label %old;
            new:; call void @opaque(ptr %p); br label %old; old:; ret i32 %a"""
        source = self.module("__CUDA_ARCH", body)
        assert "opaque" not in ptxc(source, "-O0", "--arch", "sm_80")
        assert "opaque" in ptxc(source, "-O0", "--arch", "sm_90")

    def test_question_must_be_constant(self, ptxc):
        source = self.module("__CUDA_ARCH", "%r = ASK(ptr %p); ret i32 %r")
        ptxc.error(source, at="5", says="must be a constant string")


class TestInlining:
    CALLER = define("i32 @caller(i32 %x)", "%r = call i32 @callee(i32 %x); ret i32 %r")

    def callee(self, head: str, size: int = 1) -> str:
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
    def test_decision(self, ptxc, head, size, is_inlined):
        assert ("call.uni" not in ptxc(self.CALLER + self.callee(head, size))) == is_inlined

    def test_private_function_that_is_inlined_everywhere_is_left_out(self, ptxc):
        assert "callee" not in ptxc(self.CALLER + self.callee("internal {}"))

    @pytest.mark.parametrize("options", [(), ("--ftz=true",), ("-j", "2")])
    def test_inlined_function_is_compiled_as_it_would_be_alone(self, ptxc, options):
        steps = "; ".join(
            f"%y{i} = mul i32 %x{i}, {2**i}; %x{i + 1} = sub i32 %y{i}, {i}" for i in range(30)
        )
        body = f"""%a = alloca i32; store i32 %x, ptr %a; %x0 = load i32, ptr %a; {steps};
            %f = sitofp i32 %x30 to float; %g = fmul float %f, %f; %r = fptosi float %g to i32"""
        callee = define("i32 @callee(i32 %x)", f"{body}; ret i32 %r")
        ptx = ptxc(callee + self.CALLER, *options)
        assert "call.uni" not in ptx
        assert ptx.startswith(ptxc(callee, *options))

    def test_load_through_a_choice_of_fields_in_a_callee(self, ptxc):
        body = """%a = alloca [2 x i32]; %b = getelementptr i32, ptr %a, i32 1;
            store i32 %x, ptr %a; store i32 7, ptr %b; %r = call i32 @pick(ptr %a, ptr %b, i32 %x);
            ret i32 %r"""
        source = define("i32 @f(i32 %x)", body)
        body = """%c = icmp eq i32 %x, 0; %q = select i1 %c, ptr %b, ptr null;
            %r = load i32, ptr %q; ret i32 %r"""
        source += define("internal i32 @pick(ptr %a, ptr %b, i32 %x)", body)
        assert "alloca" not in after(ptxc, "promote", source)

    def test_recursion_and_doubling_end(self, ptxc):
        source = define("i32 @f0(i32 %x)", "%r = call i32 @f0(i32 %x); ret i32 %r")
        for level in range(1, 40):
            call = f"call i32 @f{level - 1}"
            head = f"internal i32 @f{level}(i32 %x) alwaysinline"
            source += define(head, f"%y = {call}(i32 %x); %r = {call}(i32 %y); ret i32 %r")
        assert "call.uni" in ptxc(source + self.CALLER.replace("callee", "f39"))

    def test_callee_keeps_its_subnormals(self, ptxc):
        flush = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'
        source = define("internal float @square(float %x)", "%r = fmul float %x, %x; ret float %r")
        body = "%s = call float @square(float %x); %r = fadd float %s, %x; ret float %r"
        ptx = ptxc(source + define(f"float @f(float %x) {flush}", body))
        assert "mul.rn.f32" in ptx
        assert "add.rn.ftz.f32" in ptx

    def test_by_value_argument_is_copied(self, ptxc):
        body = "store i32 1, ptr %p; ret void"
        source = define("internal void @spoil(ptr byval(i32) %p)", body)
        source += define("void @f(ptr %p)", "call void @spoil(ptr byval(i32) %p); ret void")
        assert accesses(ptxc(source)) == []

    def test_report_for_a_handler_that_ignores_it_is_not_built(self, ptxc):
        head = "internal void @{}(ptr %report) noinline noreturn"
        source = define(head.format("stop"), "call void @llvm.trap(); unreachable")
        source += define(head.format("panic"), "call void @stop(ptr %report); unreachable")
        body = "%a = alloca i32; store i32 %x, ptr %a; call void @panic(ptr %a); unreachable"
        ptx = ptxc(source + define("void @f(i32 %x)", body))
        assert ".local" not in ptx
        assert ptx.count("call.uni") == 2

    @pytest.mark.parametrize(("linkage", "passed"), [("", "undef"), ("linkonce_odr", "%")])
    def test_arguments_are_kept_for_another_copy_of_a_handler(self, ptxc, linkage, passed):
        head = f"{linkage} void @stop(ptr %report) noinline noreturn"
        source = define(head, "call void @llvm.trap(); unreachable")
        source += define("void @f(ptr %p)", "call void @stop(ptr %p); unreachable")
        assert f"call void @stop(ptr {passed}" in after(ptxc, "inline", source)

    @pytest.mark.parametrize(
        ("linkage", "is_read"), [("linkonce", True), ("weak", True), ("linkonce_odr", False)]
    )
    def test_constant_that_the_linker_may_replace_is_read(self, ptxc, linkage, is_read):
        source = f"@c = {linkage} addrspace(1) constant i32 5\n"
        body = "%r = load i32, ptr addrspace(1) @c; ret i32 %r"
        source += define("internal i32 @callee(i32 %x)", body)
        assert ("ld.global" in ptxc(source + self.CALLER)) == is_read


class TestPromotion:
    @pytest.mark.parametrize(
        "body",
        [
            "store i64 %x, ptr %a; %q = getelementptr i8, ptr %a, i64 3; %r = load i32, ptr %q",
            "store {i8, i32} {i8 1, i32 2}, ptr %a; %r = load i32, ptr %a",
            "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 16, i1 0); %r = load i32, ptr %a",
            "call void @llvm.memset.p0.i64(ptr %a, i8 7, i64 16, i1 0); %r = load i32, ptr %a",
            "%b = alloca ptr; store ptr %a, ptr %b; %c = load ptr, ptr %b; %r = load i32, ptr %c",
        ],
    )
    def test_promoted(self, ptxc, body):
        source = define("i32 @f(i64 %x, ptr %p)", f"%a = alloca [16 x i8]; {body}; ret i32 %r")
        assert "alloca" not in after(ptxc, "promote", source)

    @pytest.mark.parametrize(
        "body",
        [
            "%r = load volatile i32, ptr %a",
            "call void @opaque(ptr %a); %r = load i32, ptr %a",
            "%q = getelementptr i8, ptr %a, i64 %x; %r = load i32, ptr %q",
            "%q = getelementptr i8, ptr %a, i64 14; %r = load i32, ptr %q",
            "store ptr %a, ptr %p; %r = load i32, ptr %a",
        ],
    )
    def test_kept(self, ptxc, body):
        source = define("i32 @f(i64 %x, ptr %p)", f"%a = alloca [16 x i8]; {body}; ret i32 %r")
        assert "alloca" in after(ptxc, "promote", OPAQUE + source)

    def test_load_through_a_choice(self, ptxc):
        body = """%a = alloca i32; store i32 %x, ptr %a; %q = select i1 %c, ptr %a, ptr %p;
            %r = load i32, ptr %q; ret i32 %r"""
        text = after(ptxc, "promote", define("i32 @f(i32 %x, ptr %p, i1 %c)", body))
        assert "alloca" not in text
        assert text.index("br i1") < text.index("= load")

    def test_pointer_that_a_loop_only_passes_around(self, ptxc):
        body = """%n = alloca i32; %holder = alloca ptr; store i32 0, ptr %n;
            store ptr %n, ptr %holder; br label %loop; loop:; %p = load ptr, ptr %holder;
            %i = load i32, ptr %p; %j = add i32 %i, %x; store i32 %j, ptr %p;
            store ptr %p, ptr %holder; %c = icmp ult i32 %j, 99; br i1 %c, label %loop, label %end;
            end:; ret i32 %j"""
        text = after(ptxc, "promote", define("i32 @f(i32 %x)", body))
        assert "alloca" not in text
        assert text.count("phi") == 1


class TestSimplification:
    def simplified(self, ptxc, body: str, prelude: str = "") -> str:
        """An alloca marks the function as unoptimised."""
        body = f"%raw = alloca i32; store i32 0, ptr %raw; {body}"
        return after(ptxc, "simplify", prelude + define("i32 @f(i32 %x, i32 %y, ptr %p)", body))

    def test_short_branch_becomes_a_minimum(self, ptxc):
        body = """%c = icmp slt i32 %x, %y; br i1 %c, label %a, label %b; a:; br label %end;
            b:; br label %end; end:; %r = phi i32 [%x, %a], [%y, %b]; ret i32 %r"""
        text = self.simplified(ptxc, body)
        assert "llvm.smin" in text
        assert "br " not in text

    def test_status_code_is_threaded(self, ptxc):
        body = """%c = icmp eq i32 %x, 0; br i1 %c, label %a, label %b;
            a:; store i32 1, ptr %p; br label %join;
            b:; %v = load volatile i32, ptr %p; br label %join;
            join:; %status = phi i32 [1, %a], [0, %b]; %r = phi i32 [0, %a], [%v, %b];
            %ok = icmp eq i32 %status, 0; br i1 %ok, label %good, label %bad;
            good:; ret i32 %r; bad:; call void @llvm.trap(); unreachable"""
        text = self.simplified(ptxc, body)
        assert text.count("br i1") == 1
        assert "phi" not in text

    @pytest.mark.parametrize(("flag", "compares"), [("nsw", 1), ("", 2)])
    def test_counter_is_not_negative_unless_it_may_wrap(self, ptxc, flag, compares):
        body = f"""br label %loop; loop:; %i = phi i32 [0, %0], [%j, %loop];
            %negative = icmp slt i32 %i, 0; %k = select i1 %negative, i32 %y, i32 %i;
            store volatile i32 %k, ptr %p; %j = add {flag} i32 %i, 1; %c = icmp ne i32 %j, %x;
            br i1 %c, label %loop, label %end; end:; ret i32 %j"""
        assert self.simplified(ptxc, body).count("icmp") == compares

    @pytest.mark.parametrize(
        ("between", "loads"),
        [
            ("", 1),
            ("%q = getelementptr i8, ptr %p, i64 4; store i32 0, ptr %q;", 1),
            ("%q = getelementptr i8, ptr %p, i64 3; store i8 0, ptr %q;", 2),
            ("call void @llvm.nvvm.barrier0();", 2),
        ],
    )
    def test_second_load(self, ptxc, between, loads):
        body = f"%a = load i32, ptr %p; {between} %b = load i32, ptr %p; %r = add i32 %a, %b"
        prelude = "declare void @llvm.nvvm.barrier0()\n"
        assert self.simplified(ptxc, f"{body}; ret i32 %r", prelude).count("= load") == loads

    @pytest.mark.parametrize(
        ("kind", "is_known"),
        [("constant", True), ("global", False), ("externally_initialized constant", False)],
    )
    def test_load_of_a_constant(self, ptxc, kind, is_known):
        text = self.simplified(ptxc, "%r = load i32, ptr @g; ret i32 %r", f"@g = {kind} i32 42\n")
        assert ("ret i32 42" in text) == is_known


class TestAddresses:
    SHARED = "@s = addrspace(3) global [64 x i32] undef, align 16\n"
    IN_SHARED = "addrspacecast (ptr addrspace(3) @s to ptr)"

    def kernel(self, ptxc, parameters: str, body: str, *options) -> str:
        source = define(f"ptx_kernel void @k({parameters})", f"%t = {TID}; {body}; ret void")
        return ptxc(self.SHARED + OPAQUE + source, *options)

    def test_through_a_loop(self, ptxc):
        body = f"""br label %loop; loop:; %q = phi ptr [{self.IN_SHARED}, %0], [%next, %loop];
            %v = load i32, ptr %q; store i32 %v, ptr %p; %next = getelementptr i32, ptr %q, i32 1;
            %c = icmp ne i32 %v, 0; br i1 %c, label %loop, label %end; end:"""
        assert accesses(self.kernel(ptxc, "ptr %p", body)) == ["ld.shared", "st.global"]

    def test_two_spaces_stay_generic(self, ptxc):
        body = f"%q = select i1 %c, ptr %p, ptr {self.IN_SHARED}; store i32 0, ptr %q"
        assert accesses(self.kernel(ptxc, "ptr %p, i1 %c", body)) == ["st"]

    @pytest.mark.parametrize(
        ("whole", "store"), [("%s", "st.global"), ("{i32 0, [1 x i64] [i64 64]}", "st")]
    )
    def test_pointer_in_a_part_of_an_argument(self, ptxc, whole, store):
        body = f"""%n = extractvalue {{i32, [1 x i64]}} {whole}, 1, 0; %q = inttoptr i64 %n to ptr;
            store i32 0, ptr %q"""
        assert accesses(self.kernel(ptxc, "{i32, [1 x i64]} %s", body)) == [store]

    def test_question_of_space_is_answered(self, ptxc):
        body = "%c = call i1 @llvm.nvvm.isspacep.shared(ptr %p); store i1 %c, ptr %p"
        assert "isspacep" not in self.kernel(ptxc, "ptr %p", body)

    @pytest.mark.parametrize(
        ("attributes", "more", "load"),
        [
            ("noalias readonly", "", "ld.global.nc"),
            ("noalias", "", "ld.global.nc"),
            ("readonly", "", "ld.global"),
            ("noalias", "; store i32 0, ptr %in", "ld.global"),
            ("noalias", "; call void @opaque(ptr %in)", "ld.global"),
        ],
    )
    def test_read_only_data(self, ptxc, attributes, more, load):
        body = f"%v = load i32, ptr %in; store i32 %v, ptr %out {more}"
        assert accesses(self.kernel(ptxc, f"ptr {attributes} %in, ptr %out", body))[0] == load

    @pytest.mark.parametrize(
        ("use", "is_copied"),
        [
            ("%w = load ptr, ptr %q; store i32 0, ptr %w", False),
            ("store ptr null, ptr %a; %w = load ptr, ptr %a; store ptr %w, ptr %out", False),
            ("store ptr null, ptr %q; %w = load ptr, ptr %a; store ptr %w, ptr %out", True),
            ("call void @opaque(ptr %a)", True),
        ],
    )
    def test_by_value_argument(self, ptxc, assemble, use, is_copied):
        body = f"%q = getelementptr ptr, ptr %a, i32 %t; {use}"
        ptx = self.kernel(ptxc, "ptr byval([4 x ptr]) align 8 %a, ptr %out", body)
        assert (".local" in ptx) == is_copied
        assert "st" not in accesses(ptx)
        assemble(ptx)

    @pytest.mark.parametrize(
        ("flag", "base", "is_split"),
        [("nsw", "%p", True), ("", "%p", False), ("", IN_SHARED, True)],
    )
    def test_constant_leaves_a_sum_that_cannot_wrap(self, ptxc, flag, base, is_split):
        body = f"""%j = add {flag} i32 %i, 3; %q = getelementptr inbounds i32, ptr {base}, i32 %j;
            store i32 0, ptr %q"""
        assert ("+12]" in self.kernel(ptxc, "ptr %p, i32 %i", body)) == is_split

    def test_guarded_accesses_in_a_row_share_their_address(self, ptxc):
        body = "; ".join(
            f"""%j{k} = add nsw i32 %i, {k}; %c{k} = icmp slt i32 %j{k}, 4;
            br i1 %c{k}, label %then{k}, label %next{k}; then{k}:;
            %q{k} = getelementptr inbounds i8, ptr %p, i32 %j{k}; store i8 {k}, ptr %q{k};
            br label %next{k}; next{k}:"""
            for k in range(1, 5)
        )
        ptx = self.kernel(ptxc, "ptr %p, i32 %i", body)
        assert len(set(re.findall(r"st\.global\.\w+ \[(%rd\d+)\+", ptx))) == 1
        launch = machine.Launch("k", [machine.Buffer(bytes(6)), (1).to_bytes(4, "little")])
        assert machine.run(ptx, [launch])[0].buffers == [bytes([0, 0, 1, 2, 0, 0])]

    @pytest.mark.parametrize("kind", ["i1", "i8", "i32"])
    def test_needless_operand_makes_no_call(self, ptxc, kind):
        body = f"""%r = frem float %x, %y; %i = fptoui float %r to {kind}; %none = and {kind} %i, 0;
            store {kind} %none, ptr %p"""
        assert "call" not in self.kernel(ptxc, "ptr %p, float %x, float %y", body)


class TestMerging:
    def copy(self, ptxc, attribute: str, align: int, between: str = "") -> list[str]:
        body = f"""%in1 = getelementptr i32, ptr %in, i32 1;
            %out1 = getelementptr i32, ptr %out, i32 1;
            %a = load i32, ptr %in, align {align}; store i32 %a, ptr %out, align {align}; {between}
            %b = load float, ptr %in1; store float %b, ptr %out1; ret void"""
        source = define(f"void @f(ptr {attribute} %in, ptr %out)", body)
        return accesses(ptxc(OPAQUE + source))

    def test_neighbours(self, ptxc):
        assert self.copy(ptxc, "noalias", 8) == ["ld.v2", "st.v2"]

    @pytest.mark.parametrize(
        "branch", ["br label %on", "br i1 true, label %on, label %off; off:; ret void"]
    )
    def test_neighbours_across_a_needless_branch(self, ptxc, branch):
        assert self.copy(ptxc, "noalias", 8, f"{branch}; on:;") == ["ld.v2", "st.v2"]

    def test_alignment_of_the_argument(self, ptxc):
        assert self.copy(ptxc, "noalias align 8", 4) == ["ld.v2", "st", "st"]

    @pytest.mark.parametrize(
        "arguments", [("noalias", 4), ("", 8), ("noalias", 8, "call void @opaque(ptr %in);")]
    )
    def test_kept_apart(self, ptxc, arguments):
        assert self.copy(ptxc, *arguments) == ["ld", "st", "ld", "st"]

    def test_index_that_is_computed_twice(self, ptxc):
        body = """%i = and i64 %x, 62; %j = and i64 %x, 62; %k = add i64 %j, 1;
            %a = getelementptr i32, ptr %p, i64 %i; %b = getelementptr i32, ptr %p, i64 %k;
            store i32 1, ptr %a; store i32 2, ptr %b; ret void"""
        assert accesses(ptxc(define("void @f(ptr align 8 %p, i64 %x)", body))) == ["st.v2"]

    def test_dead_load_of_a_promoted_copy_is_left_out(self, ptxc):
        body = """%a = alloca [2 x i32]; %b = getelementptr i32, ptr %a, i32 1;
            store i32 0, ptr %b;
            call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %p, i64 8, i1 0);
            %r = load i32, ptr %a; ret i32 %r"""
        assert accesses(ptxc(define("i32 @f(ptr %p)", body))) == ["ld"]

    def test_body_that_merging_makes_longer(self, ptxc):
        """Members of different types need casts, so the body runs out of room in what follows."""
        steps = "; ".join(
            f"""%q{k} = getelementptr <2 x i32>, ptr %p, i32 {k};
            %v{k} = load {kind}, ptr %q{k}, align {8 if k % 2 else 16};
            %r{k} = getelementptr <2 x i32>, ptr %out, i32 {k};
            store {kind} %v{k}, ptr %r{k}, align {8 if k % 2 else 16}"""
            for k, kind in enumerate(["double", "<2 x i32>", "ptr", "<4 x i16>"] * 50)
        )
        steps += "; call void @llvm.nvvm.membar.cta()" * 600
        ptx = ptxc(define("ptx_kernel void @k(ptr noalias %p, ptr %out)", f"{steps}; ret void"))
        assert len(accesses(ptx)) == 200
        data = bytes(k * 7 % 251 for k in range(1600))
        launch = machine.Launch("k", [machine.Buffer(data), machine.Buffer(bytes(1600))])
        assert machine.run(ptx, [launch])[0].buffers == [data, data]


@pytest.mark.parametrize(("order", "frame"), [("SaEaSbEb", 100), ("SaSbEaEb", 160)])
def test_stack_slots_are_shared_by_lifetime(ptxc, order, frame):
    steps = {
        "S": "call void @llvm.lifetime.start.p0(ptr %{0}); call void @opaque(ptr %{0});",
        "E": "call void @llvm.lifetime.end.p0(ptr %{0});",
    }
    body = "".join(steps[step].format(name) for step, name in re.findall("(.)(.)", order))
    source = define("void @f()", f"%a = alloca [60 x i8]; %b = alloca [100 x i8]; {body} ret void")
    assert re.search(rf"\.local .*\[{frame}\];", ptxc(OPAQUE + source))


class TestNoDuplicate:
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
    def test_what_may_stand_only_once_is_not_inlined(self, ptxc, call, copies):
        source = define("internal void @g()", f"{call}; ret void")
        source += define("ptx_kernel void @k()", "call void @g(); call void @g(); ret void")
        assert len(re.findall(r"(?:bra|//) SKIP", ptxc(source))) == copies

    def test_the_attribute_may_be_the_callees(self, ptxc):
        source = "declare void @once() noduplicate\n"
        source += define("internal void @g()", "call void @once(); ret void")
        source += define("ptx_kernel void @k()", "call void @g(); call void @g(); ret void")
        assert after(ptxc, "inline", source).count("call void @once()") == 1
