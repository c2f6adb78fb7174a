"""How ptxc-launch runs jobs: statuses, signals, long commands. A script stands in for clang."""

import os
import pty
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from toolchain import LAUNCHER, PTXC, ROOT, attempt, run

# As a job, it copies its last argument to the path after -o.
COMPILER = """#!/bin/sh
echo "$@" >>calls
echo "${CCACHE_DISABLE:-on}" >>caching
case " $* " in
*" -### "*) : >"$TMPDIR/left by the driver"; cat jobs >&2 ;;
*" -cc1 "*) while [ "$1" != -o ]; do shift; done; cp "$3" "$2" ;;
*) echo "alone in $TMPDIR" ;;
esac
"""
DEVICE_JOB = ["./cc", "-cc1", "-triple", "nvptx64", "-S", "-o", "k.ptx", ROOT / "examples/saxpy.ll"]
# It leaves a file, says that it has started, and notes the signal that ends it.
WAITING = """: >"$TMPDIR/left by a job"; for s in HUP INT TERM; do
trap "echo $s >caught; exit 0" $s; done; echo started; read -r line; echo "$line" >read"""


@dataclass
class Driver:
    folder: Path

    def __post_init__(self):
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.place = {"cwd": self.folder, "env": os.environ | {"TMPDIR": str(self.temporary)}}
        for name in "cc", "clang":
            (self.folder / name).write_text(COMPILER)
            (self.folder / name).chmod(0o755)

    def lists(self, *jobs):
        escaped = str.maketrans({character: f"\\{character}" for character in '"\\$'})
        lines = ("".join(f' "{str(word).translate(escaped)}"' for word in job) for job in jobs)
        (self.folder / "jobs").write_text("".join(f"{line}\n" for line in lines))

    def launch(self, *command, **keywords):
        done = attempt(LAUNCHER, *command or ["./cc"], **self.place, **keywords)
        assert list(self.temporary.iterdir()) == []
        return done

    def start(self, **keywords):
        self.lists(DEVICE_JOB, ["sh", "-c", WAITING], ["touch", "later"])
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = subprocess.Popen([LAUNCHER, "./cc"], **pipes, **self.place, **keywords)
        assert process.stdout.readline() == b"started\n"
        return process

    def read(self, name):
        return (self.folder / name).read_text()


@pytest.fixture
def driver(tmp_path):
    return Driver(tmp_path)


def test_the_ptx_is_that_of_the_command(driver):
    driver.lists(DEVICE_JOB, ["cat", "k.ptx"])
    assert driver.launch().stdout == run(PTXC, "-O0", DEVICE_JOB[-1], "-o", "-")


def test_words_reach_a_job_as_they_are(driver):
    words = ["", " ", '"', "\\", "$HOME", "`id`", "a\nb", '\n "touch" "x"\n', "*", "é"]
    driver.lists(DEVICE_JOB, ["printf", "%s|", *words])
    assert driver.launch().stdout == "".join(f"{word}|" for word in words)


def test_a_job_that_is_too_long_gets_a_response_file(driver):
    (driver.folder / "show").write_text('#!/bin/sh\ncat "${1#@}"')
    (driver.folder / "show").chmod(0o755)
    driver.lists(DEVICE_JOB, ["./show", "x" * 200_000, 'a "b"'])
    assert driver.launch().stdout == f' "{"x" * 200_000}" "a \\"b\\""\n'


def test_the_first_failure_gives_the_status(driver):
    driver.lists(DEVICE_JOB, ["sh", "-c", "echo why >&2; : >out; exit 37", "-o", "out"], ["echo"])
    done = driver.launch()
    assert (done.returncode, done.stdout) == (37, "")
    assert done.stderr.startswith("why\nptxc-launch: error: sh failed with exit status 37;")
    assert not (driver.folder / "out").exists()


def test_a_job_that_is_killed_ends_the_launcher_likewise(driver):
    driver.lists(DEVICE_JOB, ["sh", "-c", "kill -KILL $$"])
    done = driver.launch()
    assert done.returncode == -signal.SIGKILL and "sh was killed" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_driver_that_is_killed_is_not_run_again_without_ptxc(driver, number):
    (driver.folder / "clang").write_text(f'#!/bin/sh\necho "$@" >>calls; kill -{number:d} $$')
    done = driver.launch(
        "./clang", "k.cu", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert (done.returncode, driver.read("calls")) == (-number, "k.cu -###\n")
    assert "warning" not in done.stderr


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_a_signal_goes_to_the_job_and_then_ends_the_launcher(driver, number):
    with driver.start(preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        process.send_signal(number)
        assert process.wait(timeout=60) == -number
    assert f"SIG{driver.read('caught')}" == f"{number.name}\n"
    assert not (driver.folder / "later").exists() and list(driver.temporary.iterdir()) == []


def test_signals_that_were_ignored_stay_so(driver):
    def ignore():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    with driver.start(preexec_fn=ignore) as process:
        process.send_signal(signal.SIGHUP)
        process.communicate(b"input\n", timeout=60)
    assert process.returncode == 0 and driver.read("read") == "input\n"
    assert (driver.folder / "later").exists()


def test_a_signal_ends_ptxcs_own_step(driver):
    os.mkfifo(driver.folder / "spec")
    driver.lists(DEVICE_JOB)
    with (
        subprocess.Popen([LAUNCHER, "--spec=spec", "./cc"], **driver.place) as process,
        open(driver.folder / "spec", "w"),
    ):
        process.terminate()
        assert process.wait(timeout=60) == -signal.SIGTERM
    assert list(driver.temporary.iterdir()) == []


def test_a_command_without_device_code_gets_its_own_environment_back(driver):
    driver.lists(["touch", "unwanted"])
    assert driver.launch("./cc", "-c", "a.c").stdout == f"alone in {driver.temporary}\n"
    assert driver.read("calls") == "-### -c a.c\n-c a.c\n"
    assert not (driver.folder / "unwanted").exists()


def test_clang_is_not_asked_about_plain_c(driver):
    driver.launch("./clang", "-I/cuda/include", "a.c")
    assert driver.read("calls") == "-I/cuda/include a.c\n"


@pytest.mark.parametrize(
    "hint", ["-xcuda", "--target=nvptx64", "--offload-arch=sm_90", "--config=g"]
)
def test_clang_is_asked_about_a_source_of_any_name(driver, hint):
    driver.lists(DEVICE_JOB)
    assert driver.launch("./clang", hint, "a.c").returncode == 0
    assert ".entry saxpy" in driver.read("k.ptx")


def test_a_terminal_keeps_its_colours(driver):
    driver.lists()
    driver.place["env"] |= {"TERM": "xterm", "NO_COLOR": ""}
    outer, inner = pty.openpty()
    driver.launch("./cc", "-c", stderr=inner)
    os.close(outer), os.close(inner)
    assert driver.read("calls") == "-### -fdiagnostics-color=always -c\n-c\n"


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        (["--color=never"], 2, "no compiler"),
        (["--fmda=false", "./cc"], 2, "did you mean '--fmad'"),
        (["./none", "k.cu"], 127, "cannot run './none'"),
        (["clang-none"], 127, "cannot run 'clang-none'"),
        (["./jobs"], 126, "cannot run './jobs'"),
    ],
)
def test_a_bad_command(driver, command, status, message):
    driver.lists(DEVICE_JOB)
    done = driver.launch(*command)
    assert done.returncode == status and done.stderr.startswith("ptxc-launch: error: ")
    assert message in done.stderr


def test_help_and_version():
    assert run(LAUNCHER, "--help").startswith("usage: ptxc-launch ")
    assert run(LAUNCHER, "--version") == run(PTXC, "--version").replace("ptxc", "ptxc-launch")


def test_ccache_is_off_only_while_the_jobs_are_listed(driver):
    driver.place["env"].pop("CCACHE_DISABLE", None)
    driver.lists(["true"])
    assert driver.launch().returncode == 0
    assert driver.read("caching").split() == ["1", "on"]
