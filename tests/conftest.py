"""Fixtures that run the compiler under test ($PTXC, else build/ptxc) and NVIDIA's assembler."""

import pytest
from toolchain import Ptxc, run_ptxas


@pytest.fixture
def ptxc(tmp_path) -> Ptxc:
    """The compiler, working in the test's own folder."""
    return Ptxc(tmp_path)


@pytest.fixture
def assemble(tmp_path):
    """assemble(ptx, *options) gives the cubin; it fails the test if ptxas refuses the PTX."""
    return lambda ptx, *options: run_ptxas(ptx, tmp_path, *options)
