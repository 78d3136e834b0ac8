import pytest

from ask_github_embeddings.features import shared_grams
from ask_github_embeddings.text import MAX_CHARS, MAX_CLAUSE_CHARS, clauses, mask


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Why is ACME/web#12 red?", "why is o/r#1 red?"),
        ("https://github.com/a/b/pull/61234/files tl;dr", "o/r pull 11111 files tl;dr"),
        ("https://ghe.example/a/b/actions/runs/77 왜?", "o/r actions runs 1 왜?"),
        ("https://gist.github.com/mira/2b7d99", "gist sha-id"),
        ("show 4be19a2 in src/app.py", "show sha-id in dir/app.py"),
        ("GHSA-35jh-r3h4-6jhm", "ghsa-id"),
        ("ＰＲ　１２", "pr 1"),
        ('comment "please merge this soon" on 4', 'comment "x" on 1'),
        ('"please merge this soon"', '"please merge this soon"'),
        ("what's in Sam's branch, it's old", "what's in sam's branch, it's old"),
    ],
)
def test_masking_keeps_only_the_kind_of_a_name(text, masked):
    assert mask(text) == masked


def test_a_task_is_cut_into_steps_without_its_code():
    found = clauses(
        "Create a branch, then open a pull request.\n```\nstar the repository\n```\n合并分支。关闭问题"
    )
    assert {"create a branch", "合并分支", "关闭问题"} <= set(found)
    assert not any("star" in clause for clause in found)


@pytest.mark.parametrize("unit", ["a", "a/", "1", "`", ' "a b', "http://", "a.", "고 ", "\ufdfa"])
def test_work_is_bounded_whatever_the_length(unit):
    text = unit * 1_000_000
    assert mask(text) == mask(text[:MAX_CHARS])
    assert len(clauses(text)) <= MAX_CHARS // MAX_CLAUSE_CHARS


def test_accents_and_korean_endings_still_match():
    assert shared_grams("versión", ["version", "rama"]).tolist() == pytest.approx([1, 0], abs=1e-5)
    assert shared_grams("만든", ["만들어", "지워"]).argmax() == 0
