"""The command line, and what the command does to files."""

import os
import pty
import re
import resource
import signal
import subprocess

import pytest
from toolchain import PTXC, ROOT, attempt, libdevice, run, tool

KERNEL = (ROOT / "examples/saxpy.ll").read_text()
FLOATS = """
define float @f(float %a, float %b) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %a
  %quotient = fdiv float %sum, %b
  %root = call float @llvm.sqrt.f32(float %quotient)
  ret float %root
}
define i32 @g(ptr addrspace(3) %p) {
  %x = load i32, ptr addrspace(3) %p
  ret i32 %x
}
"""
CALLS = """
declare float @{0}(float)
define float @f(float %x) {{
  %y = call float @{0}(float %x)
  ret float %y
}}
"""
DEFINES = "define float @{0}(float %x) {{\n  ret float 42.0\n}}\n"
FORTY_TWO = "42280000"
OLD = "the last good build\n"


@pytest.fixture
def work(ptxc):
    """A folder that holds a good in.ll and an old out.ptx."""
    ptxc.write("in.ll", KERNEL)
    ptxc.write("out.ptx", OLD)
    return ptxc


def succeed(ptxc, *arguments, **keywords) -> str:
    return run(PTXC, *arguments, cwd=ptxc.folder, **keywords)


def contents(ptxc) -> dict:
    return {path: path.is_file() and path.read_bytes() for path in ptxc.folder.rglob("*")}


def refuse(ptxc, *arguments, status=1, **keywords) -> str:
    """The message of a run that has to fail, and to leave every file as it was."""
    before = contents(ptxc)
    done = ptxc.run(*arguments, **keywords)
    assert done.returncode == status, done.stderr
    assert contents(ptxc) == before
    return done.stderr


def text_of(ptxc, name: str) -> str:
    return (ptxc.folder / name).read_text()


# Options


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("--arch sm_90", "-mcpu=sm_90"),
        ("--arch=sm_90", "--mcpu sm_90"),
        ("-arch sm_90", "-mattr=+sm_90"),
        ("--ptx 8.4", "-mattr=+ptx84"),
        ("--ptx 8.4", "--mattr +ptx84,+ptx70,-ptx90"),
        ("--triple nvptx-nvidia-cuda", "-mtriple=nvptx-nvidia-cuda"),
        ("--triple nvptx-nvidia-cuda", "-march=nvptx -mtriple=nvptx64-nvidia-cuda"),
        ("--triple nvptx-nvidia-cuda", "-march=nvptx"),
        ("--triple nvptx64-nvidia-nvcl", "-march=nvptx64 -mtriple=nvptx-nvidia-nvcl"),
        ("--short-pointers", "-nvptx-short-ptr"),
        ("--fmad=true", "-fp-contract=fast"),
        ("--fmad true", "-nvptx-fma-level=2"),
        ("--ftz", "-denormal-fp-math-f32=preserve-sign"),
        ("--ftz=true", "-nvptx-f32ftz=True"),
        ("--ftz=true", "-denormal-fp-math=preserve-sign"),
        ("--ftz", "-denormal-fp-math-f32=preserve-sign -denormal-fp-math=ieee"),
        ("--prec-div=false", "-nvptx-prec-divf32=1"),
        ("--prec-div=approx", "-nvptx-prec-divf32 0"),
        ("--prec-sqrt false", "-nvptx-prec-sqrtf32=0"),
    ],
)
def test_llcs_spelling_means_the_same(ptxc, ours, theirs):
    assert ptxc(FLOATS, *ours.split()) == ptxc(FLOATS, *theirs.split()) != ptxc(FLOATS)


@pytest.mark.parametrize(
    "options",
    [
        "-O3 -mtriple=nvptx64-nvidia-cuda -march=nvptx64 -filetype=asm",
        "-O=2 -relocation-model=pic -verify-machineinstrs -asm-verbose=false -x ir",
        "-O1 -fp-contract=on -nvptx-prec-divf32=2 -nvptx-short-ptr=false -mattr=",
        "-mcpu= -enable-misched -float-abi hard -disable-nvptx-require-structured-cfg=FALSE",
        "-filetype=null -filetype=asm -denormal-fp-math-f32=ieee -denormal-fp-math=preserve-sign",
        "-j4 -g --ftz=auto --target nvptx --emit ptx --color never",
    ],
)
def test_these_options_change_nothing(ptxc, options):
    assert ptxc(FLOATS, *options.split()) == ptxc(FLOATS)


# The shapes that llc's command line has in public Makefiles and compiler drivers.
LLC_LINES = [
    ("-mcpu=sm_60 in.ll -o out.ptx", "sm_60", "5.0"),
    ("-march=nvptx64 -mcpu=sm_70 -mattr=+ptx64 in.ll -o out.ptx", "sm_70", "6.4"),
    ("-march=nvptx64 -mcpu=sm_86 -o out.ptx", "sm_86", "7.1"),
    ("--march=nvptx64 --mcpu=sm_90a -o -", "sm_90a", "8.0"),
    ("-march=nvptx64 -mcpu=sm_80 -", "sm_80", "7.0"),
    ("-mtriple=nvptx64-nvidia-cuda -mcpu=sm_120a -O3", "sm_120a", "8.7"),
    ("-mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx80 -filetype=asm -O=2 in.ll -o=-", "sm_90", "8.0"),
    ("--mtriple=nvptx64-nvidia-cuda --march=nvptx64 --mattr=+ptx60 --mcpu=sm_70", "sm_70", "6.0"),
    ("in.ll -mcpu=sm_86 -O2 -fp-contract=off -nvptx-fma-level=0 -o out.ptx", "sm_86", "7.1"),
    ("-mcpu=sm_89 --fp-contract=fast --nvptx-prec-divf32=0 --nvptx-prec-sqrtf32=0", "sm_89", "7.8"),
    ("-mcpu=sm_52 -nvptx-sched4reg -nvptx-fma-level=2 -enable-unsafe-fp-math", "sm_52", "4.1"),
]


@pytest.mark.parametrize(("line", "gpu", "version"), LLC_LINES)
def test_a_build_scripts_llc_line_works(work, line, gpu, version):
    ptx = succeed(work, *line.split(), input=KERNEL) or text_of(work, "out.ptx")
    assert f".version {version}\n.target {gpu}\n" in ptx and ".entry saxpy" in ptx


@pytest.mark.parametrize(
    ("options", "instruction"),
    [
        ("--fmad=true", "fma.rn.f32"),
        ("--ftz", "div.rn.ftz.f32"),
        ("--prec-div=false", "div.full.f32"),
        ("--prec-div=approx", "div.approx.f32"),
        ("--prec-sqrt=false", "sqrt.approx.f32"),
    ],
)
def test_a_float_option_chooses_its_instruction(ptxc, options, instruction):
    assert instruction in ptxc(FLOATS, options) and instruction not in ptxc(FLOATS)


@pytest.mark.parametrize(
    "fast",
    [
        FLOATS.replace("fdiv", "fdiv fast").replace("call", "call fast"),
        FLOATS.replace("%b) {", '%b) "unsafe-fp-math"="true" {'),
    ],
    ids=["flags", "attribute"],
)
@pytest.mark.parametrize(
    ("options", "instructions"),
    [
        ("--prec-div --prec-div=auto", "div.approx sqrt.approx"),
        ("-nvptx-prec-divf32=2", "div.rn sqrt.approx"),
        ("-nvptx-prec-sqrtf32=1", "div.approx sqrt.rn"),
        ("-O0 --prec-div --prec-sqrt", "div.rn sqrt.rn"),
    ],
)
def test_precision_that_is_asked_for_counts_over_fast_math(ptxc, fast, options, instructions):
    ptx = ptxc(fast, *options.split())
    assert re.findall(r"(?:div|sqrt)\.\w+", ptx) == instructions.split()


def test_fusing_can_be_forbidden(ptxc):
    assert "fma" in ptxc(KERNEL) and "fma" not in ptxc(KERNEL, "-fp-contract=off")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--arhc=sm_90", "unknown option '--arhc=sm_90'; did you mean '--arch'?"),
        ("-mcup=sm_90", "did you mean '-mcpu'?"),
        ("--stop", "did you mean '--stop-after'?"),
        ("-nvptx-short-ptrs", "did you mean '-nvptx-short-ptr'?"),
        ("-Os", "did you mean '-O'?"),
        ("-md", "did you mean '-MD'?"),
        ("--arch", "--arch needs a value"),
        ("--check=yes", "--check takes no value"),
        ("--arch sm_1", "sm_1"),
        ("--arch=", "'arch' takes a name"),
        ("--ptx 84", "takes a version such as 8.4"),
        ("--ptx 1.0", "1.0"),
        ("--arch sm_90 --ptx 7.0", "7.8"),
        ("-O7", "-O takes 0, 1, 2 or 3, not '7'"),
        ("-j many", "takes a number"),
        ("-filetype=obj", "-filetype takes asm or null, not 'obj'"),
        ("-mattr=+avx2", "not '+avx2'"),
        ("--ftz=maybe", "takes true, false or auto"),
        ("--stop-after lunch", "takes one of"),
        ("--target z80", "z80"),
        ("-MD -o -", "needs an output file"),
        ("-MF out.ptx", "both the output and the dependency file"),
        ("-o new.ptx -MF ./new.ptx", "both the output and the dependency file"),
    ],
)
def test_a_bad_command_line_has_status_2(work, options, message):
    error = refuse(work, "in.ll", "-o", "out.ptx", *options.split(), status=2)
    assert error.startswith("ptxc: error: ") and message in error


@pytest.mark.parametrize("arguments", [[], ["-O2"]])
def test_no_input_is_a_bad_command_line(work, arguments):
    assert "no input file" in refuse(work, *arguments, status=2, stdin=subprocess.DEVNULL)


def test_the_manual_has_every_option_and_limit(ptxc):
    manual = (ROOT / "man/ptxc.1").read_text().replace("\\-", "-")
    options = re.findall(r'{"(-[\w-]+)"', (ROOT / "src/cli/spellings.c").read_text())
    in_help = re.findall(r"(?<= )--?[A-Za-z][\w-]+", succeed(ptxc, "--help"))
    assert {re.sub(r"^-O\d", "-O", option) for option in in_help} <= set(options)
    assert [option for option in options if not re.search(rf"{option}(?![a-z-])", manual)] == []
    limits = re.findall(
        r"LIMIT_\w+ = (?:1 << (\d+)|(\d+))", (ROOT / "src/base/limits.h").read_text()
    )
    section = manual.partition(".SH LIMITS")[2].partition(".SH")[0]
    figures = [f"{1 << int(shift) if shift else int(number):,}" for shift, number in limits]
    assert sorted(re.findall(r"^\.B ([\d,]+)$", section, re.M)) == sorted(figures)


def test_version(ptxc):
    version = re.search(r"  version: '(.*)'", (ROOT / "meson.build").read_text())[1]
    assert succeed(ptxc, "--version") == f"ptxc {version}\n"


@pytest.mark.parametrize("option", ["--check", "-filetype=null"])
def test_checking_writes_nothing(work, option):
    before = contents(work)
    assert succeed(work, option, "in.ll") == "" and contents(work) == before


def test_ir_goes_to_standard_output_after_any_pass(work):
    passes = re.search(r"one of (.*), not", work.run("--stop-after=").stderr)[1].split(", ")
    for options in [["--emit", "ir"], *(["--stop-after", name] for name in passes)]:
        assert "define ptx_kernel void @saxpy" in succeed(work, "in.ll", *options)


def test_times_go_to_standard_error(work):
    done = work.run("in.ll", "--time", "-o", "-")
    assert done.stdout == work(KERNEL) and "read" in done.stderr


def test_explain_takes_a_file_or_an_operation(work):
    assert re.search(r"//.*\.yaml:\d+", work(KERNEL, "--explain"))
    assert "add.s32" in succeed(work, "--explain", "add", "i32")
    assert "cannot read 'gone.ll'" in refuse(work, "--explain", "gone.ll")


@pytest.mark.parametrize(
    ("words", "offered"), [("--pri", "--print-spec"), ("--arch sm_9", "sm_90 sm_90a")]
)
def test_bash_completes(words, offered):
    *before, current = [str(PTXC), *words.split()]
    script = 'source "$0"; _ptxc "$@"; echo "${COMPREPLY[*]}"'
    completion = ROOT / "src/cli/completion.bash"
    assert run(tool("bash"), "-c", script, completion, PTXC, current, before[-1]).strip() == offered


# Diagnostics


def test_an_error_shows_the_line_and_a_caret(work):
    work.write("in.ll", 'define void @f() {\n\t%"é" = add i32 %nope, 1\r\n  ret void\n}\n')
    heading, *excerpt = refuse(work, "in.ll").splitlines()
    assert heading.startswith("in.ll:2:18: error: ")
    assert excerpt == ['\t%"é" = add i32 %nope, 1', "\t" + " " * 15 + "^"]


def test_a_long_line_is_cut_around_the_caret(work):
    work.write("in.ll", f"define void @f() {{{' ' * 9000}oops{' ' * 9000}}}")
    _, line, caret = refuse(work, "in.ll").splitlines()
    assert len(line) < 200 and line.startswith("...") and line.endswith("...")
    assert line.index("oops") == caret.index("^")


def test_control_characters_never_reach_the_terminal(work):
    work.write("a\x1b\n.ll", b"\x1b[2J\x00\xff\xc2\x9b")
    heading, line, _ = refuse(work, "a\x1b\n.ll").splitlines()
    assert heading.startswith("a??.ll:1:1: error: ") and heading.isprintable()
    assert line == "?[2J????"
    assert refuse(work, "gone\x1b\n").rstrip("\n").isprintable()


@pytest.mark.parametrize("input", ["bad.ll", "gone.ll"])
@pytest.mark.parametrize(("no_color", "is_colored"), [("", True), ("1", False)])
def test_a_terminal_gets_color(work, input, no_color, is_colored):
    work.write("bad.ll", "oops")
    reader, terminal = pty.openpty()
    work.run(input, stderr=terminal, env=os.environ | {"TERM": "xterm", "NO_COLOR": no_color})
    os.close(terminal)
    assert (b"\033[31merror" in os.read(reader, 4096)) == is_colored
    os.close(reader)
    assert "\033[31merror" in refuse(work, "--color=always", input)


# Inputs and outputs


@pytest.mark.parametrize(
    ("input", "output"), [("a.b.ir", "a.b.ptx"), ("d.d/bare", "d.d/bare.ptx"), ("-x", "-x.ptx")]
)
def test_the_output_is_named_after_the_input(work, input, output):
    (work.folder / "d.d").mkdir()
    work.write(input, KERNEL)
    succeed(work, "--", input)
    assert text_of(work, output) == work(KERNEL)


@pytest.mark.parametrize("arguments", [["-"], ["-O2"], ["/dev/stdin", "-o", "/dev/stdout"]])
def test_pipes(work, arguments):
    assert succeed(work, *arguments, input=KERNEL + ";" * 200_000) == work(KERNEL)


@pytest.mark.parametrize("spare", [0, 1, 63, 64])
def test_a_file_may_end_anywhere_in_a_page(ptxc, spare):
    assert ptxc(KERNEL.rstrip().rjust(resource.getpagesize() - spare)) == ptxc(KERNEL)


def test_several_inputs_are_linked(work):
    work.write("other.ll", DEFINES.format("helper"))
    ptx = work(CALLS.format("helper"), "other.ll")
    assert FORTY_TWO in ptx and ".extern" not in ptx


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gone.ll -o out.ptx", "cannot read 'gone.ll': No such file"),
        (". -o out.ptx", "cannot read '.': Is a directory"),
        ("in.ll --link gone.bc -o out.ptx", "cannot read 'gone.bc'"),
        ("in.ll -o gone/out.ptx", "cannot write 'gone/out.ptx': No such file"),
        ("in.ll -o .", "cannot write '.': Is a directory"),
        ("in.ll -o /dev/full", "cannot write '/dev/full': No space left"),
        ("in.ll -o out.ptx -MF gone/out.d", "cannot write 'gone/out.d'"),
    ],
)
def test_a_file_at_fault_is_named_and_nothing_changes(work, arguments, message):
    assert message in refuse(work, *arguments.split())


def test_an_input_is_never_overwritten(work):
    (work.folder / "link").symlink_to("in.ll")
    for arguments in ["in.ll", "-o", "./in.ll"], ["in.ll", "-o", "link"], ["in.ll", "-MF", "in.ll"]:
        assert "is also an input" in refuse(work, *arguments, status=2)
    with open(work.folder / "in.ll", "r+") as same:
        assert "is also an input" in refuse(work, "in.ll", "-o", "-", stdout=same, status=2)
        assert "is also an input" in refuse(work, "-o", "in.ll", stdin=same, status=2)


def test_a_write_that_fails_midway_leaves_the_old_output(work):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert "cannot write 'out.ptx'" in refuse(work, "in.ll", "-o", "out.ptx", preexec_fn=limit)


def test_a_closed_pipe_is_an_error(work):
    reader, writer = os.pipe()
    os.close(reader)
    assert "Broken pipe" in refuse(work, "in.ll", "-o", "-", stdout=writer)
    os.close(writer)


def test_a_full_pipe_is_waited_for_even_if_it_does_not_block(work):
    source = "".join(DEFINES.format(f"f{n}") for n in range(5000))
    expected = work(source)
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen([PTXC, "in.ll", "-o", "-"], cwd=work.folder, stdout=writer) as process:
        os.close(writer)
        received = b"".join(iter(lambda: os.read(reader, 64), b""))
    os.close(reader)
    assert (process.returncode, received.decode()) == (0, expected)


def test_an_empty_pipe_is_waited_for_even_if_it_does_not_block(work):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    process = subprocess.Popen([PTXC, "-", "-o", "out.ptx"], cwd=work.folder, stdin=reader)
    with open(writer, "w") as pipe:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        pipe.write(KERNEL)
    os.close(reader)
    assert process.wait() == 0 and text_of(work, "out.ptx") == work(KERNEL)


def test_an_interrupt_leaves_the_old_output(work):
    os.mkfifo(work.folder / "slow.ll")
    before = contents(work)
    process = subprocess.Popen(
        [PTXC, "slow.ll", "-o", "out.ptx"],
        cwd=work.folder,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(work.folder / "slow.ll", "w"):
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b"ptxc: interrupted\n"
    assert process.returncode == -signal.SIGINT and contents(work) == before


def test_the_output_is_a_new_file_with_the_old_mode(work):
    output = work.folder / "out.ptx"
    output.chmod(0o640)
    with output.open() as reader:
        succeed(work, "in.ll", "-o", "out.ptx")
        assert reader.read() == OLD
    assert output.read_text() == work(KERNEL) and output.stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir(work.folder)) == ["in.ll", "out.ptx"]


@pytest.mark.parametrize("target", ["out.ptx", "new.ptx"])
def test_a_link_is_followed(work, target):
    (work.folder / "folder").mkdir()
    link = work.folder / "folder/link"
    link.symlink_to(f"../{target}")
    succeed(work, "in.ll", "-o", link)
    assert link.is_symlink() and text_of(work, target) == work(KERNEL)


def test_standard_output_by_name_may_be_appended_to(work):
    with open(work.folder / "out.ptx", "a") as log:
        succeed(work, "in.ll", "-o", "/dev/stdout", stdout=log)
    assert text_of(work, "out.ptx") == OLD + work(KERNEL)


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_descriptor_by_name_is_written_in_place(work, is_removed):
    expected, path = work(KERNEL), work.write("held.ptx", OLD * 1000)
    with open(path) as held:
        if is_removed:
            path.unlink()
        before = contents(work).keys()
        succeed(work, "in.ll", "-o", f"/dev/fd/{held.fileno()}", pass_fds=[held.fileno()])
        assert held.read() == expected and contents(work).keys() == before


# Dependency files


def test_the_dependency_file_lists_what_was_read(work):
    work.write("library.ll", DEFINES.format("helper"))
    work.write("spec.yaml", "format: 1\n")
    succeed(work, "in.ll", "--link=library.ll", "--spec=spec.yaml", "-MD", "-MP", "-MT", "goal")
    rule = "goal: \\\n  in.ll \\\n  library.ll \\\n  spec.yaml\nlibrary.ll:\nspec.yaml:\n"
    assert text_of(work, "in.d") == rule


NAMES_FOR_BOTH = [
    "a b.ll",
    "a#b$c.ll",
    "a\\ b.ll",
    "a:b.ll",
    "a=b.ll",
    "=a",
    "$(a).ll",
    "5%.ll",
    "é",
]
NAMES_THAT_NINJA_MAY_SPLIT = ["a;b.ll", "a\\;b.ll", "a|b.ll", "a&", "'a\".ll", "a*/b.ll", "`a`"]


@pytest.mark.parametrize("name", NAMES_FOR_BOTH + NAMES_THAT_NINJA_MAY_SPLIT)
@pytest.mark.parametrize("builder", ["make", "ninja"])
def test_build_tools_read_the_escaped_names(work, name, builder):
    (work.folder / name).parent.mkdir(exist_ok=True)
    library = work.write(name, DEFINES.format("helper"))
    command = f'"{PTXC}" - --link "$$LIBRARY" -MD -MP -o made.ptx <in.ll'
    work.write("Makefile", f"made.ptx:\n\t{command}\n-include made.d\n")
    work.write(
        "build.ninja", f"rule r\n  command = {command}\n  depfile = made.d\nbuild made.ptx: r\n"
    )

    def builds() -> bool:
        return "--link" in run(tool(builder), cwd=work.folder, env=os.environ | {"LIBRARY": name})

    assert builds()
    if builder == "make" or name in NAMES_FOR_BOTH:
        assert not builds()
    os.utime(library, (library.stat().st_mtime + 60,) * 2)
    assert builds()


@pytest.mark.parametrize(("name", "message"), [("a\nb.ll", "line break"), ("a\\", "backslash")])
def test_some_names_cannot_be_dependencies(work, name, message):
    work.write(name, KERNEL)
    assert message in refuse(work, name, "-o", "out.ptx", "-MD")


# libdevice


@pytest.fixture
def toolkit(work):
    """A CUDA toolkit whose libdevice can be told from NVIDIA's."""
    folder = work.folder / "cuda"
    for part in "bin", "nvvm/libdevice":
        (folder / part).mkdir(parents=True)
    work.write("cuda/nvvm/libdevice/libdevice.10.bc", DEFINES.format("__nv_expf"))
    work.write("cuda/bin/ptxas", "").chmod(0o755)
    work.write("in.ll", CALLS.format("__nv_expf"))
    return folder


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("CUDA_HOME", "cuda"),
        ("CUDA_PATH", "cuda"),
        ("PATH", "gone::cuda/bin"),
        ("PATH", "."),
        ("CONDA_PREFIX", "cuda"),
        ("VIRTUAL_ENV", "python"),
        ("PTXC_LIBDEVICE", "cuda/nvvm/libdevice/libdevice.10.bc"),
    ],
)
def test_libdevice_is_found(work, toolkit, variable, value):
    (work.folder / "ptxas").symlink_to(toolkit / "bin/ptxas")
    packages = work.folder / "python/lib/python3.12/site-packages/nvidia"
    packages.mkdir(parents=True)
    (packages / "cu13").symlink_to(toolkit)
    succeed(work, "in.ll", "-MD", env={variable: value})
    assert FORTY_TWO in text_of(work, "in.ptx") and "libdevice.10.bc" in text_of(work, "in.d")


def test_libdevice_is_read_only_when_needed(work):
    succeed(work, "in.ll", env={"PTXC_LIBDEVICE": "gone.bc"})


def test_a_missing_libdevice_is_explained(work, toolkit):
    error = refuse(work, "in.ll", env={"PTXC_LIBDEVICE": ""})
    assert "__nv_expf" in error and "libdevice" in error and "--link" in error


def test_nvidias_libdevice_is_found_beside_ptxas(work, toolkit, assemble):
    done = attempt(PTXC, "in.ll", "-MD", cwd=work.folder, env={"PATH": os.environ["PATH"]})
    assert str(libdevice()) in text_of(work, "in.d").replace("\\", ""), done.stderr
    assert assemble(text_of(work, "in.ptx"))


@pytest.mark.parametrize("option", ["--stop-after", "--passes"])
def test_ir_never_goes_to_the_default_file_for_ptx(ptxc, option):
    ptxc.write("in.ll", "define void @f() { ret void }")
    assert "define void @f" in ptxc.run("in.ll", option, "gvn", "-filetype=asm").stdout
    assert not (ptxc.folder / "in.ptx").exists()
