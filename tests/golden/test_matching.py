import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github.golden.patterns import parse_pattern
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from tests.golden.bench import explain, sample_catalogue, with_entries

SEOUL = ZoneInfo("Asia/Seoul")


def entry(pattern, answer="{{ embed(found) }}", more=""):
    return f"patterns: ['{pattern}']\nplan: [{{id: found, tool: list_branches}}]\nanswer: '{answer}'\n{more}"


@pytest.mark.parametrize(
    "request_",
    [
        "OPEN PRS IN acme/web",
        "Hi! Could you please list the open pull requests in `acme/web` for me? Thanks.",
        "In acme/web, which PRs are open?",
        "acme/web’s open PRs",
        "open PRs in https://github.com/acme/web",
        "acme/web에서열린PR을보여줘",
        "acme/web 의 열 린 피알 들 좀 보여 주시겠어요?",
        unicodedata.normalize("NFD", "열린 풀리퀘 보여줘 acme/web"),
        "ｏｐｅｎ ＰＲｓ in acme/web",
    ],
)
def test_case_punctuation_politeness_particles_and_spacing_do_not_matter(request_):
    match = explain(request_).match
    assert (match.name, match.slots) == ("open_pulls", {"repo": "acme/web", "only_open": "yes"})


@given(
    st.sampled_from(["open PRs in acme/web", "latest release of acme/web", "acme/web 최근 커밋 보여줘"]),
    st.sampled_from(["billing", "not", "without", "security", "-draft", "결제", "말고", "안", ">", "❌"]),
    st.integers(0, 4),
)
def test_one_more_word_anywhere_stops_a_match(request_, word, position):
    words = request_.split()
    assert explain(" ".join([*words[:position], word, *words[position:]]), repo="acme/web").match is None


@pytest.mark.parametrize("word", ["draft", "not", "yesterday", "review", "progress", "main", "v3.8.0"])
def test_a_bare_repository_is_never_an_ordinary_word(word):
    match = explain(f"open PRs in {word}").match
    assert match is None or "repo" not in match.slots


def test_a_bare_name_must_agree_with_the_repo_argument():
    assert explain("open PRs for billing").match.slots["repo"] == "billing"
    assert "may be a topic" in explain("open PRs for billing", repo="acme/web").reason
    assert explain("open PRs for web", repo="acme/web").match
    assert explain("open PRs in the billing repo", repo="acme/web").match.slots["repo"] == "billing"


def test_a_repository_inside_a_phrase_does_not_change_its_sense():
    apart, within = ("in acme/web PRs merged last week", "PRs merged in acme/web last week")
    assert explain(within).match.slots == explain(apart).match.slots


def test_a_link_is_read_only_on_the_configured_host():
    link = "https://git.example.com/acme/web/pull/7"
    assert explain(link).match is None
    assert explain(link, web_url="https://git.example.com").match.slots == {"repo": "acme/web", "number": 7}


def test_a_slot_that_the_plan_would_ignore_is_unaccounted_for():
    prompts = with_entries(a=entry("twigs [<by_author>]"), b=entry("leaves [<by_author>]", "{{ user }}"))
    assert explain("twigs", prompts).match
    assert explain("twigs by mina", prompts).reason == "a would ignore user = mina."
    assert explain("leaves by mina", prompts).match
    assert explain("who am I in acme/web").match is None


def test_a_tie_is_no_match_unless_a_priority_settles_it():
    assert "can be read as" in explain("twigs", with_entries(a=entry("twigs"), b=entry("twigs"))).reason
    prompts = with_entries(a=entry("twigs"), b=entry("twigs", more="priority: 1"))
    assert explain("twigs", prompts).match.name == "b"


def test_a_query_can_be_switched_off_with_an_unquoted_no():
    assert explain("twigs", with_entries(a=entry("twigs", more="enabled: no"))).match is None


@pytest.mark.parametrize(
    ("request_", "fits"),
    [("a1 b1", True), ("b1 a1", True), ("c1 b2 a1", True), ("a1", False), ("a1 b1 a1", False)],
)
def test_parts_in_any_order_come_once_each(request_, fits):
    assert bool(explain(request_, with_entries(a=entry("(a1; b1 | b2; [c1])"))).match) is fits


def test_explain_names_the_words_that_are_left_over():
    explanation = explain("open PRs in acme/web that touch billing")
    assert explanation.nearest == "open_pulls"
    assert explanation.reason == "open_pulls does not account for “touch billing”."


def test_a_long_request_is_not_read():
    assert "longer" in explain("open PRs " * 2222).reason


@pytest.mark.parametrize(
    ("phrase", "since", "until"),
    [
        ("yesterday", "2026-12-27T15:00:00Z", "2026-12-28T14:59:59Z"),
        ("어제", "2026-12-27T15:00:00Z", "2026-12-28T14:59:59Z"),
        ("지난주", "2026-12-20T15:00:00Z", "2026-12-27T14:59:59Z"),
        ("last week", "2026-12-20T15:00:00Z", "2026-12-27T14:59:59Z"),
        ("in the last week", "2026-12-21T16:30:00Z", "2026-12-28T16:30:00Z"),
        ("최근 3시간", "2026-12-28T13:30:00Z", "2026-12-28T16:30:00Z"),
        ("since Friday", "2026-12-24T15:00:00Z", "2026-12-28T16:30:00Z"),
        ("last month", "2026-10-31T15:00:00Z", "2026-11-30T14:59:59Z"),
        ("in February", "2026-01-31T15:00:00Z", "2026-02-28T14:59:59Z"),
        ("from 2026-03-01 to 2026-03-02", "2026-02-28T15:00:00Z", "2026-03-02T14:59:59Z"),
    ],
)
def test_dates_use_the_configured_zone(phrase, since, until):
    tuesday_in_seoul = datetime(2026, 12, 28, 16, 30, tzinfo=UTC)
    dates = explain(f"merged PRs {phrase}", now=tuesday_in_seoul, zone=SEOUL).match.slots["dates"]
    assert (dates.since, dates.until) == (since, until)


def test_a_day_with_a_clock_change_is_whole():
    now = datetime(2026, 11, 2, 17, tzinfo=UTC)
    dates = explain("merged PRs yesterday", now=now, zone=ZoneInfo("America/New_York")).match.slots["dates"]
    assert (dates.since, dates.until) == ("2026-11-01T04:00:00Z", "2026-11-02T04:59:59Z")


@pytest.mark.parametrize(
    "phrase", ["on 2026-02-30", "from 2026-03-02 to 2026-03-01", "13월", "on 0001-01-01"]
)
def test_an_impossible_date_is_no_match(phrase):
    assert explain(f"merged PRs {phrase}").match is None


@given(
    st.text("open PRs acme/web#12 열린'\"`:?()[]!-https://github.com/", max_size=60) | st.text(max_size=30)
)
def test_no_request_raises(text):
    assert explain(f"open PRs {text}").reason


@given(st.text("ab가 ()[]|;<>{}:=", max_size=20))
def test_a_pattern_parses_or_is_refused(text):
    with suppress(ValueError):
        assert parse_pattern(text)


def test_a_near_match_is_a_worked_example_and_anything_else_is_not():
    queries = GoldenQueries(shipped_prompts(), sample_catalogue())
    example = queries.worked_example("Which PRs were merged in acme/web last week without approval?")
    assert "pull_requests({" in example and '"state":"merged"' in example
    assert "(owner, repo) are implied" in example
    assert queries.worked_example("Which open PRs change how refunds are rounded?") is None
    assert queries.worked_example("open issues across the acme organization") is None
    assert queries.worked_example("Translate the onboarding guide into French") is None
    assert ("Who am I?", ("get_me",)) in queries.routing_examples
    assert ("my open PRs", ("pull_requests",)) in queries.routing_examples


def test_an_operator_can_add_to_a_shared_rule():
    prompts = Prompts(shipped_prompts().files | {"vocabulary/ours.yaml": "rules: {pulls: [patches]}"})
    assert explain("stale patches in acme/web", prompts).match.name == "stale_pulls"


@pytest.mark.parametrize(
    ("request_", "name", "slots"),
    [
        ("who opened the most PRs last month? top 5", "pull_ranking", {"count": 5, "group": "author"}),
        ("지난주 머지된 PR 라벨별로 집계해줘", "pull_ranking", {"only_merged": "yes", "group": "label"}),
        ("열린 이슈 담당자별 몇 개씩이야", "issue_ranking", {"only_open": "yes", "group": "assignee"}),
        ("what language is acme/web written in", "repository_facts", {}),
    ],
)
def test_rankings_and_facts_are_read_in_everyday_words(request_, name, slots):
    match = explain(request_, repo="acme/web").match
    assert match.name == name
    assert slots.items() <= match.slots.items()
