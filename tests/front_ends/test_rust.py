"""Rust's kernels, linked with its core library. RUSTFLAGS may name a sysroot with the target."""

import os
import shutil
import struct
from pathlib import Path

import pytest
from execution import machine
from execution.machine import Buffer, Launch
from hardware import HAS_GPU, PLACE
from pages import example, run_in_shell
from toolchain import ROOT, run

FORMATTING = """
struct Text<'a>(&'a mut [u8]);

impl core::fmt::Write for Text<'_> {
    fn write_str(&mut self, part: &str) -> core::fmt::Result {
        let (written, rest) = core::mem::take(&mut self.0).split_at_mut(part.len());
        written.copy_from_slice(part.as_bytes());
        self.0 = rest;
        Ok(())
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn describe(numbers: *mut u32, count: usize, text: *mut [u8; 32]) {
    use core::fmt::Write;
    let (numbers, text) = unsafe { (slice::from_raw_parts_mut(numbers, count), &mut *text) };
    let repeats = numbers[..count / 2] == numbers[count / 2..];
    numbers.sort_unstable();
    write!(Text(text), "{numbers:?} {repeats}").unwrap();
}
"""


@pytest.fixture
def rustc(monkeypatch) -> list[str]:
    monkeypatch.setenv("RUSTC_BOOTSTRAP", "1")
    program = shutil.which("rustc") or pytest.skip("Rust is not installed")
    command = [program, *os.environ.get("RUSTFLAGS", "").split()]
    if not libraries(command, "core"):
        pytest.skip("Rust lacks the target: run ./dev front-ends")
    return command


def libraries(rustc: list[str], name: str) -> list[Path]:
    folder = run(*rustc, "--print=target-libdir", "--target=nvptx64-nvidia-cuda").strip()
    return list(Path(folder).glob(f"lib{name}-*.rlib"))


def build(folder: Path, rustc: list[str], more: str = "", *options: str) -> str:
    (folder / "kernel.rs").write_text((ROOT / "examples/rust/kernel.rs").read_text() + more)
    script = " ".join([example("docs/front-ends.md", "kernel.rs").rstrip(), *options])
    run_in_shell(script, folder, rustc=rustc)
    ptx = (folder / "kernel.ptx").read_text()
    assert ".extern" not in ptx
    return ptx


def test_a_kernel_that_indexes_a_slice(tmp_path, rustc, assemble):
    ptx = build(tmp_path, rustc)
    assert ".target sm_80" in ptx and assemble(ptx)

    def gathering(*indices):
        table = [Buffer(struct.pack("<3f", 10, 20, 30)), struct.pack("<Q", 3)]
        buffers = [Buffer(struct.pack("<2I", *indices)), Buffer(bytes(8))]
        return Launch("gather", table + buffers, block=(2, 1, 1))

    within, beyond = machine.run(ptx, [gathering(2, 0), gathering(1, 3)], place=PLACE)
    assert within.buffers[2] == struct.pack("<2f", 30, 10)
    assert isinstance(beyond, machine.Fault) and (HAS_GPU or "trap" in str(beyond))


def test_a_kernel_that_compares_sorts_and_formats(tmp_path, rustc):
    (builtins,) = libraries(rustc, "compiler_builtins")
    ptx = build(tmp_path, rustc, FORMATTING, f"--link='{builtins}'")
    numbers = [Buffer(struct.pack("<4I", 70, 3, 70, 3)), struct.pack("<Q", 4)]
    launch = Launch("describe", [*numbers, Buffer(bytes(32))])
    (outcome,) = machine.run(ptx, [launch], place=PLACE)
    assert outcome.buffers[1].rstrip(b"\0") == b"[3, 3, 70, 70] true"
