import unicodedata

import pytest

from ask_github.agent.guides import GUIDES, guides_for
from ask_github.core.errors import AskError
from ask_github.github.catalogue import Catalogue
from ask_github.golden.answers import MACROS
from ask_github.golden.entry import GOLDEN
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from tests.golden.bench import explain, sample_catalogue, with_entries

GOOD = """\
description: no
patterns:
  - 가지 목록 2024
plan:
  - id: found
    tool: list_commits
    arguments:
      sha: 2024
answer: |
  Found:
  {{ embed(found) }}
"""


def test_a_file_means_the_same_however_an_editor_saved_it():
    saved = "\ufeff" + unicodedata.normalize("NFD", GOOD).replace("\n", "\r\n")
    query = GOLDEN.parse("a", saved)
    assert query == GOLDEN.parse("a", GOOD)
    assert (query.description, query.plan[0].arguments) == ("no", {"sha": "2024"})


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("목록 2024", "(목록 | 리스트", 3, ") is missing"),
        ("목록 2024", "목록]", 3, "] has no partner"),
        ("목록 2024", "{colour}", 3, "colour is not a type of slot"),
        ("목록 2024", "(a | | b)", 3, "nothing stands"),
        ("목록 2024", "(" * 30 + "a" + ")" * 30, 3, "nested"),
        ("목록 2024", "PR #{number}", 3, "put the text in quotes"),
        ("목록 2024", "{topic}", 1, "give an instruction only"),
        ("sha: 2024", "sha: '{{ branch'", 8, "end of template"),
        ("embed(found)", "found | shout", 9, "shout is not a filter (line 2 of the template)"),
        ("{{ embed(found) }}", "{% include 'x' %}", 9, "cannot read other files"),
        ("    tool:", "    when: '{{ a }}'\n    tool:", 6, "without {{ }}"),
        ("    tool:", "    tools: x\n    tool:", 6, "tools"),
        ("answer:", "  - {id: found, tool: get_me}\nanswer:", 4, "two steps are called found"),
        ("sha: 2024", "sha: '{{ b }}'\n  - {id: b, tool: get_me}", 4, "found reads b"),
    ],
)
def test_a_broken_file_is_refused_with_file_line_and_cause(old, new, line, cause):
    with pytest.raises(AskError) as refusal:
        GOLDEN.parse("a", GOOD.replace(old, new))
    assert refusal.value.message.startswith(f"golden/a.yaml, line {line}: ")
    assert cause in refusal.value.message


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("list_commits", "list_twigs", "this downstream has no tool list_twigs"),
        ("sha:", "colour:", "list_commits has no argument colour"),
        ("list_commits", "get_tag", "get_tag requires the argument tag"),
        (
            "list_commits\n    arguments:\n      sha: 2024",
            "list_issues\n    arguments: {state: ajar}",
            "list_issues.state cannot be ajar",
        ),
        ("목록 2024", "<twigs>", "golden/a.yaml, line 3: <twigs> is not a rule of the vocabulary"),
        ("embed(found)", "embed(fuond)", "golden/a.yaml, line 11: fuond is no slot, step, helper or macro"),
    ],
)
def test_a_plan_that_cannot_run_here_is_disabled_and_flagged(old, new, why):
    prompts = with_entries(a=GOOD.replace(old, new))
    assert GoldenQueries(prompts, sample_catalogue()).disabled == {"a": why}
    assert explain("가지 목록 2024", prompts).match is None


def test_a_plan_never_writes():
    prompts = with_entries(a=GOOD.replace("list_commits", "merge"))
    catalogue = Catalogue([{"name": "merge", "inputSchema": {"type": "object"}}], prompts)
    assert GoldenQueries(prompts, catalogue).disabled == {"a": "merge writes, and a plan only reads"}


def test_a_rule_that_refers_to_itself_is_flagged():
    files = with_entries(a=GOOD.replace("목록 2024", "<loop>")).files
    prompts = Prompts(files | {"vocabulary/ours.yaml": "rules: {loop: ['[x] <loop>']}"})
    assert "<loop> refers to itself" in GoldenQueries(prompts, sample_catalogue()).disabled["a"]


def test_a_broken_macro_is_refused_with_its_line():
    with pytest.raises(AskError, match=r"macros/a\.jinja, line 2"):
        MACROS.parse("a", "\n{% macro x( %}")


def test_guides_load_only_when_their_tools_are_in_play():
    assert guides_for(shipped_prompts(), ["list_issues", "get_me"]) == {}
    assert list(guides_for(shipped_prompts(), ["pull_request_review_write", "search_code"])) == ["review"]
    ours = Prompts({"guides/ours.md": "\ufeff---\r\ntools: [list_*]\r\n---\r\np0 means today.\r\n"})
    assert guides_for(ours, ["list_issues"]) == guides_for(ours, ["issues"]) == {"ours": "p0 means today."}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Be brief.", "line 1: a guide starts"),
        ("---\ntools: []\n---\nx", "line 2"),
        ("---\ntools: [a]\n---\n" + "x" * 5000, "4000"),
    ],
)
def test_a_broken_guide_is_refused(text, message):
    with pytest.raises(AskError, match=message):
        GUIDES.parse("a", text)
