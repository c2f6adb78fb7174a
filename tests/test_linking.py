"""Which definition is kept, when several inputs or libraries have one."""

import re

import pytest


def definition(linkage: str, number: int) -> str:
    return f"define {linkage} i32 @g() noinline {{ ret i32 {number} }}\n"


CALLER = "define i32 @f() { %r = call i32 @g() ret i32 %r }\n"


@pytest.mark.parametrize(
    "first, second, winner",
    [
        ("weak", "", 222),
        ("", "weak_odr", 111),
        ("linkonce_odr", "linkonce_odr", 111),
        ("linkonce", "weak", 222),
        ("available_externally", "linkonce", 222),
        ("internal", "internal", 111),
    ],
)
def test_linkage_picks_a_definition(ptxc, first, second, winner):
    ptxc.write("second.ll", definition(second, 222))
    ptx = ptxc(CALLER + definition(first, 111), "second.ll")
    assert re.findall(r"\b(?:111|222)\b", ptx) == [str(winner)]


def test_library_supplies_only_what_is_missing(ptxc):
    ptxc.write("library.ll", definition("", 222) + "define void @unused() { ret void }")
    supplied = ptxc(CALLER + "declare i32 @g()", "--link", "library.ll")
    assert "222" in supplied and "unused" not in supplied
    assert len(re.findall(r"\.visible", supplied)) == 1
    assert "222" not in ptxc(CALLER + definition("weak", 111), "--link", "library.ll")


@pytest.mark.parametrize(
    "second, says",
    [
        (definition("", 2), "@g is already defined in in.ll"),
        ("@g = external global i32", "@g is a variable here but a function in in.ll"),
    ],
)
def test_clash(ptxc, second, says):
    ptxc.write("second.ll", second)
    ptxc.error(definition("", 1), "second.ll", says=says)
