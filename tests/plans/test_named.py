from datetime import UTC

import pytest

from ask_github.github.catalogue import Catalogue
from ask_github.github.names import Repository
from ask_github.golden import vocabulary
from ask_github.golden.said import said_in
from ask_github.library.prompts import shipped_prompts
from ask_github.plans.named import MOST_CALLS, LikelyReader, named_calls, named_lines
from tests.golden.bench import NOW

URL = "https://github.com/acme/web"
HOME = Repository("acme", "web")
VOCABULARY = vocabulary.Vocabulary(shipped_prompts().entries(vocabulary.VOCABULARY).values())


@pytest.fixture(scope="module")
def current(current_tools):
    return Catalogue(current_tools, shipped_prompts())


def calls(catalogue, request, repository=HOME, web_url="https://github.com", reader=None):
    """Each call as the values of its arguments."""
    likely = LikelyReader(reader, said_in(request, VOCABULARY, NOW, web_url) if reader else None)
    found = named_calls(request, catalogue, shipped_prompts(), web_url, repository, UTC, NOW, likely)
    in_order = ({"owner": "", "repo": ""} | call.arguments for call in found)
    return [
        " ".join(map(str, (call.tool, *arguments.values()))).replace(" acme web", "")
        for call, arguments in zip(found, in_order, strict=True)
    ]


PULL, DIFF, ISSUE = "item 12 pull_request", "pull_request_read get_diff 12", "item 12"
COMMENTS = " ['comments']"


@pytest.mark.parametrize(
    ("request_text", "expected"),
    [
        (f"Who opened {URL}/pull/12?", [PULL]),
        (f"[this]({URL}/pull/12/files#diff-1), please", [PULL, DIFF]),
        (f"{URL}/pull/12를 리뷰해줘", [PULL, DIFF]),
        ("github.com/acme/web/issues/12#issuecomment-5", [ISSUE + COMMENTS]),
        ("Review PR 12", [PULL, DIFF]),
        ("review comments on pull request #12", [PULL + COMMENTS]),
        ("12번 PR의 댓글", [PULL + COMMENTS]),
        ("PR#12에서 뭐가 바뀌었어?", [PULL]),  # the router adds the diff
        ("who still has to review PR 12", [PULL]),
        ("is web#12 merged?", [PULL]),
        (
            "why is CI failing on PR 12",
            [PULL + " ['checks']", "ci 12 ['cause']"],
        ),
        ("is PR 12 ready to merge", [PULL + " ['blockers', 'reviews', 'checks']"]),
        ("what is #12", [ISSUE]),
        ("which PR closed issue #12", [ISSUE]),
        ("이슈 12번 요약", [ISSUE + COMMENTS]),
        ("see other/api#12.", ["item other api 12"]),
        ("PR other/api#12", ["item other api 12 pull_request"]),
        (f"{URL}/issues/12 and issue 12", [ISSUE]),
        (f"{URL}/actions/runs/77/attempts/2", []),  # the tools give only the latest attempt
        (f"{URL}/actions/runs/77", ["ci 77 ['cause']"]),
        (f"{URL}/actions/runs/77/job/88", ["ci 77 88 ['cause']"]),
        (f"{URL}/pull/12/commits/abc1234", ["changes abc1234"]),
        ("커밋 abc1234는 뭐야", ["changes abc1234"]),
        (f"({URL}/blob/main/src/a%20b.py#L10-L20).", ["file src/a b.py main"]),
        (f"{URL}/blob/feature/x/README.md에서 설치법", ["file README.md feature/x"]),
        (f"{URL}/blob/main/docs/review.md", ["file docs/review.md main"]),
        (f"{URL}/releases/tag/v1.2.0.", ["get_release_by_tag v1.2.0"]),
        ("최근 PR 5개와 이슈 10건", []),
        ("PRs from the last 3 days, issue 2026-01-05", []),
        ("https://gitlab.test/github.com/acme/web/issues/12#3 and notgithub.com/a/b/pull/1", []),
        ("is elsewhere#12 fixed", []),
    ],
)
def test_what_a_request_names(current, request_text, expected):
    assert calls(current, request_text) == expected


@pytest.mark.parametrize(
    ("reader", "request_text", "expected"),
    [
        ("diff", "PR#12에서 뭐가 바뀌었어?", [PULL, DIFF]),
        ("releases", "has #12 shipped", [ISSUE, "releases 12"]),
        ("issues", "who opened #12 and how many are like it", [ISSUE]),
        ("item", "did omar approve 12 yet", [PULL + " ['reviews']"]),
        ("issues", "who filed the most bugs", ["issues ['bug'] author"]),
        ("issues", "mina한테 할당된 열린 이슈 제목만", ["issues mina open"]),
        ("issues", "issues that are not assigned to me", []),
        ("pull_requests", "open PRs by jun older than 2 weeks", ["pull_requests jun open <14d"]),
        ("ci", "what broke release/4.2", ["ci release/4.2 ['cause']"]),
        ("commits", "who knows src/checkout best", ["commits src/checkout author"]),
        ("changes", "from v1.0.0 to v1.1.0, anything on billing?", ["changes v1.0.0 v1.1.0"]),
        ("file", "what is the project for", []),
    ],
)
def test_what_the_likely_reader_adds(current, reader, request_text, expected):
    assert calls(current, request_text, reader=reader) == expected


def test_a_likely_reader_needs_a_place_or_the_asker(current):
    assert calls(current, "oldest bugs", None, reader="issues") == []
    assert calls(current, "recent commits", None, reader="commits") == []
    assert calls(current, "what do I have to review", None, reader="pull_requests") == ["pull_requests   @me"]


def test_a_number_needs_a_repository(current):
    assert calls(current, "PR 12 and #13", None) == []


def test_links_follow_the_configured_host(current):
    request = f"{URL}/pull/1 https://git.example.test/acme/web/pull/12"
    assert calls(current, request, None, "https://git.example.test") == [PULL]


def test_the_bound_cuts_extras_first(current):
    found = calls(current, "review " + " ".join(f"PR {number}" for number in range(1, 500)))
    assert found == [f"item {number} pull_request" for number in range(1, MOST_CALLS + 1)]


@pytest.mark.parametrize(("anchor", "lines"), [("#L10-L20", "10-20"), ("?plain=1#L7C2", "7-7"), ("", None)])
def test_the_lines_of_a_link(anchor, lines):
    assert named_lines(f"explain {URL}/blob/main/a%20b.py{anchor}", {"path": "a b.py"}) == lines
