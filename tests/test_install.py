"""ptxc builds away from its checkout, installs, and serves another project."""

import os
import shutil
from pathlib import Path

import pytest
from toolchain import ROOT, attempt, llvm_tool, run, tool

pytestmark = pytest.mark.unsanitized

SAXPY = ROOT / "examples/saxpy.ll"
QUICK_AND_STRICT = [
    "-Doptimization=0",
    "-Dwerror=true",
    "-Dptxc:optimization=0",
    "-Dptxc:werror=true",
]


def meson(*arguments, **environment) -> str:
    return run(tool("meson"), *arguments, env=os.environ | environment, timeout=900)


def clone(folder: Path) -> Path:
    """The last commit, so changes that are not yet committed go untested here."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run(tool("git"), "clone", "--quiet", "--depth=1", ROOT.as_uri(), folder)
    return folder


def unpacked_release(folder: Path) -> Path:
    meson("setup", folder / "dist", clone(folder / "clone"))
    meson("dist", "-C", folder / "dist", "--no-tests", "--formats=gztar")
    (archive,) = folder.glob("dist/meson-dist/*.tar.gz")
    run(tool("tar"), "-xf", archive, "-C", folder)
    (source,) = folder.glob("ptxc-*")
    return source


def test_a_release_archive_serves_as_a_subproject_and_once_installed(tmp_path, ptxc):
    """One build shows both, and that clang has no warnings."""
    work, prefix = tmp_path / "work", tmp_path / "prefix"
    project, build = work / "project", work / "build"
    source = unpacked_release(work)
    meson("setup", work / "alone", source)
    shutil.copytree(ROOT / "examples/library", project)
    shutil.copytree(source, project / "subprojects/ptxc")
    options = [f"--prefix={prefix}", "--libdir=lib", "--wrap-mode=forcefallback", *QUICK_AND_STRICT]
    meson("setup", build, project, *options, CC=llvm_tool("clang"))
    meson("install", "-C", build)
    assert ".entry answer" in run(build / "compile")
    shutil.rmtree(work)

    installed = """include/ptxc.h lib/libptxc.a lib/libptxc.so.0 lib/ptxc/nvvm/libnvvm.so.4
        bin/ptxc-launch share/man/man1/ptxc-launch.1
        share/man/man1/ptxc.1 share/man/man3/libptxc.3 share/man/man5/ptxc-spec.5
        share/ptxc/specs/nvptx/target.yaml share/bash-completion/completions/ptxc"""
    assert [name for name in installed.split() if not (prefix / name).exists()] == []
    assert not list(prefix.glob("lib/libnvvm*"))
    specs = [
        sorted(path.relative_to(folder) for path in folder.rglob("*.yaml"))
        for folder in (prefix / "share/ptxc/specs", ROOT / "specs")
    ]
    assert specs[0] == specs[1]
    for options in [], ["--spec", ptxc.write("spec.yaml", "format: 1\n")]:
        ptx = run(prefix / "bin/ptxc", SAXPY, "-o", "-", *options, cwd=prefix, env={})
        assert ptx == ptxc(SAXPY.read_text())

    environment = os.environ | {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    program = tmp_path / "compile"
    for linking, for_compiler in ([], f"-Wl,-rpath,{prefix}/lib"), (["--static"], "-static"):
        flags = run(tool("pkg-config"), "--cflags", "--libs", *linking, "ptxc", env=environment)
        source = ROOT / "examples/library/compile.c"
        run(tool("cc"), source, for_compiler, *flags.split(), "-o", program)
        assert ".target sm_90" in run(program, "sm_90")
        assert "sm_1" in attempt(program, "sm_1").stderr
