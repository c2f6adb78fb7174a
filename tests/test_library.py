"""libptxc and the libNVVM stand-in, as a host program sees them."""

import platform
import re
from ctypes import CDLL, c_size_t

import pytest
from hosts import (
    BAD_INPUT,
    BAD_OPTION,
    BROKEN,
    CALLS_LIBDEVICE,
    MODULE,
    OK,
    SAXPY,
    STAND_IN,
    Finder,
    Job,
    Source,
)
from kernels import many_kernels
from toolchain import BUILD, ROOT, libdevice, missing, run, tool


def exports(*arguments) -> set[str]:
    return set(
        re.findall(r"^\w+ [A-Z] (\S+)$", run(tool("nm"), "--defined-only", *arguments), re.M)
    )


@pytest.fixture
def stress():
    path = BUILD / "tests/stress"
    if not path.exists():
        missing(f"{path} is not built: run `ninja test-programs`")
    return lambda *arguments: run(path, *arguments, timeout=600)


def test_threads_compile_at_once(stress, ptxc):
    stress("threads", ptxc.write("many.ll", many_kernels(20)))


def test_threads_share_a_cache(stress, ptxc):
    calls = [CALLS_LIBDEVICE.replace(b"expf", name) for name in (b"sinf", b"lgammaf", b"erff")]
    module = b"".join(text.replace(b"@f(", b"@f%d(" % n) for n, text in enumerate(calls))
    stress("cache", ptxc.write("calls.ll", module), libdevice())


@pytest.mark.parametrize("count", [20, 500])
def test_any_allocation_may_fail(stress, ptxc, count):
    stress("memory", ptxc.write("many.ll", many_kernels(count)))


def test_any_allocation_may_fail_while_a_spec_loads(stress, ptxc):
    stress("memory", SAXPY, ptxc.write("spec.yaml", "format: 1\n"))


def test_the_chunk_pool_on_several_threads(stress):
    run(BUILD / "tests/chunk_pool")


def test_ten_thousand_compiles_leak_nothing(stress):
    stress("leaks", SAXPY)


@pytest.mark.parametrize("arguments", [["-D", BUILD / "libptxc.so"], [BUILD / "libptxc.a"]])
def test_only_the_header_is_exported(arguments):
    declared = re.findall(r"^PTXC_API .*?(\w+)\(", (ROOT / "include/ptxc.h").read_text(), re.M)
    assert exports(*arguments) == set(declared)


def test_the_stand_in_exports_only_libnvvms_names():
    declared = re.findall(r"^PTXC_API .*?(\w+)\(", (ROOT / "src/nvvm/nvvm.h").read_text(), re.M)
    assert exports("-D", STAND_IN) == set(declared)


@pytest.mark.unsanitized
def test_the_library_calls_nothing_that_exits_prints_or_opens():
    called = set(re.findall(r"U (\w+)", run(tool("nm"), "-u", BUILD / "libptxc.a")))
    forbidden = "abort exit _exit __assert_fail printf fprintf puts fputs fwrite fopen open getenv"
    assert "malloc" in called and not called & set(forbidden.split())


def test_the_header_is_strict_c99_and_cpp():
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-pedantic"]
    run(tool("cc"), *flags, "-std=c99", "-x", "c", ROOT / "include/ptxc.h")
    run(tool("c++"), *flags, "-std=c++11", "-x", "c++", ROOT / "include/ptxc.h")


@pytest.fixture
def job():
    job = Job()
    yield job
    job.destroy()


def test_one_job_compiles_for_several_gpus_as_the_command_does(job, ptxc):
    assert job.add(SAXPY.read_bytes()) == OK
    for gpu in "sm_80", "sm_90":
        assert job.set_option(b"arch", gpu.encode()) == job.compile() == OK
        assert job.output(None).decode() == ptxc(SAXPY.read_text(), "--arch", gpu)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the rounding modes are x86's")
def test_constants_ignore_the_hosts_rounding_mode(job):
    libm, to_nearest, upward = CDLL("libm.so.6"), 0, 0x800
    assert job.add(b"define double @f() {\n %x = fdiv double 1.0, 3.0\n ret double %x\n}") == OK
    libm.fesetround(upward)
    try:
        status, mode = job.compile(), libm.fegetround()
    finally:
        libm.fesetround(to_nearest)
    assert (status, mode) == (OK, upward)
    assert b"0d3FD5555555555555" in job.output(None)


def test_a_diagnostic_is_data(job):
    assert (job.add(BROKEN), job.compile(), job.output(None)) == (OK, BAD_INPUT, b"")
    error = job.error()
    assert (error.severity, error.file, error.line, error.column) == (b"error", b"given.ll", 2, 16)
    assert error.text.startswith(b"given.ll:2:16: error: " + error.message + b"\n")
    assert re.sub(rb"\033\[[\d;]+m", b"", error.colored_text) == error.text != error.colored_text


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        (b"optimise", b"true", b"unknown option 'optimise'; did you mean 'optimize'?"),
        (b"optimize", b"2", b"'optimize' takes true or false, not '2'"),
        (b"emit", b"elf", b"'emit' takes ptx, ir or none, not 'elf'"),
        (b"arch", None, b"an option needs a name and a value"),
    ],
)
def test_a_refused_option_leaves_the_job_usable(job, name, value, message):
    assert job.set_option(name, value) == BAD_OPTION
    assert (job.error().file, job.error().message) == (None, message)
    assert job.add(SAXPY.read_bytes()) == job.compile() == OK
    assert not job.get_diagnostic(c_size_t(0))


def test_misuse_is_an_error(job):
    assert job.compile() == BAD_OPTION and b"no module" in job.error().message
    assert job.add(b"", role=7) == BAD_OPTION and b"role" in job.error().message
    assert job.add_source(MODULE, None) == BAD_OPTION and b"no bytes" in job.error().message


@pytest.mark.parametrize("depth", [1, 100])
def test_libdevice_is_asked_for_once_and_only_when_needed(job, depth):
    """A deep type makes the compile start again on another stack."""
    library = b"define float @__nv_expf(float %x) {\n  ret float 42.0\n}\n"
    library += b"%deep = type " + b"{" * depth + b"}" * depth
    requests = []

    @Finder
    def finder(_, found):
        requests.append(True)
        found[0] = Source(b"libdevice", library, len(library))
        return 1

    job.set_libdevice_finder(finder, None)
    assert job.add(SAXPY.read_bytes()) == job.compile() == OK and not requests
    assert job.add(CALLS_LIBDEVICE) == job.compile() == OK and len(requests) == 1
    assert b"42280000" in job.output(None)
