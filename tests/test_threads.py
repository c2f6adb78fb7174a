"""Neither the output nor the first error depends on -j."""

import os

import pytest
from toolchain import PTXC, attempt, tool


def many_kernels(count: int, broken: tuple[int, ...] = ()) -> str:
    """Each on four lines."""
    return "".join(
        f"define ptx_kernel void @k{index}(ptr %p, {{i32, [{index} x i8]}} %s) {{\n"
        f"%x = {'faddd' if index in broken else 'frem'} double 1.5, {index}.0\n"
        "store double %x, ptr %p ret void\n}\n"
        for index in range(count)
    )


def test_the_output_is_the_same_for_any_number_of_threads(ptxc):
    assert len({ptxc(many_kernels(300), "-j", threads) for threads in (1, 2, 7)}) == 1


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_the_first_error_is_the_same_for_any_number_of_threads(ptxc, threads):
    ptxc.error(many_kernels(300, broken=(150, 151, 152, 290)), "-j", threads, at="602")


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_a_large_function_is_taken_first_but_its_error_is_not(ptxc, threads):
    large = "define void @large(ptr %p) {\n" + "store volatile i8 0, ptr %p\n" * 3000 + "oops\n}\n"
    ptxc.error(many_kernels(300, broken=(290,)) + large, "-j", threads, at="1162")
    ptxc.error(many_kernels(300) + large, "-j", threads, at="4202")


def tower(levels: int, width: int) -> str:
    """Each function calls the one below it, so no round has more than `width` of them."""
    steps = "".join(f"%v{n + 1} = xor i32 %v{n}, {n}\n" for n in range(200))
    return "".join(
        f"define i32 @f{level}.{n}(i32 %v0) noinline {{\n{steps}"
        f"%r = call i32 @f{level + 1}.{n}(i32 %v200)\nret i32 %r\n}}\n"
        for level in range(levels)
        for n in range(width)
    ) + "".join(f"declare i32 @f{levels}.{n}(i32)\n" for n in range(width))


@pytest.mark.unsanitized
@pytest.mark.parametrize(("levels", "has_threads"), [(2, False), (30, True)])
def test_only_a_large_module_has_threads_however_small_its_rounds(ptxc, levels, has_threads):
    strace = [tool("strace"), "--trace=clone,clone3"]
    if attempt(*strace, "true").returncode != 0 or len(os.sched_getaffinity(0)) == 1:
        pytest.skip("this needs two processors, and leave to trace")
    done = attempt(*strace, PTXC, ptxc.write("tower.ll", tower(levels, 30)), "-o", os.devnull)
    assert (done.returncode, done.stderr.count("clone") > 10) == (0, has_threads)
