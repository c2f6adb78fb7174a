"""The guide's examples run as they are written, and the manual's links lead somewhere."""

import re

import pytest
from toolchain import ROOT

GUIDE = (ROOT / "docs/extending.md").read_text()
EXAMPLES = re.findall(r"```yaml\n(.*?)```\s*```llvm\n(.*?)```\s*```ptx\n(.*?)\n```", GUIDE, re.S)
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_spec_in_the_guide_is_an_example():
    assert len(EXAMPLES) == GUIDE.count("```yaml") > 0


@pytest.mark.parametrize(("spec", "module", "line"), EXAMPLES, ids=lambda text: text.split()[0])
def test_an_example_of_the_guide(ptxc, assemble, spec, module, line):
    ptx = ptxc(module, "--arch", "sm_86", "--spec", ptxc.write("mine.yaml", spec))
    assert f"\t{line}\n" in ptx
    assert assemble(ptx)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_exist(page):
    text = page.read_text()
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:src|specs|tests|man)/[a-z_./0-9-]+)`", text)]
    assert [path for path in links + paths if not path.exists()] == []
