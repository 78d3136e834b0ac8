"""Requests as an assistant rewrites them, and follow-ups that filter a list."""

import pytest

from ask_github.core.errors import Status
from tests.golden.bench import explain
from tests.support.product import product

WEB = {"repo": "acme/web"}
OPEN = {"only_open": "yes", **WEB}


@pytest.mark.parametrize(
    ("request_", "name", "slots"),
    [
        (
            "List open PRs in acme/web, with title and CI status.",
            "open_pulls",
            {"with_checks": "yes", **OPEN},
        ),
        ("List open PRs in acme/web, sorted by last updated.", "open_pulls", {"order": "updated", **OPEN}),
        ("acme/web의 열린 PR을 오래된 순으로 정렬해서 보여주세요.", "open_pulls", {"oldest": "yes", **OPEN}),
        ("Show open issues in acme/web without the bug label.", "open_issues", {"not_label": "bug", **OPEN}),
        ("Check the CI status of the default branch in acme/web.", "ci_status", WEB),
        ("Get the title, state and assignee of issue 588 in acme/web.", "issue", {"number": "588", **WEB}),
        (
            "acme/web의 612번 PR이 머지 가능한 상태인지 확인해 주세요.",
            "pull_readiness",
            {"number": "612", **WEB},
        ),
    ],
)
def test_a_rewritten_request_needs_no_model(request_, name, slots):
    match = explain(request_).match
    assert (match.name, match.slot_texts, match.uses_model) == (name, slots, False)


@pytest.mark.parametrize("request_", ["open PRs in acme", "open PRs across acme", "acme 전체 보안 알림"])
def test_only_the_default_owner_is_an_owner_by_its_bare_name(request_):
    match = explain(request_, owner="Acme").match
    assert (match.slots["org"], match.uses_model) == ("acme", False)
    assert explain(request_, owner="globex").match.uses_model


def test_the_repo_argument_can_say_that_the_owners_name_is_a_repository():
    assert explain("open PRs in acme", owner="acme", repo="acme/acme").match.slots["repo"] == "acme"


async def test_a_follow_up_filters_the_list_or_is_left_to_a_model():
    threads = {
        ("open PRs in acme/web", "Which of those have failing CI?"): "CI failing",
        ("open issues in acme/web", "그중 담당자 없는 것만"): "담당자 없음",
        ("draft PRs in acme/web", "what about non-draft"): "no drafts",
        ("open PRs in acme/web", "which of those are approved by jihoon?"): None,
        ("open PRs in acme/web", "drafts too"): None,
        ("5 latest open PRs in acme/web", "how many of those are drafts?"): None,
        ("open issues in acme/web", "get them assigned to me"): None,
        ("acme/web#612", "get it approved"): None,
    }
    async with product() as app:
        for (first, follow_up), heading in threads.items():
            answer = await app.ask(follow_up, thread=(await app.ask(first)).thread)
            assert (answer.status is Status.OK) == bool(heading), follow_up
            assert (heading or "") in answer.text.splitlines()[0], follow_up
