"""Each tests/golden/AREA/name.ll compiles to the name.ptx beside it, and ptxas assembles that.

A first line such as `; ptxc --arch sm_90 -O0` gives the options. `./dev golden` writes the .ptx
files afresh.
"""

import pytest
from recordings import check_recording, options_of
from toolchain import PTXC, ROOT, run

GOLDEN = ROOT / "tests/golden"
MODULES = sorted(GOLDEN.rglob("*.ll"))
each_module = pytest.mark.parametrize(
    "module", MODULES, ids=[str(path.relative_to(GOLDEN).with_suffix("")) for path in MODULES]
)


@each_module
def test_output_is_as_recorded(module):
    output = run(PTXC, module.name, *options_of(module), "-o", "-", cwd=module.parent)
    check_recording(module.with_suffix(".ptx"), output)


@each_module
def test_ptxas_assembles_it(module, assemble):
    ptx = module.with_suffix(".ptx").read_text()
    if ".address_size 32" in ptx:
        pytest.skip("ptxas 13 has no 32-bit addresses")
    assert assemble(ptx, "-O0")


def test_every_recorded_output_has_a_module():
    assert [path for path in GOLDEN.rglob("*.ptx") if path.with_suffix(".ll") not in MODULES] == []
