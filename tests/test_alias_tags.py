"""!tbaa and scopes are read alike from text and bitcode, and faulty ones rule nothing out."""

import pytest
from toolchain import ROOT, bitcode_of

TWO_STORES = """
define i32 @f(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !0, !alias.scope !0
  store i32 2, ptr %q, !tbaa !1, !noalias !1
  %r = load i32, ptr %p, !tbaa !0, !alias.scope !0
  ret i32 %r
}
!1 = !{!3, !3, i64 0}
!2 = !{!"root"}
!3 = !{!"float", !2, i64 0}
"""
TAG = "!0 = !{!4, !4, i64 0}\n"


def loads_again(ptx: str) -> bool:
    return "ld.b32" in ptx or "ld.u32" in ptx


@pytest.mark.parametrize("name", ["types", "scopes"])
def test_bitcode_gives_the_same(ptxc, name):
    text = (ROOT / f"tests/passes/gvn/{name}.ll").read_text()
    assert ptxc(bitcode_of(text)) == ptxc(text)


def test_sound_tags_spare_the_load(ptxc):
    assert not loads_again(ptxc(TWO_STORES + TAG + '!4 = !{!"int", !2, i64 0}'))


@pytest.mark.parametrize(
    "nodes",
    [
        "",
        "!0 = !{}",
        "!0 = !{!0, !0, i64 0}",
        "!0 = !DIExpression()",
        TAG,
        TAG + '!4 = !{!"int", !4, i64 0}',
        TAG + '!4 = !{!"int", !2, i64 8}',
        TAG + '!4 = !{!"int", null, !2}',
        TAG + '!4 = !{!"int", !2, i64 0, ^}',
        TAG + '!4 = !{!"float", !2, i64 0}',
        TAG
        + "".join(f'!{n} = !{{!"t{n}", !{n + 1}, i64 0}}\n' for n in range(4, 20000))
        + '!20000 = !{!"int", !2, i64 0}',
    ],
    ids=lambda nodes: nodes[-30:],
)
def test_faulty_tags_rule_nothing_out(ptxc, nodes):
    assert loads_again(ptxc(TWO_STORES + nodes))


def test_the_nodes_of_one_file_mean_nothing_in_another(ptxc):
    ptxc.write(
        "second.ll",
        "define void @g(ptr %q) {\n store i32 2, ptr %q, !tbaa !1\n ret void\n}\n"
        '!1 = !{!3, !3, i64 0}\n!2 = !{!"root"}\n!3 = !{!"int", !2, i64 0}\n',
    )
    first = TWO_STORES.replace("store i32 2, ptr %q, !tbaa !1, !noalias !1", "call void @g(ptr %q)")
    nodes = TAG + '!4 = !{!"int", !2, i64 0}\n'
    assert loads_again(ptxc(f"declare void @g(ptr)\n{first}{nodes}", "second.ll"))


@pytest.mark.parametrize(("name", "is_one_domain"), [("domain", True), ("other", False)])
def test_a_domain_may_be_written_twice(ptxc, name, is_one_domain):
    source = f"""
        define i32 @f(ptr %p, ptr %q) {{
          store i32 1, ptr %p
          store i32 2, ptr %q, !alias.scope !4
          %r = load i32, ptr %p, !noalias !5
          ret i32 %r
        }}
        !0 = !{{!"domain"}}
        !1 = !{{!"{name}"}}
        !2 = !{{!"a", !0}}
        !3 = !{{!"b", !1}}
        !4 = !{{!2, !3}}
        !5 = !{{!2}}"""
    assert loads_again(ptxc(source)) == loads_again(ptxc(bitcode_of(source))) == is_one_domain
