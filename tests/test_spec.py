"""The spec loader, through --spec, --print-spec and --explain."""

import re

import pytest
from toolchain import PTXC, ROOT, run

MANUAL = ROOT / "man/ptxc-spec.5"
ADD = "define i32 @f(i32 %a, i32 %b) {\n  %r = add i32 %a, %b\n  ret i32 %r\n}\n"


@pytest.fixture
def overlay(ptxc):
    """overlay(text) writes a spec and gives the options that use it."""

    def write(text, name="mine.yaml"):
        ptxc.write(name, f"format: 1\n{text}\n")
        return "--spec", name

    return write


def refusal(ptxc, content):
    """The line, column and message of a spec's error."""
    ptxc.write("mine.yaml", content)
    ptxc.write("in.ll", ADD)
    done = ptxc.run("--spec", "mine.yaml", "in.ll", "-o", "-")
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    found = re.match(r"mine\.yaml:(\d+):(\d+): error: (.*)", done.stderr)
    assert found, done.stderr
    return int(found[1]), int(found[2]), found[3]


def rule(match, emit="x $r", more="types: [i32]"):
    return f'rules: [{{match: "{match}", emit: "{emit}", {more}}}]'


def intrinsic(signature, more='emit: "x"'):
    return f'intrinsics: [{{name: llvm.x, type: "{signature}", {more}}}]'


def action(operation, text):
    return f"legality: [{{ops: [{operation}], {text}}}]"


# One line of a spec, where the error is in it (the first place with this text), and the message.
MISTAKES = [
    # YAML
    ("rules: [a, }", "}", "invalid YAML"),
    ("define: \x01", "\x01", "invalid YAML: control characters"),
    ('define: "\\0"', '"', "cannot hold a NUL"),
    ("define: [&first a, *frist]", "*", "unknown anchor 'frist'; did you mean 'first'"),
    ("define: &self [*self]", "*", "unknown anchor 'self'"),
    ("define: {k: 1, k: 2}", "k: 2", "the key 'k' comes twice"),
    ("define: {[k]: 1}", "[", "expected a single value"),
    ("define: {<<: word}", "word", "expected a mapping"),
    ("define: [é, *é]", "é]", "invalid YAML"),
    ("rulez: []", "rulez", "unknown key 'rulez'; did you mean 'rules'"),
    ("rules: {}", "{", "expected a list, but this is a mapping"),
    ("rules: [{match: (add a b), emit: {$a}}]", "{$a", "needs quotes"),
    # The machine
    ("target: {gpu: sm_91}", "sm_91", "unknown GPU 'sm_91'; did you mean 'sm_"),
    ("target: {output: elf}", "elf", "unknown output 'elf'"),
    ("architectures: {nvptx64: E-p}", "E-p", "not a little-endian datalayout"),
    ("versions: [5.0, 4.0]", "4.0", "rising order"),
    ("gpus: {sm_200: nine}", "nine", "a version such as 7.8"),
    ("gpus: {sm_200: 9.9}", "9.9", "not among the spec's 'versions'"),
    ("features: {x: bf16_mat}", "bf16", "unknown feature 'bf16_mat'; did you mean 'bf16_math'"),
    ("features: {x: {gpus: sm_80}}", "gpus", "did you mean 'gpu'"),
    ("features: {x: [x]}", "x]", "features form a cycle through 'x'"),
    ("registers: {X: {types: [v2i32]}}", "{types", "the key 'declare' is missing"),
    ("registers: {X: {declare: a, prefix: b}}", "{declare", "has no 'types'"),
    ("registers: {X: {declare: a, prefix: '%r'}}", "{declare", "the same prefix"),
    ("registers: {X: {declare: a, prefix: abcdef}}", "{declare", "limit of 5 characters"),
    ("registers: {X: {declare: a, prefix: b, types: i32}}", "i32", "already in the class Int32"),
    ("registers: {X: {declare: a, prefix: b, constraints: rr}}", "rr", "one letter"),
    ("immediates: [void]", "void", "not void"),
    ("immediates: [p1]", "p1", "pointers are integers"),
    ("spaces: {x: {number: 1}}", "{number", "global has the same number"),
    ("spaces: {x: {number: 128}}", "128", "a number from 0 to 127"),
    ("spaces: {x: {number: 9, window: ture}}", "ture", "did you mean 'true'"),
    ("elements: {i8: [a, b, c]}", "[", "one spelling, or an unsigned and a signed"),
    ("parameter_bytes: {usal: 1}", "usal", "did you mean 'usual'"),
    ("widest_access: 12", "12", "a power of two"),
    ("accesses: [{bytes: 4, lanes: 1}]", "[", "must allow a single byte"),
    ("accesses: [{bytes: 1, lanes: 1, space: globl}]", "globl", "did you mean 'global'"),
    ("orders: {acquir: x}", "acquir", "did you mean 'acquire'"),
    ("scopes: {blok: x}", "blok", "did you mean 'block'"),
    ("modifiers: {x: {when: [fzt], text: x}}", "fzt", "unknown flag or mode 'fzt'"),
    ("modifiers: {x: {when: ftz, unless: ftz, text: x}}", "{when", "can never apply"),
    ("modifiers: {x: {text: '${y}'}}", "'$", "unknown placeholder"),
    # Actions
    (action("fmull", "f32: legal"), "fmull", "unknown operation 'fmull'; did you mean 'fmul'"),
    (action("fadd", "f33: legal"), "f33", "unknown type or key 'f33'; did you mean 'f32'"),
    (action("fadd", "f32: leagl"), "leagl", "unknown action 'leagl'; did you mean 'legal'"),
    (action("fadd", "f32: promote"), "promote", "expected a type at the end"),
    (action("fadd", "f32: legal f64"), "legal f", "expected nothing more at 'f64'"),
    (action("fadd", "f32: []"), "[]", "at least one action"),
    (action("fadd", "f32: [legal, expand]"), "expand", "can never apply"),
    (action("fadd", "f32: {if: tanh}"), "{if", "the key 'do' is missing"),
    (action("fadd", "f32: {if: tanh, requires: tanh, do: legal}"), "{if", "only one of"),
    (action("fadd", "f32: {legal_if: tanh, do: expand}"), "expand", "'do' goes with 'if'"),
    (action("fadd", "f32: 'libcall ${opp}'"), "'lib", "unknown placeholder"),
    (action("fadd", "from: [f16], f32: legal"), "f16", "not a conversion"),
    (action("fadd, fadd", "f32: legal"), "f32", "already has an action, at mine.yaml:2"),
    (action("ctpop", "i32: promote i16"), "promote", "form a cycle"),
    (action("fpext", "from: f16, f32: promote f32"), "promote", "form a cycle"),
    (action("mul", "i32: promote i16"), "promote", "not a wider type"),
    (action("mul", "i32: promote f64"), "promote", "not a wider type"),
    (action("mul", "i32: promote i48"), "promote", "i48, which has no register class"),
    (action("bitcast", "i32: promote i64"), "promote", "cannot be promoted"),
    (action("fadd", "v2f16: promote v2f32"), "promote", "cannot be promoted"),
    (action("fadd", "f16: custom through"), "custom", "did you mean 'through_fma'"),
    (action("mul", "i32: custom round_away"), "custom", "does not fit mul on i32"),
    (action("fadd", "v2f16: libcall f"), "libcall", "cannot be a libcall"),
    (action("add", "i64: expand"), "expand", "add on i64 has no expansion"),
    (action("xor", "i64: {legal_if: tanh}"), "{legal_if", "no expansion.* sm_50"),
    (action("select", "f32: expand"), "expand", "select on f32 has no expansion"),
    (action("build", "v2f16: expand"), "expand", "build on v2f16 has no expansion"),
    (action("zext", "from: i16, i32: expand"), "expand", "zext on i32 has no expansion"),
    (action("fdiv", "f32: {if: {ptx: 8.0}, do: expand, else: legal}"), "{if", "no expansion"),
    (action("sin", "f32: expand"), "expand", "sin on f32 has no expansion"),
    (action("bit_insert", "i32: expand"), "expand", "custom lowering needs it"),
    (action("bswap", "i32: promote i64"), "promote", "form a cycle"),
    (action("fptosi", "from: f32, i16: promote i32"), "promote", "only be promoted to a float"),
    # Legal pairs without a rule
    (action("cttz", "i32: legal"), "legal}", "cttz on i32 is legal on sm_50 .* no rule"),
    (action("icmp", "v2i16: legal"), "legal}", "icmp eq on v2i16 is legal"),
    (action("fpext", "from: f64, f32: legal"), "legal}", "fpext from f64 on f32 is legal"),
    # Patterns
    (rule("a"), '"a"', "an operation in parentheses"),
    (rule("(add a b"), '"(', r"expected an operand or '\)' at the end"),
    (rule("(add a)"), '"(', "add takes 2 operands, not 1"),
    (rule("(ad a b)"), '"(', "did you mean 'add'"),
    (rule("(add:nsww a b)"), '"(', "unknown qualifier 'nsww'; did you mean 'nsw'"),
    (rule("(icmp:sltt a b)"), '"(', "did you mean 'slt'"),
    (rule("(load:volatil p)"), '"(', "did you mean 'volatile'"),
    (rule("(add a:im b)"), '"(', "did you mean 'imm'"),
    (rule("(add:i32 a b)"), '"(', "goes in 'types'"),
    (rule("(add a:address b)"), '"(', "has no address"),
    (rule("(add a r)"), '"(', "the name 'r' is taken"),
    (rule("(add a 12x)"), '"(', "not a number of 64 bits"),
    (rule("(add a 1.5)"), '"(', "needs a float type"),
    (rule("(fadd a 0.1)", more="types: [f32]"), '"(', "not exact"),
    (rule("(add (load p) b)"), '"(', "can never match: load cannot move"),
    (rule("(build a b c d e f g h i)"), '"(', "limit of 8 captures"),
    (rule("(abs " * 30 + "a" + ")" * 30), '"(', "limit of 24 nodes"),
    (rule("(add a b)", more="types: [i8]"), "i8", "can never match: i8 has no register class"),
    (rule("(trap)"), "i32", "can never match: trap has no result"),
    (rule("(add a b)", more="needs: []"), "{", "can never match: no GPU"),
    (rule("(add a b)", more="types: [i32, i32]"), "{", "can never match: the one at mine.yaml:2"),
    (rule("(add a b)", more="type: [i32]"), "type:", "did you mean 'types'"),
    # Templates
    (rule("(add left b)", "x $lef"), '"x', "unknown placeholder 'lef'; did you mean 'left'"),
    (rule("(add a b)", "x${bitz}"), '"x', "unknown placeholder 'bitz'; did you mean 'bits'"),
    (rule("(add a b)", "x $r1"), '"x', "unknown placeholder 'r1'"),
    (rule("(add a b)", "x${space}"), '"x', "unknown placeholder 'space'"),
    (rule("(atomic.add p b)", "x${lanes}"), '"x', "only a load or a store"),
    (rule("(add a b)", "x $"), '"x', r"expected a name after '\$'"),
    (rule("(add a b)", "x [$a"), '"x', "expected a closing bracket"),
    (rule("(add a b)", "x $a]"), '"x', "closes nothing"),
    (rule("(add a b)", "x; }"), '"x', "closes nothing"),
    (rule("(add a b)", "{ x;"), '"{', "expected '}'"),
    (rule("(add a b)", "x${a|y|z}"), '"x', "a choice is made by an intrinsic's parameter"),
    # Intrinsics
    ("intrinsics: [{name: x, type: void (), emit: x}]", "x,", "starts with 'llvm.'"),
    (intrinsic("void ()", "effects: none"), "{", "either 'emit' or 'is'"),
    (intrinsic("void ()", "emit: x, effects: read"), "read", "did you mean 'reads'"),
    (intrinsic("void ()", "emit: x, axes: {t: [a, b]}"), "{", "llvm.x is already given"),
    (intrinsic("i32 i32 a)"), '"i32', r"expected '\('"),
    (intrinsic("i32 (void a)"), '"i32', "not void"),
    (intrinsic("i32 (i32 a, i32 a)"), '"i32', "the name 'a' is taken"),
    (intrinsic("i32 (reg i32 a = 1)"), '"i32', "a 'reg' parameter has no range"),
    (intrinsic("i32 (imm i32 a = 2..1)"), '"i32', "is empty"),
    (intrinsic("i32 (i32 a[2000])"), '"i32', "a number from 0 to 1024"),
    (intrinsic("i32 (i32 a[600], i32 b[600])"), '"i32', "limit of 1024 values"),
    (intrinsic("void (i32 a)", 'emit: "x${a|y|z}"'), '"x', "only an 'imm' parameter can"),
    (intrinsic("void (imm i32 a = 0..2)", 'emit: "x${a|y|z}"'), '"x', "has 2 alternatives"),
    (intrinsic("void (imm i32 a)", 'emit: "x${a|y"'), '"x', "the '}' of a choice"),
    (intrinsic("void (i32 a[2])", 'emit: "x${bits:a}"'), '"x', "not a single value"),
    (intrinsic("i32 (i32 value)", "is: (abs valu)"), "(abs", "did you mean 'value'"),
    (intrinsic("i32 (i32 a[2])", "is: (abs a)"), "(abs", "single parameters"),
    (intrinsic("{i32} (i32 a)", "is: (abs a)"), "(abs", "only one result"),
    (intrinsic("i32 (i32 a, i64 b)", "is: (add a b)"), "(add", "do not agree"),
    (intrinsic("i32 (i64 a)", "is: a"), "a}", "not the result's"),
    (intrinsic("i1 (i64 a)", "is: (icmp a a)"), "(icmp", "needs a predicate"),
    (intrinsic("i32 (i16 a)", "is: (trunc (zext a))"), "(trunc", "the type of zext is needed"),
    (intrinsic("i32 ()", "is: (fence)"), "(fence", "not the result's"),
    (intrinsic("i32 ()", "is: (abs (trap))"), "(abs", "trap has no result to be an operand"),
    (intrinsic("void ()", "is: (jump)"), "(jump", "cannot stand for jump"),
    # Axes
    (intrinsic("${u} ()"), '"$', r"unknown placeholder '\${u}'"),
    (intrinsic("${t.tpye} ()", "axes: {t: {a: {type: i32}}}"), '"$', "did you mean 'type'"),
    (intrinsic("${t.to} ()", "axes: {t: {a: [i32]}}"), '"$', "not a single value"),
    (intrinsic("void ()", "axes: {mode: [a]}, except: {mod: a}"), "mod:", "did you mean 'mode'"),
    (intrinsic("${t} ()", "axes: {t: '${t}'}"), '"$', "limit of 256 levels"),
]


@pytest.mark.parametrize(("line", "place", "message"), MISTAKES, ids=[row[0] for row in MISTAKES])
def test_a_mistake_is_located_and_explained(ptxc, line, place, message):
    found = refusal(ptxc, f"format: 1\n{line}\n")
    assert re.search(message, found[2])
    assert found[:2] == (2, line.encode().index(place.encode()) + 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the spec is empty"),
        ("rules: []", "'format: 1' among them"),
        ("[format]", "a mapping of sections"),
        (
            "format: 1\nregisters: {Int16: {declare: .b16, prefix: '%rs', types: [i16]}}",
            "legal on b?f16, which has no register class",
        ),
        ("format: 2\nfuture: x", "not format 2"),
        ("format: 1\nwidest_access: 8\n---\nformat: 1\nwidest_access: 4", "given at mine.yaml:2"),
        (
            "format: 1\nregisters: {X: {declare: .b64, prefix: '%x', types: [v2f32]}}",
            "move on v2f32 is legal .* no rule",
        ),
    ],
)
def test_a_whole_file_is_refused(ptxc, content, message):
    assert re.search(message, refusal(ptxc, content)[2])


def test_a_rule_must_serve_every_gpu_and_every_flag(ptxc, overlay):
    legal = action("cttz", "i32: {legal_if: {gpu: sm_80}}")
    for condition, message in [
        ("needs: {gpu: sm_90}", "sm_80 with PTX 7.0"),
        ("needs: {ptx: 7.1}", "sm_80 with PTX 7.0"),
        ("when: [nsw]", "no rule always selects"),
    ]:
        partial = rule("(cttz a)", more=f"types: [i32], {condition}")
        assert message in refusal(ptxc, f"format: 1\n{legal}\n{partial}")[2]
    ptxc(ADD, *overlay(legal + "\n" + rule("(cttz a)", more="types: [i32], needs: {ptx: 7.0}")))


def doubling_aliases():
    levels = [f"  - &a{n + 1} [*a{n}, *a{n}]" for n in range(40)]
    return "\n".join(["define:", "  - &a0 [x]", *levels])


def axes(count, values):
    return "axes: {" + ", ".join(f"a{n}: {values}" for n in range(count)) + "}"


def mapping(count, pair):
    return "{" + ", ".join(pair.replace("N", str(n)) for n in range(1, count + 1)) + "}"


RUNAWAYS = {
    "aliases": doubling_aliases(),
    "long aliases": f"define: [&a {'x' * 100_000}, {'*a, ' * 2000}]",
    "nesting": "define: " + "[" * 5000 + "]" * 5000,
    "instances": "intrinsics: [{name: 'llvm.x${n}', axes: {n: 0..99999}, type: void (), emit: x}]",
    "dropped instances": intrinsic("void ()", f"emit: x, only: [], {axes(8, '0..99')}"),
    "name": f"intrinsics: [{{name: llvm.{'x' * 300}, type: void (), emit: x}}]",
    "axes": intrinsic("void ()", f"emit: x, {axes(17, '[a]')}"),
    "growing text": intrinsic("void ()", "emit: '${t}', axes: {t: 'x${t}${t}'}"),
    "rules of one pair": rule("(sub a ${n})", more="types: [i32], axes: {n: 0..2000}"),
    "types of one name": intrinsic("void (i${n} a)", "emit: x, axes: {n: 1..2000}"),
    "types": "elements: " + mapping(200, "vNi7: b32"),
    "gpus": "gpus: " + mapping(64, "gN: 9.0"),
    "classes": "registers: " + mapping(64, "cN: {}"),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_expansion_meets_a_limit(ptxc, name):
    assert "limit" in refusal(ptxc, f"format: 1\n{RUNAWAYS[name]}\n")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_encodings_and_line_ends_are_ordinary(ptxc, encoding, line_end):
    def encode(emit):
        lines = ["format: 1", "# größer", "rules:", "  - match: (add a b)", "    types: [i32]"]
        return line_end.join([*lines, f"    emit: {emit}", ""]).encode(encoding)

    ptxc.write("mine.yaml", encode("add.u32 $r, $a, $b"))
    assert "add.u32" in ptxc(ADD, "--spec", "mine.yaml")
    assert refusal(ptxc, encode("add.u32 $c"))[:2] == (6, 11)


def test_anchors_and_merge_keys(ptxc, overlay):
    options = overlay(
        'define: &base {match: "(add a b)", types: [i64], emit: "add.u${bits} $r, $a, $b"}\n'
        "rules: [{<<: *base, types: [i32]}]"
    )
    assert "add.u32" in ptxc(ADD, *options)


def test_the_latest_overlay_wins(ptxc, overlay):
    first = overlay(rule("(add a b)", "add.u32 $r, $a, $b"), "first.yaml")
    second = overlay(rule("(add a b)", "add.s32 $r, $b, $a"), "second.yaml")
    assert "add.u32" in ptxc(ADD, *second, *first)
    assert "add.u32" not in ptxc(ADD, *first, *second)


@pytest.mark.parametrize("length", [1, 14, 15, 16, 17, 253, 254, 255, 256, 60000])
def test_a_template_and_its_words_may_have_any_length(ptxc, overlay, length):
    word = "x" * length
    modifier = f"modifiers: {{long: {{text: {word}}}}}\n"
    added = rule("(add a b)", f"{word} ${{r}}{word}${{long}}$a, ${{b}}{word}")
    assert f"\t{word} %r3{word}{word}%r1, %r2{word};\n" in ptxc(ADD, *overlay(modifier + added))


# A rule, an instruction that it takes, and one that it leaves to the others.
NARROW_RULES = [
    ("(add:nsw a b)", "", "add nsw i32 %a, %b", "add i32 %a, %b"),
    ("(add a b)", "unless: [nuw]", "add nsw i32 %a, %b", "add nuw i32 %a, %b"),
    ("(sub a:imm b)", "", "sub i32 3, %b", "sub i32 %a, %b"),
    ("(mul a:var b:var)", "", "mul i32 %a, %b", "mul i32 %a, 3"),
    (
        "(fshl a b n:imm)",
        "",
        *(f"call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 {n})" for n in ("3", "%a")),
    ),
    ("(load:shared p:address)", "", "load i32, ptr addrspace(3) %s", "load i32, ptr %p"),
    ("(load:volatile p:address)", "", "load volatile i32, ptr %p", "load i32, ptr %p"),
]


@pytest.mark.parametrize(("match", "more", "taken", "left"), NARROW_RULES)
def test_a_rule_takes_only_what_it_asks_for(ptxc, overlay, match, more, taken, left):
    options = overlay(rule(match, "mine $r", f"types: [i32], {more}"))
    head = "define i32 @f(i32 %a, i32 %b, ptr %p, ptr addrspace(3) %s)"
    for instruction, expected in (taken, 1), (left, 0):
        source = f"{head} {{\n%r = {instruction}\nret i32 %r\n}}"
        assert ptxc(source, *options).count("\tmine ") == expected


def test_an_overlay_changes_an_action(ptxc, overlay, assemble):
    source = ADD.replace("i32", "half").replace("add", "fadd")
    assert "add.rn.f16" in ptxc(source)
    ptx = ptxc(source, *overlay(action("fadd", "f16: promote f32")))
    assert "add.rn.f32" in ptx and "add.rn.f16" not in ptx
    assemble(ptx)


def test_an_overlay_moves_a_feature_and_adds_a_gpu(ptxc, overlay):
    source = ADD.replace("i32", "half").replace("add", "fadd")
    options = overlay("gpus: {sm_130: 9.0}\nfeatures: {f16_math: {gpu: sm_130}}")
    assert "add.rn.f32" in ptxc(source, *options, "--arch", "sm_121")
    ptx = ptxc(source, *options, "--arch", "sm_130")
    assert ".target sm_130" in ptx and "add.rn.f16" in ptx


def test_an_overlay_may_list_fewer_versions_than_the_built_in_files_use(ptxc, overlay):
    options = overlay("versions: [6.3, 7.0, 9.0]")
    assert ".version 9.4" in ptxc(ADD, *options, "--arch", "sm_107")
    assert ".version 9.2" in ptxc(ADD, *options, "--ptx", "9.2")


def test_an_overlay_names_a_reflection_function_and_a_module_flag(ptxc, overlay):
    source = """@q = private constant [11 x i8] c"__CUDA_FTZ\\00"
        declare i32 @llvm.ask(ptr)
        define i32 @f() {
          %r = call i32 @llvm.ask(ptr @q)
          ret i32 %r
        }
        !llvm.module.flags = !{!0}
        !0 = !{i32 4, !"flush", i32 1}"""
    spec = overlay("reflection: {functions: [llvm.ask], module_flags: {flush: flushes}}")
    assert "ret i32 1\n" in ptxc(source, *spec, "--stop-after", "reflect")


def test_an_overlay_caps_the_vector_width(ptxc, overlay):
    source = """define <4 x float> @f(ptr addrspace(1) %p) {
      %v = load <4 x float>, ptr addrspace(1) %p, align 16
      ret <4 x float> %v
    }"""
    for cap, loads in [(16, [".v4"]), (8, [".v2"] * 2), (4, [""] * 4)]:
        ptx = ptxc(source, *overlay(f"widest_access: {cap}"))
        assert re.findall(r"ld\.global(\.v\d)?\.", ptx) == loads


def calling(name, arguments="i32 %a", parameters="i32"):
    return f"""declare i32 @{name}({parameters})
    define i32 @f(i32 %a) {{
      %r = call i32 @{name}({arguments})
      ret i32 %r
    }}"""


FAMILY = """
intrinsics:
  - name: ["llvm.mine.${kind}.${size}", "llvm.old.${kind}${size}"]
    axes:
      kind:
        left: {word: shl.b32, sizes: 1..3}
        right: {word: shr.u32, sizes: [8], needs: clusters}
      size: "${kind.sizes}"
    except: [{kind.word: shl.b32, size: 2}]
    type: i32 (i32 value)
    needs: "${kind.needs?}"
    emit: ${kind.word} $r, $value, ${size}
  - {name: llvm.mine.pick, type: "i32 (i32 a, imm i32 n)", emit: "${n|abs.s32|not.b32} $r, $a"}
  - {name: llvm.mine.scale, type: i32 (i32 a), is: "(fptosi (fmul (sitofp:f32 a) -2.5))"}
  - {name: llvm.nvvm.brev32, type: i32 (i32 a), emit: "neg.s32 $r, $a"}
"""


def test_a_family_has_an_instance_for_each_combination(ptxc, overlay, assemble):
    options = overlay(FAMILY)
    for name in ["llvm.mine.left.3", "llvm.old.left3"]:
        ptx = ptxc(calling(name), *options)
        assert re.search(r"shl\.b32 %r\d+, %r\d+, 3;", ptx)
    assemble(ptx)
    for name in ["llvm.mine.left.2", "llvm.mine.left.8"]:
        ptxc.error(calling(name), *options, says=name)
    ptxc.error(calling("llvm.mine.right.8"), *options, says="needs sm_90 and PTX 7.8")
    assert "shr.u32" in ptxc(calling("llvm.mine.right.8"), *options, "--arch", "sm_90")


def test_an_immediate_makes_a_choice(ptxc, overlay):
    options = overlay(FAMILY)
    for number, instruction in enumerate(["abs.s32", "not.b32"]):
        source = calling("llvm.mine.pick", f"i32 %a, i32 {number}", "i32, i32")
        assert instruction in ptxc(source, *options)
    ptxc.error(calling("llvm.mine.pick", "i32 %a, i32 2", "i32, i32"), *options)


def test_an_intrinsic_stands_for_plain_operations(ptxc, overlay):
    assert re.search(
        r"mul\.rn\.f32 .*0fC0200000", ptxc(calling("llvm.mine.scale"), *overlay(FAMILY))
    )


def test_an_overlay_replaces_an_intrinsic(ptxc, overlay):
    assert "neg.s32" in ptxc(calling("llvm.nvvm.brev32"), *overlay(FAMILY))


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("features: {warp_sync: {gpu: sm_89}}", "vote.ballot.sync", "sm_89"),
        ("gpus: {sm_130: 9.0}", "vote.ballot.sync --arch sm_130", "has PTX 6.0"),
    ],
)
def test_built_in_intrinsics_follow_what_an_overlay_changes(ptxc, overlay, text, name, expected):
    name, *options = f"llvm.nvvm.{name}".split()
    assert expected in ptxc.run("--explain", name, "i32", *options, *overlay(text)).stdout


def test_a_built_in_intrinsic_tests_for_the_space_that_an_overlay_renumbers(ptxc, overlay):
    source = """declare i1 @llvm.nvvm.isspacep.shared(ptr)
    define i1 @f(ptr addrspace(8) %p) {
      %generic = addrspacecast ptr addrspace(8) %p to ptr
      %r = call i1 @llvm.nvvm.isspacep.shared(ptr %generic)
      ret i1 %r
    }"""
    options = overlay("spaces: {shared: {number: 8, spelling: .shared, window: true}}")
    assert "ret i1 true" in ptxc(source, *options, "--stop-after=addresses")


@pytest.mark.parametrize("name", ["nvvm.brev32", "nvvm.popc.ll", "nvvm.idp2a.s.s", "mine.left.1"])
def test_inherited_intrinsics_are_those_that_their_files_give(ptxc, overlay, name):
    """Any `modifiers` have the built-in files loaded whole."""
    inherited, loaded = (
        ptxc.run("--explain", f"llvm.{name}", "i32", *overlay(FAMILY + more)).stdout
        for more in ("", "modifiers: {}")
    )
    assert "intrinsic: " in inherited and inherited == loaded


@pytest.mark.parametrize("target", ["nvptx", "amdgcn"])
def test_the_printed_spec_is_every_file_and_loads(ptxc, target):
    printed = run(PTXC, "--print-spec", "--target", target)
    parts = re.split(r"^--- # (.*)\n", printed, flags=re.MULTILINE)
    assert dict(zip(parts[1::2], parts[2::2], strict=True)) == {
        path.relative_to(ROOT).as_posix(): path.read_text()
        for path in (ROOT / "specs" / target).rglob("*.yaml")
    }
    ptxc.write("all.yaml", printed)
    options = ["--target", target] + ["--emit", "ir"] * (target == "amdgcn")
    assert ptxc(ADD, *options, "--spec", "all.yaml") == ptxc(ADD, *options)


EXPLANATIONS = [
    ("fadd f16 --arch sm_52", r"not here: legal, needs sm_53 .*\naction: promote f32"),
    ("fadd half --arch sm_53", r"in Int16.*\naction: legal, has sm_53.*\nrule: "),
    ("fadd bf16 --arch sm_80", r"action: custom through_fma"),
    ("add i32", r"rule: \(add \(mul a b\) c\) -> mad\.lo\.s32 \$r, \$a, \$b, \$c;"),
    ("add i24", r"no register class, so it is promoted"),
    ("add i256", r"no register class, so it is expanded"),
    ("add v8i32", r"no register class, so it is split"),
    ("add i128", r"Int128.*inline assembly"),
    ("mul v2i16", r"action: expand, lane by lane"),
    ("sin f32", r"action: legal, with afn.*\naction: libcall __nv_sinf"),
    ("llvm.trunc f32", r"cvt\.rzi"),
    ("fpext f64", r"action: promote f32, from bf16"),
    ("load f32 --arch sm_90", r"access: global, at most 16 bytes, lanes 1 2 4\n"),
    ("store f32 --arch sm_100 --ptx 8.8", r"access: global, at most 32 bytes, lanes 1 2 4 8\n"),
    ("trap void", r"rule: \(trap\) -> trap;"),
    ("llvm.nvvm.idp2a.s.s i32", r"imm i1 c = 0\.\.1.* dp2a\.\$\{c\|lo\|hi\}"),
    ("llvm.nvvm.popc.ll i32", r"-> \(trunc:i32 \(ctpop:i64 a\)\)"),
    ("add v3i32 --target amdgcn", r"in SGPR_96"),
]


@pytest.mark.parametrize(("arguments", "expected"), EXPLANATIONS)
def test_explain(arguments, expected):
    assert re.search(expected, run(PTXC, "--explain", *arguments.split()))


def test_explain_points_at_the_lines_it_reports(ptxc, overlay):
    report = run(PTXC, "--explain", "bswap", "i64")
    file, line = re.search(r"action: custom halves  \((.*):(\d+)\)", report).groups()
    assert "i64: custom halves" in (ROOT / file).read_text().splitlines()[int(line) - 1]
    done = ptxc.run("--explain", "abs", "i64", *overlay(action("abs", "i64: expand")))
    assert "action: expand  (mine.yaml:2)" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--explain fmull f32", "unknown operation 'fmull'; did you mean 'fmul'"),
        ("--explain fmul f33", "unknown type 'f33'; did you mean 'f32'"),
        ("--explain load p1", "legalised as an integer"),
        ("--explain add i32 --target amdgnc", "did you mean 'amdgcn'"),
        ("--explain add i32 -mcpu=sm_35", "'sm_35' is too old; the target starts at sm_50"),
        ("--explain add i32 --arch sm90", "unknown GPU 'sm90'; did you mean 'sm_90'"),
        ("--explain add i32 --ptx 6.9", "unknown PTX version 6.9"),
        ("--explain add i32 --arch sm_90 --ptx 7.0", "sm_90 needs PTX 7.8 or later"),
        ("--explain add i32 --target amdgcn --ptx 7.0", "has no PTX versions"),
    ],
)
def test_a_bad_option_is_refused(ptxc, arguments, message):
    done = ptxc.run(*arguments.split())
    assert done.returncode == 2
    assert message in done.stderr


def test_the_worked_example_of_the_manual(ptxc, assemble):
    blocks = r'^\.\\" example: (\S+)\n\.Bd .*?\n(.*?)^\.Ed'
    examples = dict(re.findall(blocks, MANUAL.read_text(), re.MULTILINE | re.DOTALL))
    ptxc.write("mine.yaml", examples["mine.yaml"])
    ptx = ptxc(examples["example.ll"], "--spec", "mine.yaml")
    promised = examples["instructions"].split()
    assert [word for word in ptx.split() if word in promised] == promised
    assert "abs.s64" not in ptx
    assemble(ptx)
