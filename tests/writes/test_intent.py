import pytest

from ask_github.writes.intent import plainly_asks_to_write


@pytest.mark.parametrize(
    ("text", "chance", "writes"),
    [
        ("Could you merge PR 12?", 0, True),
        ("Open an issue in acme/web about the crash", 0, True),
        ("12번 PR 머지해 줘", 0, True),
        ("ship it", 0.95, True),
        ("ship it", 0.7, False),
        ("Is #612 merged?", 1, False),
        ("Close #12 or keep it?", 1, False),
        ("explain rebase and merge", 1, False),
        ("Open issues in acme/web", 0.5, False),
        ("Create an issue summary for this week", 0.5, False),
    ],
)
def test_only_a_plain_order_counts_as_a_write(text, chance, writes):
    assert plainly_asks_to_write(text, chance) is writes
