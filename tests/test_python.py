"""The Python module: the installed one if there is one, else the checkout's with this build."""

import importlib
import io
import os
import pickle
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hosts import BROKEN, CALLS_LIBDEVICE, SAXPY, STAND_IN, load
from pages import example
from toolchain import BUILD, PTXC, ROOT, attempt, bitcode_of, libdevice, run

CALLER = "declare i32 @g()\ndefine i32 @f() {\n  %x = call i32 @g()\n  ret i32 %x\n}\n"
CALLEE = "define i32 @g() {\n  ret i32 41\n}\ndefine i32 @unused() {\n  ret i32 1\n}\n"


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        if not os.environ.get("PTXC_TEST_WHEEL"):
            load(BUILD / "libptxc.so")
            folder = tmp_path_factory.mktemp("site") / "ptxc"
            shutil.copytree(ROOT / "python/ptxc", folder)
            (folder / "libptxc.so").symlink_to(BUILD / "libptxc.so")
            (folder / "nvvm").symlink_to(STAND_IN.parent)
            patch.syspath_prepend(folder.parent)
        yield importlib.import_module("ptxc")


def test_meson_installs_every_file_of_the_package():
    listed = (ROOT / "python/meson.build").read_text()
    assert [path for path in ROOT.glob("python/ptxc/*.*") if f"/{path.name}'" not in listed] == []


def test_text_bytes_and_files_give_the_commands_ptx(module, ptxc):
    text = SAXPY.read_text()
    expected = ptxc(text, "--arch=sm_90")
    for ir in text, text.encode(), bytearray(text.encode()), SAXPY, [SAXPY]:
        assert module.compile(ir, arch="sm_90") == expected
    assert module.compile(text) == ptxc(text) != expected
    assert run(PTXC, "--version").split() == ["ptxc", module.__version__]


def test_the_manuals_example(module, capsys):
    exec(example("docs/front-ends.md", "except ptxc.Error"))
    printed = capsys.readouterr().out
    assert ".target sm_90" in printed and "\nf.ll 1 " in printed


def test_bitcode(module):
    assert module.compile(bitcode_of(SAXPY.read_text())) == module.compile(SAXPY)


def test_options_are_the_librarys(module, ptxc):
    options = {"ptx": 8.4, "ftz": True, "fmad": False, "max_registers": 40, "prec_div": None}
    flags = "--arch=sm_80", "--ptx=8.4", "--ftz", "--fmad=false", "--max-registers=40"
    assert module.compile(SAXPY, "sm_80", **options) == ptxc(SAXPY.read_text(), *flags)
    for bad, says in ({"arch": "sm_1"}, "unknown GPU"), ({"colour": 1}, "colour"):
        with pytest.raises(module.Error, match=says) as caught:
            module.compile(SAXPY, **bad)
        assert (caught.value.file, caught.value.line) == (None, None)


def test_modules_are_linked_whole_and_libraries_as_needed(module, ptxc):
    assert "unused" in module.compile([CALLER, CALLEE])
    for library in CALLEE.encode(), [str(ptxc.write("callee.ll", CALLEE))]:
        ptx = module.compile(CALLER, link=library)
        assert "41" in ptx and "unused" not in ptx


def test_an_error_has_its_place_and_can_be_pickled(module, ptxc):
    with pytest.raises(module.Error) as caught:
        module.compile(BROKEN, name="broken.ll")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == ("broken.ll", 2, 16)
    assert error.message == ptxc.error(BROKEN)
    assert str(error).startswith(f"broken.ll:2:16: error: {error.message}\n  %x = add")


def test_an_error_names_the_source_at_fault(module):
    for sources, name in (
        ({"ir": [CALLER, BROKEN]}, "<ir>[1]"),
        ({"ir": "", "spec": b"["}, "<spec>"),
    ):
        with pytest.raises(module.Error) as caught:
            module.compile(**sources)
        assert caught.value.file == name


@pytest.mark.parametrize("ir", [None, io.StringIO(CALLEE), [CALLER, 3]])
def test_what_is_no_source_is_a_type_error(module, ir):
    with pytest.raises(TypeError, match=r"^<ir>(\[1\])? must be a str, bytes, a path or a list"):
        module.compile(ir)


def test_a_nul_does_not_cut_the_output_short(module, ptxc):
    text = f'module asm "// \\00"\n{CALLEE}'
    assert module.compile(text) == ptxc(text)


def test_an_import_is_acted_on_once_though_another_finder_asks_again(module, tmp_path, monkeypatch):
    class Redirector:
        def find_spec(self, name, path, target=None):
            others = (finder for finder in sys.meta_path if finder is not self)
            return next(filter(None, (finder.find_spec(name, path) for finder in others)), None)

    (tmp_path / "watched.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    imported = []
    watcher = module._imports.ImportWatcher({"watched"}, imported.append)
    monkeypatch.setattr(sys, "meta_path", [watcher, Redirector(), *sys.meta_path])
    importlib.import_module("watched")
    assert imported == ["watched"]


def test_threads_compile_and_fail_side_by_side(module):
    def work(number: int) -> str:
        try:
            return module.compile(
                CALLEE.replace("41", str(number) if number % 2 else f"%v{number}")
            )
        except module.Error as error:
            return error.message

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(200))) == list(map(work, range(200)))
    assert "%v40" in work(40) and ", 41;" in work(41)


def test_libdevice_is_found_in_nvidias_wheels(module, tmp_path, monkeypatch):
    for variable in "PTXC_LIBDEVICE", "CUDA_HOME", "CUDA_PATH":
        monkeypatch.delenv(variable, raising=False)
    assert module.compile(CALLS_LIBDEVICE) == module.compile(CALLS_LIBDEVICE, libdevice=libdevice())
    for package in "cuda_nvcc", "cu13":
        path = tmp_path / f"nvidia/{package}/nvvm/libdevice/libdevice.10.bc"
        path.parent.mkdir(parents=True)
        path.write_text(f"this is {package}")
        monkeypatch.syspath_prepend(tmp_path)
        with pytest.raises(module.Error) as caught:
            module.compile(CALLS_LIBDEVICE)
        assert caught.value.file == str(path)


def test_a_libdevice_that_has_changed_is_read_again(module, tmp_path):
    path = tmp_path / "libdevice.ll"
    for number, bits in ("1.0", "3F800000"), ("16.0", "41800000"):
        path.write_text(f"define float @__nv_expf(float %x) {{ ret float {number} }}")
        assert bits in module.compile(CALLS_LIBDEVICE, libdevice=path)


def test_libdevice_is_read_only_when_it_is_needed(module, tmp_path, monkeypatch):
    monkeypatch.setenv("PTXC_LIBDEVICE", str(tmp_path / "absent.bc"))
    assert ".entry saxpy" in module.compile(SAXPY)
    with pytest.raises(FileNotFoundError, match="absent.bc"):
        module.compile(CALLS_LIBDEVICE)


@pytest.mark.parametrize("front_end", ["numba", "triton"])
def test_a_front_end_that_is_not_installed_is_an_error(module, front_end):
    script = f"import sys; sys.path.append({module.__path__[0] + '/..'!r}); import ptxc\n"
    script += f"sys.path.pop(); ptxc.{front_end}.disable(); ptxc.{front_end}.enable()"
    done = attempt(sys.executable, "-IS", "-c", script)
    assert done.stderr.splitlines()[-1].startswith("ptxc.Error: ") and front_end in done.stderr
