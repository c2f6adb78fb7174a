"""Which GPU and PTX version a module is compiled for."""

import re

import pytest
from toolchain import bitcode_of

NVPTX, X86 = "nvptx64-nvidia-cuda", "x86_64-unknown-linux-gnu"


def module(*attributes: str, triple: str = NVPTX, name: str = "f") -> str:
    """A function for each string of attributes, from the second line on."""
    functions = (
        f"define void @{name}{n}() {text} {{ ret void }}\n" for n, text in enumerate(attributes)
    )
    return f'target triple = "{triple}"\n' + "".join(functions)


def cpu(name: str) -> str:
    return f'"target-cpu"="{name}"'


def header(ptx: str) -> str:
    return " ".join(re.search(r"^\.version (\S+)\n\.target (\S+)$", ptx, re.MULTILINE).groups())


@pytest.mark.parametrize("name", ["sm_139", "sm_54", "sm_80a", "sm_1000", "compute_90", "gfx942"])
def test_an_unknown_gpu_is_an_error_unless_one_is_chosen(ptxc, name):
    ptxc.error(module(cpu(name)), at="2", says=f"'{name}'.*--arch")
    assert header(ptxc(module(cpu(name)), "--arch", "sm_80")) == "7.0 sm_80"


@pytest.mark.parametrize("first", ["sm_80", "sm_30", "generic"])
def test_an_unknown_gpu_is_found_behind_another(ptxc, first):
    ptxc.error(module(cpu(first), cpu("sm_139")), at="3", says="'sm_139'")
    ptxc.write("first.ll", module(cpu(first), name="g"))
    ptxc.error(module(cpu("sm_139")), "first.ll", at="2", says="'sm_139'")


def test_an_unknown_gpu_in_bitcode(ptxc):
    ptxc.error(bitcode_of(module(cpu("sm_139"))), says="'sm_139'.*--arch")


@pytest.mark.parametrize("name", ["", "generic", "sm_20", "sm_30", "sm_37"])
def test_a_module_for_any_gpu_gets_the_default(ptxc, name):
    assert header(ptxc(module(cpu(name)))) == "6.3 sm_75"
    assert header(ptxc(module(cpu("sm_90"), cpu(name)))) == "7.8 sm_90"


def test_the_cpu_of_another_machine_does_not_count(ptxc):
    for_a_host = module(cpu("x86-64"), triple=X86, name="g")
    assert header(ptxc(for_a_host)) == "6.3 sm_75"
    ptxc.write("host.ll", for_a_host)
    assert header(ptxc(module(cpu("sm_80")), "host.ll")) == "7.0 sm_80"


def test_a_library_chooses_neither_gpu_nor_version(ptxc):
    ptxc.write("library.ll", module(cpu("sm_139") + ' "target-features"="+ptx99"', name="g"))
    caller = "declare void @g0()\ndefine void @f() { call void @g0() ret void }"
    assert header(ptxc(caller, "--link", "library.ll")) == "6.3 sm_75"


@pytest.mark.parametrize("version", ["9.1", "9.2", "9.3", "9.4", "9.5"])
def test_a_recent_version_assembles(ptxc, assemble, version):
    ptx = ptxc(module(""), "--ptx", version)
    assert header(ptx) == f"{version} sm_75" and assemble(ptx)


def test_a_gpu_names_the_version_that_it_needs(ptxc):
    done = ptxc.run("-", "--arch", "sm_107", "--ptx", "9.3", input="")
    assert done.returncode == 2 and "sm_107 needs PTX 9.4" in done.stderr


# One instruction from PTX 8.8 on.
WIDE_COPY = """define void @f(ptr addrspace(1) %p) "target-features"="{}" {{
  store <8 x i32> zeroinitializer, ptr addrspace(1) %p, align 32
  ret void
}}"""


@pytest.mark.parametrize("version", ["9.6", "10.0", "25.5", "123.4"])
def test_a_version_after_the_known_ones_gets_the_code_of_the_last(ptxc, version):
    feature = "+ptx" + version.replace(".", "")
    plain = WIDE_COPY.format("")
    expected = ptxc(plain, "--arch=sm_100", "--ptx=9.5").replace("9.5", version)
    assert "st.global.v8" in expected or "st.global.v4.b64" in expected
    assert ptxc(plain, "--arch=sm_100", "--ptx", version) == expected
    assert ptxc(plain, "--arch=sm_100", f"-mattr={feature},+ptx90") == expected
    assert ptxc(WIDE_COPY.format(feature), "--arch=sm_100") == expected


def test_no_version_gives_a_gpu_what_it_lacks(ptxc):
    wait = "declare void @llvm.nvvm.tcgen05.wait.ld()\n"
    wait += "define void @f() { call void @llvm.nvvm.tcgen05.wait.ld() ret void }"
    ptxc.error(wait, "--arch=sm_90", "--ptx=25.5", at="2", says="needs sm_100f")
