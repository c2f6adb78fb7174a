"""The text reader has quick ways through LLVM's own layout. They read what the general way does."""

import random
import re

import pytest
from toolchain import ROOT

MODULES = sorted(
    path
    for folder in ("tests/golden", "tests/bitcode", "examples", "src/legalize/runtime")
    for path in (ROOT / folder).rglob("*.ll")
)
TOKEN = re.compile(r"""; [^\n]* | [%@!$c]? "[^"]*" :? | [%@!\#]? [-+\w$.\\]+ :? | \S""", re.VERBOSE)
MARKS = set("()[]{}<>*,=")
BLANKS = [" ", " ", "  ", "\t", "\n", "\n  ", "\r\n", " ; %0 = add }\n", "/* , */", " " * 40]


def respaced(source: str, chance: random.Random) -> str:
    tokens = [token for token in TOKEN.findall(source) if not token.startswith(";")]
    pieces = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        may_touch = token in MARKS or following in MARKS
        pieces += [token, "" if may_touch and chance.random() < 0.5 else chance.choice(BLANKS)]
    return "".join(pieces)


@pytest.mark.parametrize("module", MODULES, ids=lambda path: path.stem)
def test_any_spacing_gives_the_same(ptxc, module):
    source = module.read_text()
    options = "--emit", "ir", "--stop-after", "read"
    expected = ptxc(source, *options)
    for seed in range(3):
        assert ptxc(respaced(source, random.Random(seed)), *options) == expected, seed


def test_any_spacing_gives_the_same_lines(ptxc):
    source = (ROOT / "tests/golden/emit/lines.ll").read_text()
    expected = ptxc(source, "--arch", "sm_90")
    assert "inlined_at" in expected
    for seed in range(10):
        assert ptxc(respaced(source, random.Random(seed)), "--arch", "sm_90") == expected, seed
