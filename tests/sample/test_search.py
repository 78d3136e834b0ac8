from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ask_github.sample.tools import HANDLERS
from ask_github.sample.tools.call import Call, Refusal
from ask_github.sample.world.organisation import Organisation, repository


@pytest.mark.parametrize(
    ("query", "holds"),
    [
        ("is:open review-requested:@me", lambda pull: not pull.closed and "mina" in pull.requested),
        ("is:closed is:unmerged", lambda pull: pull.closed and not pull.merged),
        ("draft:true -author:mina", lambda pull: pull.draft and pull.author != "mina"),
        ("author:app/dependabot", lambda pull: pull.author == "dependabot[bot]"),
        ("(author:lena OR author:kenji) no:label", lambda p: p.author in ("lena", "kenji") and not p.labels),
        ("label:bug label:billing", lambda pull: {"bug", "billing"} <= set(pull.labels)),
        ('label:"bug",billing', lambda pull: {"bug", "billing"} & set(pull.labels)),
        (
            "review:changes_requested",
            lambda pull: any(r.verdict == "CHANGES_REQUESTED" for r in pull.reviews),
        ),
        ("reviewed-by:lena base:main", lambda pull: any(r.author == "lena" for r in pull.reviews)),
        ("head:fix/ assignee:*", lambda pull: pull.branch.startswith("fix/") and pull.assignees),
        ("comments:>=2", lambda pull: len(pull.comments) >= 2),
        ("status:failure", lambda pull: pull.failure),
        (
            '"Coupon Entry" NOT in in:title',
            lambda p: "coupon entry" in p.title.lower() and "in" not in p.title.lower(),
        ),
        ("created:>2026-12-13", lambda pull: pull.created >= -33 * 3600),
        ("created:2026-12-14", lambda pull: -33 * 3600 <= pull.created < -9 * 3600),
        ("updated:*..2026-12-14", lambda pull: pull.updated < -9 * 3600),
        ("closed:<2026-12-14T09:00:00Z", lambda pull: pull.closed and pull.closed < -24 * 3600),
    ],
)
async def test_qualifiers_select_exactly(sample, query, holds):
    expected = [pull.number for pull in reversed(repository("web").pulls) if holds(pull)]
    found = await sample("search_pull_requests", query=f"repo:acme/web {query}", fields=["number"])
    assert found["total_count"] == len(expected) > 0
    assert [pull["number"] for pull in found["items"]] == expected[:30]


@pytest.mark.parametrize(
    "query",
    [
        "created:yesterday",
        "merged:>",
        "is:finished",
        "comments:many",
        "author:nobody",
        "repo:acme/x",
        "org:x",
        "x" * 1001,
    ],
    ids=lambda query: query[:20],
)
async def test_a_bad_qualifier_is_a_422(sample, query):
    assert "422 Validation Failed" in await sample.error("search_pull_requests", query=query)


async def test_results_end_at_a_thousand(sample):
    assert "first 1000" in await sample.error("search_issues", query="org:acme", page=11, perPage=100)


async def test_sort_as_an_argument_or_a_qualifier(sample):
    by_argument = await sample("search_issues", query="org:acme is:open", sort="updated", order="asc")
    assert by_argument == await sample("search_issues", query="org:acme is:open sort:updated-asc")
    times = [issue["updated_at"] for issue in by_argument["items"]]
    assert times == sorted(times)


async def test_issues_are_matched_loosely(sample):
    found = await sample("search_issues", query="issues about customers charged twice", repo="web")
    assert found["items"][0]["number"] == 588
    assert not any("pull_request" in issue for issue in found["items"])


async def test_code_commits_repositories_and_people(sample):
    code = await sample("search_code", query="org:acme TODO language:python path:app/")
    assert [file["path"] for file in code["items"]] == ["app/webhooks/signing.py"]
    assert "TODO" in code["items"][0]["text_matches"][0]["fragment"]
    commits = await sample("search_commits", query='org:acme author:mina "idempotency key"')
    assert [commit["repository"]["full_name"] for commit in commits["items"]] == ["acme/web"]
    repositories = await sample("search_repositories", query="front in:name org:acme")
    assert [each["name"] for each in repositories["items"]] == ["frontend-v2"]
    people = await sample("search_users", query="location:busan")
    assert [each["login"] for each in people["items"]] == ["seoyeon"]


NAMES = [
    "",
    "is:",
    "-label:",
    "created:",
    "merged:>=",
    "comments:",
    "author:",
    "repo:",
    "sort:",
    "in:",
    "OR ",
]
VALUES = st.sampled_from(["open", "@me", "1..*", "..", "0001-01-01", '"', "²"]) | st.text(max_size=6)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from([name for name in HANDLERS if name.startswith("search_")]),
    st.lists(st.tuples(st.sampled_from(NAMES), VALUES).map("".join), max_size=4),
)
def test_any_query_gives_results_or_a_refusal(tool, terms):
    call = Call(
        {"query": " ".join(["repo:acme/infra", *terms])}, datetime(2026, 1, 1, tzinfo=UTC), Organisation()
    )
    with suppress(Refusal):
        found = HANDLERS[tool](call)
        assert len(found["items"]) == min(found["total_count"], 30)
