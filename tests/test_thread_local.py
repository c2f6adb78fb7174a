"""PTX has no thread_local variables, so one that is needed is refused."""

import pytest
from toolchain import bitcode_of

USES = {
    "a store": "define void @f() { store i32 1, ptr @mine ret void }",
    "its address": """define ptr @f() {
        %p = call ptr @llvm.threadlocal.address.p0(ptr @mine) ret ptr %p }""",
    "an alias": "@other = thread_local alias i32, ptr @mine",
    "an initialiser": "@other = global ptr @mine",
}
VARIABLES = [
    "thread_local global i32 0",
    "internal thread_local(localexec) unnamed_addr global i32 0",
    "external thread_local global i32",
]


@pytest.fixture(params=["text", "bitcode"])
def written(request):
    return str if request.param == "text" else bitcode_of


@pytest.mark.parametrize(
    ("variable", "use"),
    [*((VARIABLES[0], use) for use in USES), *((each, "its address") for each in VARIABLES[1:])],
)
def test_a_needed_one_is_refused(ptxc, written, variable, use):
    source = written(f"\n@mine = {variable}\n{USES[use]}")
    ptxc.error(source, at="2:1" if isinstance(source, str) else "", says="@mine is thread_local")


@pytest.mark.parametrize("variable", VARIABLES)
def test_an_unused_one_is_left_out(ptxc, written, variable):
    unused = USES["a store"].replace("define", "define internal")
    ptx = ptxc(written(f"@mine = {variable}\n@kept = global i32 1\n{unused}"))
    assert "kept" in ptx and "mine" not in ptx
