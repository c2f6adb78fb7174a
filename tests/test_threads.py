"""Neither the output nor the first error depends on -j."""

import pytest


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
