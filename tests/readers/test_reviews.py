import pytest

from ask_github.readers.reviews import verdicts


def standing(reviews, requested=(), author="mina"):
    """Each review is "login STATE", and " old" if it is of an earlier commit."""
    pull = {"user": {"login": author}, "head": {"sha": "new"}, "requested_reviewers": list(requested)}
    rows = [
        {
            "user": {"login": login},
            "state": state,
            "commit_id": commit[0] if commit else "new",
            "submitted_at": None if state == "PENDING" else f"2026-12-0{day}T00:00:00Z",
            "body": "",
        }
        for day, (login, state, *commit) in enumerate(map(str.split, reviews), 1)
    ]
    return [(one.reviewer, one.verdict, one.stale, one.earlier) for one in verdicts(pull, rows)]


@pytest.mark.parametrize(
    ("reviews", "expected"),
    [
        (["mina COMMENTED", "lena PENDING"], []),
        (["lena APPROVED", "lena COMMENTED", "lena PENDING"], [("lena", "approved", False, None)]),
        (["lena CHANGES_REQUESTED", "lena APPROVED"], [("lena", "approved", False, None)]),
        (["lena APPROVED", "lena DISMISSED"], [("lena", "dismissed", False, None)]),
        (["lena APPROVED old"], [("lena", "approved", True, None)]),
        (["lena COMMENTED old"], [("lena", "commented", False, None)]),
    ],
)
def test_a_reviewer_has_one_verdict(reviews, expected):
    assert standing(reviews) == expected


def test_a_new_request_replaces_a_verdict():
    assert standing(["lena CHANGES_REQUESTED"], requested=["lena", "omar"]) == [
        ("lena", "requested", False, "changes_requested"),
        ("omar", "requested", False, None),
    ]


def test_a_deleted_reviewer_is_not_taken_for_a_deleted_author():
    assert standing(["ghost APPROVED", "ghost COMMENTED"], author="ghost") == [
        ("ghost", "approved", False, None)
    ]
    assert standing(["ghost COMMENTED"], author="ghost") == []
