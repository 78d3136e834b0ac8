import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ask_github.writes.edits import apply_edits, blob_sha, diff
from ask_github.writes.steps import WriteRefused

TEXTS = st.lists(st.sampled_from(["a", "b", "\n", "\n", "\r\n", "\u2028", "+", "@@"]), max_size=60).map(
    "".join
)


def patched(text, patch):
    old = [line + "\n" for line in text.split("\n")]
    old[-1] = old[-1][:-1]
    new, at = [], 0
    lines = patch.split("\n") if patch else []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        content = line[1:] + ("" if following.startswith("\\") else "\n")
        if line.startswith("@@"):
            start = int(line.split()[2]) - 1
            new, at = new + old[at:start], start
        if line[0] in " -":
            assert old[at] == content
            at += 1
        if line[0] in " +":
            new.append(content)
    return "".join(new + old[at:])


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_the_diff_holds_the_whole_change(head, old, new, tail):
    assert patched(head + old + tail, diff(head + old + tail, head + new + tail)) == head + new + tail


@given(st.text(), st.text(), st.text())
def test_an_edit_touches_only_its_match(head, new, tail):
    assume("\n" not in new and "MARK" not in head + tail)
    assert apply_edits(f"{head}MARK{tail}", [{"old": "MARK", "new": new}]) == head + new + tail


def test_overlapping_matches_are_ambiguous_unless_all_are_meant():
    with pytest.raises(WriteRefused, match="more than once"):
        apply_edits("aaa", [{"old": "aa", "new": "b"}])
    assert apply_edits("a a", '[{"old": "a", "new": "b", "all": true}]') == "b b"


@pytest.mark.parametrize(
    "edits", [[], "x", [{"old": "", "new": "x"}], [{"old": "a"}], {"old": "a", "new": "b"}]
)
def test_malformed_edits_are_explained(edits):
    with pytest.raises(WriteRefused, match="edits must be"):
        apply_edits("a", edits)


def test_edits_cannot_grow_a_file_without_end():
    with pytest.raises(WriteRefused, match="past"):
        apply_edits("a", [{"old": "a", "new": "a" * 100, "all": True}] * 10)


def test_the_sha_is_gits():
    assert blob_sha("") == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
