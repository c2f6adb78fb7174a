"""The intrinsics for textures and surfaces."""

import itertools

import pytest
from intrinsics import CUDA, OPENCL, check_all, instructions, vector

# For each geometry: its suffix, whether it has layers, and how many coordinates.
GEOMETRIES = {
    "1d": ("1d", 0, 1),
    "1d.array": ("a1d", 1, 1),
    "2d": ("2d", 0, 2),
    "2d.array": ("a2d", 1, 2),
    "3d": ("3d", 0, 3),
    "cube": ("cube", 0, 3),
    "cube.array": ("acube", 1, 3),
}
SURFACE_GEOMETRIES = [name for name in GEOMETRIES if "cube" not in name]
ELEMENTS = [(n, bits) for n in (1, 2, 4) for bits in (8, 16, 32, 64) if n * bits <= 128]


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize(("mode", "triple", "handles"), [(".unified", CUDA, 1), ("", OPENCL, 2)])
def test_texture_fetches(ptxc, assemble, mode, triple, handles, geometry):
    suffix, layers, axes = GEOMETRIES[geometry]
    rest = handles + layers + axes
    address = f"[{'$0' if handles == 1 else '$0, $1'}, {vector(handles, layers + axes)}]"
    forms = [
        ("", "f32", "", ""),
        (".level", "f32", ", f32", f", ${rest}"),
        (
            ".grad",
            "f32",
            f", f32*{2 * axes}",
            f", {vector(rest, axes)}, {vector(rest + axes, axes)}",
        ),
    ]
    if "cube" not in geometry:
        forms.append(("", "s32", "", ""))
    cases = {}
    for texel, (lod, c, extra, operands) in itertools.product(("f32", "s32", "u32"), forms):
        result = "{f32*4}" if texel == "f32" else "{i32*4}"
        parameters = f"i64*{handles}, i32*{layers}, {c.replace('s', 'i')}*{axes}{extra}"
        call = f"{result} tex{mode}.{geometry}{lod}.v4{texel}.{c}({parameters})"
        cases[call] = f"tex{lod}.{suffix}.v4.{texel}.{c} {{_, _, _, _}}, {address}{operands}"
    ptx = check_all(ptxc, assemble, cases, triple)
    assert ("texmode_independent" in ptx) == (triple == OPENCL)


@pytest.mark.parametrize("geometry", SURFACE_GEOMETRIES)
@pytest.mark.parametrize("clamp", ["clamp", "trap", "zero"])
def test_surface_accesses(ptxc, assemble, geometry, clamp):
    suffix, layers, axes = GEOMETRIES[geometry]
    place, address = f"i64, i32*{layers + axes}", f"[$0, {vector(1, layers + axes)}]"
    cases = {}
    for lanes, bits in ELEMENTS:
        register = f"i{max(bits, 16)}"
        name = f"{geometry}.{f'v{lanes}' * (lanes > 1)}i{bits}.{clamp}"
        mnemonic = f"{suffix}.{f'v{lanes}.' * (lanes > 1)}b{bits}.{clamp}"
        result = f"{{{register}*{lanes}}}" if lanes > 1 else register
        cases[f"{result} suld.{name}({place})"] = (
            f"suld.b.{mnemonic} {{{', '.join('_' * lanes)}}}, {address}"
        )
        for kind in "bp" if (bits, clamp) == (32, "trap") else "b":
            cases[f"void sust.{kind}.{name}({place}, {register}*{lanes})"] = (
                f"sust.{kind}.{mnemonic} {address}, {vector(1 + layers + axes, lanes)}"
            )
    check_all(ptxc, assemble, cases)


@pytest.mark.parametrize(
    "handle",
    [
        "@llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @image)",
        "@llvm.nvvm.texsurf.handle.p1(metadata ptr addrspace(1) @image, ptr addrspace(1) @image)",
    ],
)
def test_handle_of_a_texture_variable(ptxc, assemble, handle):
    ptx = ptxc(f"""
        @image = addrspace(1) global i64 0
        declare i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1))
        declare i64 @llvm.nvvm.texsurf.handle.p1(metadata, ptr addrspace(1))
        declare i32 @llvm.nvvm.txq.width(i64)
        define ptx_kernel void @k(ptr %out) {{
          %handle = call i64 {handle}
          %width = call i32 @llvm.nvvm.txq.width(i64 %handle)
          store i32 %width, ptr %out
          ret void
        }}
        !nvvm.annotations = !{{!0}}
        !0 = !{{ptr addrspace(1) @image, !"texture", i32 1}}""")
    assert ".texref image;" in ptx
    assert "mov.u64 _, image" in instructions(ptx)
    assemble(ptx)
