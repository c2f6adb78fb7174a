"""Prints the PTX of a Triton kernel, with ptxc as Triton's `ptx` stage. Needs no GPU."""

import os
import re
import subprocess

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.backends.nvidia.compiler import get_ptx_version_from_options, sm_arch_from_capability

PTXC = os.environ.get("PTXC", "ptxc")
VERSION = subprocess.check_output([PTXC, "--version"], text=True).strip()


def use_ptxc(backend=None, stages=None, options=None, language=None, capability=None):
    """Triton calls this with no arguments for its cache key, and with them to alter its stages."""

    def make_ptx(module, metadata):
        version = get_ptx_version_from_options(options, capability)
        command = [PTXC, "-", f"--arch={sm_arch_from_capability(capability)}"]
        command += [f"--ptx={version / 10}", f"--fmad={int(options.enable_fp_fusion)}"]
        ptx = subprocess.check_output(command, input=module, text=True)
        (metadata["name"],) = re.findall(r"\.entry (\w+)", ptx)
        return ptx

    if stages is not None:
        stages["ptx"] = make_ptx
    return VERSION, repr(VERSION)


triton.knobs.runtime.add_stages_inspection_hook = use_ptxc


@triton.jit
def softmax(rows, columns, BLOCK: tl.constexpr):
    offsets = tl.arange(0, BLOCK)
    row = rows + tl.program_id(0) * columns + offsets
    values = tl.load(row, mask=offsets < columns, other=-float("inf"))
    weights = tl.exp(values - tl.max(values, axis=0))
    tl.store(row, weights / tl.sum(weights, axis=0), mask=offsets < columns)


signature = {"rows": "*fp32", "columns": "i32", "BLOCK": "constexpr"}
source = triton.compiler.ASTSource(softmax, signature, constexprs={"BLOCK": 1024})
print(triton.compile(source, target=GPUTarget("cuda", 80, 32)).asm["ptx"])
