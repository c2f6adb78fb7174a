"""The two steps of a run on a GPU, against tests/gpu/mock_driver.c, which has an H100's rules."""

import ctypes
import os
import re
import shutil
import struct
import sys
from contextlib import closing
from dataclasses import replace

import pytest
from execution import cuda_driver, machine
from execution.gpu_session import Limits, Session
from execution.machine import Buffer, Fault, Launch, Result, WithPointers
from gpu import folder
from gpu.jobs import Tolerance
from toolchain import BUILD, PTXC, ROOT, attempt, run, tool

pytestmark = pytest.mark.unsanitized
MOCK = BUILD / "tests/libcuda.so.1"

COPY = """
; IN: i32 7 -2, f32 0.5
; OUT: i32 7 0xfffffffe 0x3f000000
; THREADS: 3
define ptx_kernel void @test(ptr %in, ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %in, i32 %thread
  %to = getelementptr i32, ptr %out, i32 %thread
  %word = load i32, ptr %from
  store i32 %word, ptr %to
  ret void
}
"""
WRONG = COPY.replace("OUT: i32 7", "OUT: i32 8")
FAULTING = COPY.replace("THREADS: 3", "THREADS: 4")
ENDLESS = COPY.replace("ret void", "br label %l\nl:\n  store volatile i8 0, ptr %to\n  br label %l")
# Its 40 frames of 100 bytes overflow the stack that a thread has by default.
RECURSIVE = """
; IN: i32 40
; OUT: i32 820
; FLAGS: -O0
define ptx_kernel void @test(ptr %in, ptr %out) {
  %n = load i32, ptr %in
  %sum = call i32 @sum(i32 %n)
  store i32 %sum, ptr %out
  ret void
}
define i32 @sum(i32 %n) {
  %frame = alloca [25 x i32]
  %slot = getelementptr i32, ptr %frame, i32 24
  store volatile i32 %n, ptr %slot
  %done = icmp eq i32 %n, 0
  br i1 %done, label %zero, label %more
zero:
  ret i32 0
more:
  %less = sub i32 %n, 1
  %rest = call i32 @sum(i32 %less)
  %own = load volatile i32, ptr %slot
  %sum = add i32 %own, %rest
  ret i32 %sum
}
"""
# Adds 1 to a variable, and stores it through the pointer in its argument.
COUNTER = """
@count = addrspace(1) global i32 10
@format = addrspace(1) constant [4 x i8] c"hi\\0A\\00"
define ptx_kernel void @k({i64, ptr} %pair) {
  %out = extractvalue {i64, ptr} %pair, 1
  %old = atomicrmw add ptr addrspace(1) @count, i32 1 monotonic
  store i32 %old, ptr %out
  call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @format to ptr), ptr null)
  ret void
}
declare i32 @vprintf(ptr, ptr)
"""
COUNT = Launch("k", [WithPointers(bytes(16), {8: Buffer(bytes(4))})])
EMPTY = ".version {}\n.target {}\n.address_size {}\n.visible .entry k() {{ ret; }}\n"


@pytest.fixture
def mock(monkeypatch, tmp_path):
    """Child processes find the mock before any real driver."""
    if not MOCK.exists():
        pytest.skip("the mock driver is built only where the C compiler finds cuda.h")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(MOCK.parent), prepend=os.pathsep)
    monkeypatch.setenv("PTXC", str(PTXC))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def session(mock):
    with closing(Session(Limits())) as session:
        yield session


def prepare(*arguments):
    return attempt(sys.executable, ROOT / "tests/gpu/prepare.py", "-o", "prepared", *arguments)


def prepare_modules(tmp_path, **modules: str):
    (tmp_path / "set").mkdir()
    for name, text in modules.items():
        (tmp_path / f"set/{name}.ll").write_text(text)
    return prepare("--suite", "none", "set")


def run_prepared(*arguments, **environment: str) -> tuple[int, str]:
    """Elsewhere, with no package, no module of the tree and no program to be found."""
    environment["LD_LIBRARY_PATH"] = str(MOCK.parent)
    shutil.copytree("prepared", "moved", dirs_exist_ok=True)
    command = [sys.executable, "-I", "-S", "moved", "--processes", "1", *arguments]
    done = attempt(*command, env={"PATH": "/nonexistent", **environment})
    assert done.stderr == ""
    return done.returncode, done.stdout


def totals(report: str, suite: str = "all") -> tuple[int, ...]:
    """Passed, failed, left out and unfinished."""
    row = re.search(rf"^{suite}\b.*? +(\d+) +(\d+) +(\d+) +(\d+)$", report, re.M)
    return tuple(map(int, row.groups()))


def test_the_bindings_are_those_of_cuda_h(mock):
    lines = ["#include <cuda.h>"]
    for name, parameters in cuda_driver.PARAMETERS.items():
        lines.append(f"CUresult (*to_{name})({parameters or 'void'}) = {name};")
    for name, type in cuda_driver.TYPES.items():
        lines.append(f'_Static_assert(sizeof({name}) == {ctypes.sizeof(type)}, "");')
        if issubclass(type, ctypes._Pointer):
            lines.append(f'_Static_assert(sizeof *({name})0 == {ctypes.sizeof(type._type_)}, "");')
    lines += [f'_Static_assert(CU_{each.name} == {each.value}, "");' for each in cuda_driver.CU]
    run(tool("cc"), "-Werror", "-fsyntax-only", "-x", "c", "-", input="\n".join(lines))


@pytest.mark.parametrize(
    ("calls", "error"),
    [
        ("", 3),
        ("cuda.cuInit(0)", 201),
        ("cuda.cuInit(0); cuda.cuDevicePrimaryCtxRetain(byref(context), 0)", 201),
    ],
)
def test_the_mock_needs_a_current_context_and_has_no_32_bit_functions(mock, calls, error):
    script = "from ctypes import *; cuda, context = CDLL('libcuda.so.1'), c_void_p()\n"
    script += f"{calls}\nprint(cuda.cuCtxSynchronize(), hasattr(cuda, 'cuMemAlloc'))"
    assert run(sys.executable, "-c", script) == f"{error} False\n"


def test_the_mock_keeps_an_error_and_has_shared_memory_asked_for(mock, ptxc):
    script = """
import sys
from execution.cuda_driver import *
from execution.machine import *
device = Device(1024)
device.load(sys.stdin.read())
def attempt(call, *arguments):
    try: call(*arguments)
    except Fault as fault: print(fault, file=sys.stderr)
launch = Launch("test", [bytes(8), bytes(8)])
kernel, (values, _) = device._kernel(device.module, launch), device._upload(launch, None)
attempt(device._launch, kernel, Launch("test", [], shared_bytes=49 << 10), values)
attempt(device._launch, kernel, launch, values)
attempt(device._call, "cuCtxSynchronize")
attempt(device.load, "")
"""
    done = attempt(sys.executable, "-c", script, input=ptxc(COPY), cwd=ROOT / "tests")
    assert done.stderr.splitlines() == [
        "cuLaunchKernel: CUDA_ERROR_INVALID_VALUE",
        "cuCtxSynchronize: CUDA_ERROR_ILLEGAL_ADDRESS",
        "cuModuleUnload: CUDA_ERROR_ILLEGAL_ADDRESS",
    ]


def test_the_driver_decides_which_modules_can_run(session):
    for header in ("9.0 sm_90 64", "8.0 sm_90a 64", "4.1 sm_52 64"):
        assert session.obstacle(EMPTY.format(*header.split())) is None
    assert "INVALID_PTX" in session.obstacle(EMPTY.format("8.8", "sm_100", 64))
    assert "UNSUPPORTED_PTX_VERSION" in session.obstacle(EMPTY.format("9.1", "sm_80", 64))
    assert session.obstacle(EMPTY.format("7.0", "sm_80", 32)) == "32-bit addresses"


def test_a_launch_is_held_to_the_limits_of_the_gpu(session):
    allowed = [{"block": (16, 1, 64)}, {"grid": (1, 65535, 1)}, {"shared_bytes": 227 << 10}]
    refused = [{"block": (1, 1, 65)}, {"block": (33, 32, 1)}, {"grid": (1, 1, 65536)}]
    refused.append({"shared_bytes": 228 << 10})
    launches = [Launch("k", [], **shape) for shape in refused + allowed]
    outcomes = list(session.run(EMPTY.format("8.0", "sm_90", 64), launches))
    assert ["INVALID_VALUE" in str(each) for each in outcomes] == [True] * 4 + [False] * 3
    assert all(isinstance(each, Result) for each in outcomes[4:])


def test_launches_share_a_module_and_leak_no_memory(session, ptxc):
    results = list(session.run(ptxc(COUNTER), [COUNT] * 100))
    assert [each.buffers for each in results] == [[struct.pack("<i", 10 + n)] for n in range(100)]
    assert {each.printed for each in results} == {"hi\n"}


def test_a_module_that_the_driver_refuses_fails_every_launch(session):
    outcomes = list(session.run(EMPTY.format("8.0", "sm_90", 64) + "oops", [COUNT] * 3))
    assert len(outcomes) == 3
    assert all(re.search(r"INVALID_PTX\n.*oops", str(each)) for each in outcomes)


def test_machine_run_resets_variables_and_skips_what_cannot_run(mock, ptxc, monkeypatch):
    with closing(Session(Limits())) as session:
        monkeypatch.setattr("execution.gpu_session._shared_session", lambda: session)
        stray = Launch("k", [bytes(16)])
        first, fault, *rest = machine.run(ptxc(COUNTER), [COUNT, stray, COUNT, COUNT], place="gpu")
        assert isinstance(fault, Fault) and rest == [first, first]
        with pytest.raises(machine.CannotRun, match="sm_100"):
            machine.run(ptxc(COUNTER, "--arch", "sm_100"), [COUNT], place="gpu")


def test_a_run_goes_on_after_a_wrong_value_a_fault_and_a_hang(mock, tmp_path):
    modules = {"a": WRONG, "b": FAULTING, "c": COPY, "d": ENDLESS, "e": COPY, "f": ""}
    assert prepare_modules(tmp_path, **modules).returncode == 0
    status, _ = run_prepared("--only", "d.ll", "--timeout", "0.5", "--report", "hang.txt")
    assert status == 1 and "set/d.ll\n    no answer in 0.5 s" in (tmp_path / "hang.txt").read_text()
    status, report = run_prepared("--only", "[^d].ll")
    assert (status, totals(report)) == (1, (2, 2, 1, 0))
    assert report.startswith("Mock H100 (sm_90), with the driver of CUDA 13.0\n")
    assert "set/a.ll\n    out is 07000000 feffffff 0000003f, not 08000000" in report
    assert "set/b.ll\n    cuCtxSynchronize: CUDA_ERROR_ILLEGAL_ADDRESS" in report
    assert "1 left out: the module has no OUT comment\n    set/f.ll" in report
    assert (tmp_path / "moved/report.txt").read_text() == report


def test_a_session_outlives_a_hang(mock, ptxc):
    launch = Launch("test", [Buffer(b"1234"), Buffer(bytes(4))])
    with closing(Session(Limits(launch_seconds=0.2))) as session:
        assert "no answer" in str(*session.run(ptxc(ENDLESS), [launch]))
        session.limits = Limits()
        assert next(session.run(ptxc(COPY), [launch])).buffers[1] == b"1234"


def test_the_stack_limit_is_raised(mock, tmp_path):
    prepare_modules(tmp_path, recursive=RECURSIVE)
    assert run_prepared()[0] == 0
    assert run_prepared("--stack", "1024")[0] == 1


def test_a_module_falls_back_to_a_target_that_the_gpu_runs(mock, tmp_path):
    (tmp_path / "manifest.tsv").write_text("file\tarch\tptx\nset/new.ll\tsm_100\t88\n")
    prepare_modules(tmp_path, new=COPY)
    assert ".target sm_100" in folder.read(tmp_path / "prepared")[0].codes[0]
    assert run_prepared()[0] == 0
    status, report = run_prepared(MOCK_CUDA_VERSION="11040")
    assert status == 2 and "1 left out: .version 7.8 .target sm_75" in report


def test_a_module_that_does_not_compile_fails_both_steps(mock, tmp_path):
    done = prepare_modules(tmp_path, bad=COPY + "oops", good=COPY)
    assert done.returncode == 1 and "bad.ll:13:1: error" in done.stderr
    status, report = run_prepared()
    assert (status, totals(report)) == (1, (1, 1, 0, 0))


def test_without_a_gpu_nothing_runs(mock, tmp_path):
    prepare_modules(tmp_path, copy=COPY)
    status, report = run_prepared(CUDA_VISIBLE_DEVICES="")
    assert (status, report) == (2, "no GPU: cuInit: CUDA_ERROR_NO_DEVICE\nNothing has run.\n")


def test_a_run_stops_in_time_and_says_what_is_left(mock, tmp_path):
    prepare_modules(tmp_path, a=COPY, b=ENDLESS, c=COPY)
    status, report = run_prepared("--minutes", "0.1", "--timeout", "1000")
    assert (status, totals(report)) == (3, (1, 0, 0, 2))
    assert "2 unfinished: the time was up" in report


def test_a_folder_of_other_files_is_not_written_over(mock, tmp_path):
    (tmp_path / "prepared/gpu").mkdir(parents=True)
    done = prepare_modules(tmp_path, copy=COPY)
    assert done.returncode == 1 and "neither empty nor a prepared folder" in done.stderr


def test_the_campaign_runs_in_the_configurations_that_the_gpu_takes(mock, tmp_path):
    tool("llc-22")
    assert prepare("--suite=calls", "--suite=casts", "--seed=1", "--cases=3").returncode == 0
    status, report = run_prepared("--processes", "2")
    assert (status, totals(report)) == (0, (30, 0, 12, 0))
    assert "12 left out: .version 8.8 .target sm_100" in report

    job = next(each for each in folder.read(tmp_path / "prepared") if each.suite == "casts")
    job.expected[1] = bytes(len(job.expected[1]))
    shutil.rmtree("moved")
    folder.write(tmp_path / "prepared", [[job]])
    status, report = run_prepared()
    assert (status, totals(report)) == (1, (2, 1, 0, 0)) and "    casts_1 (" in report


def test_the_benchmark_picks_its_target_checks_and_times(mock, tmp_path):
    tool("clang-22"), tool("llc-22")
    assert prepare("--suite", "benchmark").returncode == 0
    jobs = {job.name.partition("/")[2]: job for job in folder.read(tmp_path / "prepared")}
    transpose = replace(jobs["transpose"], scale=2, rounds=2, repeats=2)
    broken = [
        [code.replace("shfl.sync.up", "shfl.sync.down"), code] for _, code in jobs["scan"].codes
    ]
    folder.write(tmp_path / "prepared", [[transpose, replace(jobs["scan"], codes=broken)]])
    status, report = run_prepared()
    assert (status, totals(report)) == (1, (1, 1, 0, 0)) and "elements differ" in report
    # The mock's clock counts instructions.
    ours, theirs = (machine.run(code, [transpose.launch])[0] for code in transpose.codes[2])
    times = f"{ours.instructions / 500:.1f} +{theirs.instructions / 500:.1f}"
    assert re.search(rf"^transpose +sm_90 +{times} ", report, re.M)


def test_a_tolerance_allows_only_rounding_and_its_outliers():
    def problem(tolerance: Tolerance, *values):
        ours, theirs = (struct.pack(f"3{tolerance.element}", *each) for each in (values, (1, 2, 3)))
        return tolerance.problem(Result([ours], 0, ""), Result([theirs], 0, ""))

    assert not problem(Tolerance("f"), 1, 2.0001, 3) and problem(Tolerance("f"), 1, 2.01, 3)
    assert problem(Tolerance("f"), 1, float("nan"), 3) and problem(Tolerance(), 1, 2, 4)
    assert not problem(Tolerance(outliers=1), 9, 2, 3) and problem(Tolerance(outliers=1), 9, 9, 3)
