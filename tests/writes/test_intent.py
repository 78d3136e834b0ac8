import pytest

from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import shipped_prompts
from ask_github.writes.intent import plainly_asks_to_write


@pytest.fixture(scope="module")
def catalogue(current_tools):
    return Catalogue(current_tools, shipped_prompts())


@pytest.mark.parametrize(
    ("text", "best", "score", "writes"),
    [
        ("Could you merge PR 12?", "pull_request_read", 0.9, True),
        ("Open an issue in acme/web about the crash", "list_issues", 0.9, True),
        ("12번 PR 머지해 줘", "pull_request_read", 0.9, True),
        ("ship it", "merge_pull_request", 0.8, True),
        ("ship it", "merge_pull_request", 0.5, False),
        ("Is #612 merged?", "merge_pull_request", 0.9, False),
        ("Close #12 or keep it?", "issue_write", 0.9, False),
        ("explain rebase and merge", "merge_pull_request", 0.9, False),
        ("Open issues in acme/web", "list_issues", 0.9, False),
        ("Create an issue summary for this week", "list_issues", 0.9, False),
    ],
)
def test_only_a_plain_order_counts_as_a_write(catalogue, text, best, score, writes):
    assert plainly_asks_to_write(text, {best: score}, catalogue) is writes
