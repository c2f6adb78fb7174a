"""The benchmark commands work. What they measure is not asserted."""

import importlib
import os
import shutil
import sys

from debug.modules import shapes_module
from toolchain import PTXC, ROOT, libdevice, passes_in_table, run, tool


def benchmark(script: str, *arguments) -> str:
    environment = os.environ | {"PTXC": str(PTXC)}
    return run(sys.executable, ROOT / "benchmarks" / script, *arguments, env=environment)


def test_the_kernels_compute_the_same_as_with_llc():
    tool("clang-22"), tool("llc-22")
    report = benchmark("run_time.py", "--interpret")
    kernels = [path.stem for path in ROOT.glob("benchmarks/kernels/*.cu")]
    assert len(kernels) == 12 and all(f"\n{kernel} " in report for kernel in kernels)


def test_compile_time_is_measured_on_a_folder(tmp_path):
    tool("llc-22")
    shutil.copy(ROOT / "examples/saxpy.ll", tmp_path)
    (tmp_path / "broken.ll").write_text("oops")
    report = benchmark("compile_time.py", tmp_path)
    assert "\nsaxpy " in report and "left out: ptxc refuses it" in report and "stripped" in report


def test_each_feature_of_the_command_is_timed():
    tool("clang-22"), tool("llc-22"), libdevice()
    rows = benchmark("features.py", "--only=command", "--small", "--runs=1").splitlines()[2:]
    assert len(rows) == 11 and all(float(row.split("|")[-2]) > 0 for row in rows)


def test_every_awkward_shape_compiles(monkeypatch):
    report = benchmark("growth.py", "--count=64", "--runs=1", "--only", "^[^/]*$|^licm/")
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    assert all(f"{each.__name__} " in report for each in importlib.import_module("growth").SHAPES)
    assert "\nlicm/invariants " in report


def test_each_pass_has_a_shape_that_it_changes_throughout(monkeypatch):
    monkeypatch.setenv("PTXC", str(PTXC))
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    shapes = importlib.import_module("repeats").shapes()
    assert {name.partition("/")[0] for name in shapes} >= set(passes_in_table()) - {"read"}
    module = shapes["dse/overwritten"](900)
    before, after = (run(PTXC, "-", "--passes", name, input=module) for name in ("read", "dse"))
    assert before.count("store ") - after.count("store ") > 100


def test_debug_information_is_compared_with_llcs(tmp_path):
    tool("llc-22"), tool("llvm-dwarfdump-22"), tool("ptxas")
    (tmp_path / "shapes.ll").write_text(shapes_module("-O0"))
    theirs, both = benchmark("debug_info.py", tmp_path, "-O0").split("\ntotal")[1].split()[:2]
    assert theirs == both != "0"
