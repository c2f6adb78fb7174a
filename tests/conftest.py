"""Fixtures that run the compiler under test ($PTXC, else build/ptxc) and NVIDIA's assembler."""

import pytest
from execution import machine
from toolchain import Ptxc, run_ptxas


@pytest.fixture
def ptxc(tmp_path) -> Ptxc:
    """The compiler, working in the test's own folder."""
    return Ptxc(tmp_path)


@pytest.fixture
def assemble(tmp_path):
    """assemble(ptx, *options) gives the cubin; it fails the test if ptxas refuses the PTX."""
    return lambda ptx, *options: run_ptxas(ptx, tmp_path, *options)


# The second run gives the compiler nothing new, so the sanitisers need not watch it.
PLACES = {
    machine.EMULATOR: pytest.param(machine.EMULATOR, marks=pytest.mark.unsanitized),
    machine.default_place(): machine.default_place(),
}


@pytest.fixture(params=PLACES.values())
def also_as_machine_code(request, monkeypatch) -> str:
    """Runs the test twice: as it is, and with `machine.run` sent to the emulator."""
    monkeypatch.setenv("PTXC_RUN_ON", request.param)
    return request.param
