"""Whatever fails, and whenever, the command says so and leaves each file whole, and no other."""

import os
import re
import resource
import shutil
import signal
from collections import Counter

import pytest
from kernels import many_kernels
from toolchain import BUILD, PTXC, ROOT, attempt, is_sanitized, libdevice, missing, run, tool

# A sanitizer brings its own allocator, address space and system calls.
pytestmark = pytest.mark.unsanitized

KERNEL = (ROOT / "examples/saxpy.ll").read_text()
NEEDS_LIBRARIES = """
define double @f(float %x, double %y) {
  %sine = call float @llvm.sin.f32(float %x)
  %wide = fpext float %sine to double
  %rest = frem double %wide, %y
  ret double %rest
}
"""
OLD = {"out.ptx": "the last good build\n", "out.d": "out.ptx: in.ll\n"}


class Build:
    """One command line, run again and again over old outputs."""

    def __init__(self, folder, source: str, *options):
        self.input, self.outputs = folder / "in.ll", folder / "outputs"
        self.input.write_text(source)
        self.outputs.mkdir()
        self.arguments = [*options, "-MD", "-o", "out.ptx"]

    def run(self, *program, **keywords):
        for name, text in OLD.items():
            (self.outputs / name).write_text(text)
        with self.input.open() as stream:
            return attempt(*program, *self.arguments, cwd=self.outputs, stdin=stream, **keywords)

    def files(self) -> dict[str, str]:
        return {path.name: path.read_text() for path in self.outputs.iterdir()}

    def succeed(self, *program, **keywords):
        done = self.run(*program, **keywords)
        assert done.returncode == 0, done.stderr
        self.new = self.files()
        return done

    def survives(self, done, message: str) -> bool:
        """Whether the run got round its fault. If not, it has to have said `message`."""
        if done.returncode == 0:
            assert self.files() == self.new
            return True
        assert done.returncode == 1 and re.fullmatch(f"ptxc: error: {message}\n", done.stderr), done
        assert self.files() in (OLD, OLD | {"out.d": self.new["out.d"]})
        return False


def starve(build: Build, most_runs: int, environment: dict[str, str]):
    """Fails each allocation alone, then with all after it. Of too many, it takes a sample."""
    starved = BUILD / "tests/starved"
    if is_sanitized():
        pytest.skip("a sanitizer has an allocator of its own")
    if not starved.exists():
        missing(f"{starved} is not built: run `ninja test-programs`")
    environment = environment | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", "")}
    count = int(build.succeed(starved, env=environment).stderr.split()[-1])
    refusals = 0
    for first in range(1, count + 1, count // most_runs + 1):
        for last in first, 2 * count:
            doom = {"FIRST_DOOMED": str(first), "LAST_DOOMED": str(last)}
            done = build.run(starved, env=environment | doom)
            refusals += not build.survives(done, "out of memory")
    assert refusals > min(count, most_runs) // 2


@pytest.mark.parametrize(
    "options",
    ["-mattr=+ptx84 -march=nvptx64 -O0 -", "--explain ../in.ll", "--emit ir ../in.ll", "-j3 -"],
)
def test_any_allocation_may_fail(tmp_path, options):
    starve(Build(tmp_path, many_kernels(300), *options.split()), 1000, {})


@pytest.mark.parametrize(("variable", "folder"), [("VIRTUAL_ENV", "python"), ("PATH", "cuda/bin")])
def test_any_allocation_may_fail_in_the_search_for_libdevice(tmp_path, variable, folder):
    for part in "python/lib/python3.12/site-packages/nvidia", "cuda/bin", "cuda/nvvm/libdevice":
        (tmp_path / part).mkdir(parents=True)
    (tmp_path / "python/lib/python3.12/site-packages/nvidia/cu13").symlink_to(tmp_path / "cuda")
    (tmp_path / "cuda/bin/ptxas").touch(0o755)
    shutil.copy(libdevice(), tmp_path / "cuda/nvvm/libdevice")
    starve(Build(tmp_path, NEEDS_LIBRARIES, "../in.ll"), 1000, {variable: str(tmp_path / folder)})


def test_any_allocation_may_fail_in_libyaml(tmp_path):
    (tmp_path / "spec.yaml").write_text("format: 1\n")
    starve(Build(tmp_path, KERNEL, "--spec=../spec.yaml", "../in.ll"), 60, {})


def test_any_cap_on_memory_gives_the_output_or_an_error(tmp_path):
    build = Build(tmp_path, many_kernels(3000), "-j3", "../in.ll")
    build.succeed(PTXC)
    outcomes = set()
    for size in [*range(6 << 20, 48 << 20, 1 << 20), 1 << 28, 1 << 30]:
        done = build.run(
            PTXC, preexec_fn=lambda s=size: resource.setrlimit(resource.RLIMIT_AS, (s, s))
        )
        if done.returncode != 127:  # the system's loader had no room for a shared library
            outcomes.add(build.survives(done, "out of memory"))
    assert outcomes == {False, True}


@pytest.fixture
def traced(tmp_path):
    """A build; each of its system calls from opening the input on, by name and number; and a
    function that runs it with strace's tampering."""
    build, log = Build(tmp_path, KERNEL, "../in.ll"), tmp_path / "log"
    strace = [tool("strace"), "-o", log]
    if attempt(*strace, "true").returncode != 0:
        pytest.skip("strace may not trace here")
    build.succeed(*strace, PTXC)
    seen, calls = Counter(), []
    for name, arguments in re.findall(r"^(\w+)\((.*)", log.read_text(), re.M):
        seen[name] += 1
        if calls or (name.startswith("open") and "in.ll" in arguments):
            calls.append((name, seen[name]))

    def tamper(name: str, number: int, fault: str):
        return build.run(
            *strace,
            f"--inject={name}:{fault}:when={number}",
            PTXC,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    return build, calls[:-1], tamper


def test_the_disk_may_fill_at_any_step(traced):
    build, calls, tamper = traced
    refused = set()
    for name, number in calls:
        if re.match("open|write|close|rename|fchmod", name):
            done = tamper(name, number, "error=ENOSPC")
            if not build.survives(done, "cannot (read|write) '.*': No space left on device"):
                refused.add(name[:4])
    assert refused == {"open", "writ", "clos", "rena"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_a_signal_may_come_at_any_step(traced, number):
    build, calls, tamper = traced
    outcomes = []
    for call in calls:
        done = tamper(*call, f"signal={number.name}")
        assert done.returncode == -number, call
        assert done.stderr == ("ptxc: interrupted\n" if number == signal.SIGINT else "")
        outcomes.append(build.files())
    assert OLD in outcomes and all(files in (OLD, build.new) for files in outcomes)


def test_a_disk_that_is_really_full(tmp_path):
    """The disk is a small file system that only the shell and its children see."""
    (tmp_path / "in.ll").write_text(many_kernels(300))
    (tmp_path / "disk").mkdir()
    mounted = [tool("unshare"), "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs -o size=64k tmpfs disk && cd disk"
    if attempt(*mounted, mount, cwd=tmp_path).returncode != 0:
        pytest.skip("a file system may not be mounted here")
    steps = 'echo old >out.ptx; "$0" ../in.ll -MD -o out.ptx 2>&1; echo $?; ls -A; cat out.ptx'
    assert run(*mounted, f"{mount} && {{ {steps}; }}", PTXC, cwd=tmp_path).splitlines() == [
        "ptxc: error: cannot write 'out.ptx': No space left on device",
        *["1", "out.ptx", "old"],
    ]
