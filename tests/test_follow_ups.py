"""A follow-up applies to its thread's subject or goes to a model, and never to the repository by mistake."""

import re
import subprocess

import pytest
from inline_snapshot import snapshot
from sqlalchemy import null

from ask_github.core.errors import Status
from ask_github.core.question import Channel
from ask_github.library.library import Change
from ask_github.sample.server import sample_server
from ask_github.store.threads import exchanges
from tests.support.product import NOW, product
from tests.support.stand_in import call, say

PULL = "PR 612 in acme/web"
MERGED = "PRs merged last week in acme/api"
WORST = "critical and high security alerts in acme/api"
NEEDS_A_MODEL = "ANTHROPIC_API_KEY"


@pytest.fixture
async def app():
    async with product(requests_per_minute=1000) as running:
        yield running


async def talk(app, *requests, **arguments):
    """The last answer of one thread."""
    thread = None
    for request in requests:
        answer = await app.ask(request, thread=thread, **arguments)
        thread = answer.thread
    return answer


async def assert_same(app, conversations):
    """Each conversation ends in what its whole request gives with no thread, or for None in a model."""
    for requests, whole in conversations.items():
        answer = await talk(app, *requests)
        if whole is None:
            assert NEEDS_A_MODEL in answer.text, requests
        else:
            assert answer.status is Status.OK, (requests, answer.text)
            assert answer.text == (await app.ask(whole)).text, requests


async def test_a_follow_up_is_about_the_pull_request(app):
    await assert_same(
        app,
        {
            (PULL, "is CI green?"): "is CI green on PR 612 in acme/web?",
            (PULL, "show src/checkout/totals.ts"): "show src/checkout/totals.ts in PR 612 in acme/web",
            (PULL, "라벨 뭐야"): "acme/web PR 612 보여줘",
            (PULL, "CI 상태 어때"): "acme/web PR 612 CI 상태 어때",
            (PULL, "show the commits"): "commits in PR 612 in acme/web",
            (PULL, "show the commits", "files"): "files in PR 612 in acme/web",
            (PULL, "is it merged?"): "is PR 612 in acme/web merged?",
            (PULL, "files", "what about 592?"): "files in PR 592 in acme/web",
            ("issue 592 in acme/web", "files"): "files in PR 592 in acme/web",
            ("last merged PR in acme/api", "files"): "files in PR 338 in acme/api",
            (PULL, "what about acme/api?"): None,
            (PULL, "failed runs"): None,
            (PULL, "hello"): None,
        },
    )


async def test_a_follow_up_keeps_the_filters_of_a_list(app):
    await assert_same(
        app,
        {
            (MERGED, "how many PRs"): "how many PRs merged last week in acme/api",
            (MERGED, "only mina's"): "mina's PRs merged last week in acme/api",
            (MERGED, "what about acme/web?"): "PRs merged last week in acme/web",
            (MERGED, "what about this week?"): "PRs merged this week in acme/api",
            (MERGED, "how many", "what about acme/web", "list them"): "PRs merged last week in acme/web",
            (MERGED, "몇 개야"): "지난주 acme/api에 머지된 PR 몇 개야",
            (MERGED, "is CI green?"): None,
            ("open issues labelled p1 in acme/web", "only bugs"): None,
        },
    )


async def test_other_rows_may_keep_the_period_and_bugs_may_be_pull_requests(app):
    await assert_same(
        app,
        {
            (MERGED, "how many bugs?"): None,
            (MERGED, "how many issues were closed?"): None,
            ("PRs by lena in acme/gateway", "how many bugs?"): None,
            (MERGED, "how many open issues?"): "how many open issues in acme/api",
        },
    )


async def test_a_narrowing_that_would_change_nothing_means_something_else(app):
    await assert_same(
        app,
        {
            ("my review queue in acme/gateway", "only mine"): None,
            ("issues assigned to me in acme/api", "only mine"): None,
            ("PRs reviewed by omar in acme/gateway", "only omar's"): None,
        },
    )


async def test_a_persons_issues_are_those_opened_by_or_assigned_to_them(app):
    issues, mine, opened = "open issues in acme/web", "my issues in acme/web", "open issues by {} in acme/web"
    await assert_same(
        app,
        {
            (issues, "only mine"): mine,
            (issues, "only mina's"): mine,
            ("mina's issues in acme/web",): mine,
            ("acme/web 열린 이슈", "내 것만"): "acme/web에서 내 이슈 보여줘",
            (issues, "only mine", "what about lena's"): "lena's issues in acme/web",
            (issues, "only mine", "what about by lena"): opened.format("lena"),
            (issues, "by mina", "what about lena's"): opened.format("lena"),
        },
    )
    assert (await talk(app, issues, "only mine", "how many")).text == snapshot(
        "Open issues in acme/web (assigned to or opened by mina): 75"
    )


async def test_after_a_file_a_history_may_be_that_files(app):
    file = "show src/checkout/totals.ts in acme/web"
    await assert_same(
        app,
        {
            (file, "recent commits"): None,
            (file, "최근 커밋"): None,
            (file, "recent commits on main"): None,
            (file, "what changed since the last release"): None,
            (file, "recent commits in acme/web"): "recent commits in acme/web",
            (file, "latest release"): "latest release of acme/web",
        },
    )


async def test_after_a_release_its_own_commit_may_be_meant(app):
    about_a_commit = ("did CI pass?", "CI 통과했어?", "failed runs", "recent commits", "show the readme")
    await assert_same(
        app,
        {
            (release, request): None
            for release in ("latest release of acme/web", "acme/web v3.8.0 릴리스 노트")
            for request in about_a_commit
        }
        | {("latest release of acme/web", "is CI green on main?"): "is CI green on main in acme/web?"},
    )


async def test_other_rows_may_be_asked_for_in_the_same_way(app):
    await assert_same(
        app,
        {
            ("acme/web 닫힌 이슈", "PR은?"): None,
            ("oldest 3 issues in acme/web", "PRs?"): None,
            ("acme/web 최근 PR 3개", "이슈는?"): None,
            ("acme/web 담당자 없는 이슈", "PR은?"): None,
            ("acme/web 닫힌 이슈", "open PRs"): "open PRs in acme/web",
        },
    )


async def test_what_is_left_is_what_is_open(app):
    await assert_same(app, {("acme/api 이슈 몇 개 남았어?",): "acme/api 열린 이슈 몇 개야?"})


async def test_a_request_that_names_another_subject_leaves_the_threads(app):
    await assert_same(
        app,
        {
            (PULL, "open PRs"): "open PRs in acme/web",
            (PULL, "latest release"): "latest release of acme/web",
            (PULL, "is CI green on main?"): "is CI green on main in acme/web?",
            (PULL, "latest release", "labels"): "labels in acme/web",
            (MERGED, "open PRs"): "open PRs in acme/api",
            (MERGED, "how many PRs in acme/web"): "how many PRs in acme/web",
        },
    )
    first = await app.ask(PULL)
    elsewhere = await app.ask("labels", thread=first.thread, repo="acme/api")
    assert elsewhere.text == (await app.ask("labels", repo="acme/api")).text


async def test_an_operators_query_gives_a_subject_and_takes_none_unasked(app):
    coverage = "patterns: [coverage]\nplan: [{id: tags, tool: list_tags}]\nanswer: all of {{ repo }}\n"
    pinned = (
        "patterns: [the coupon work]\nanswer: coupons\n"
        "plan: [{id: it, tool: pull_request_read, arguments: {method: get, pullNumber: 612}}]\n"
    )
    entries = {"golden/coverage.yaml": coverage, "golden/pinned.yaml": pinned}
    await app.services.library.save([Change(path, text, "") for path, text in entries.items()], "test")
    await assert_same(
        app,
        {
            (PULL, "coverage"): None,
            (PULL, "coverage in acme/web"): "coverage in acme/web",
            ("the coupon work in acme/web", "files"): "files in PR 612 in acme/web",
        },
    )


async def test_the_agent_gives_a_subject_and_is_told_it(app, stand_in):
    def read(name, **arguments):
        return call("call_tool", name=name, arguments={"owner": "acme", "repo": "web", **arguments})

    stand_in.script(read("pull_request_read", method="get", pullNumber=612), say("Mina's."), say("Yes."))
    first = await app.ask("whose is the coupon change in acme/web?")
    files = await app.ask("files", thread=first.thread)
    assert files.text == (await app.ask("files in PR 612 in acme/web")).text
    await app.ask("would you ship this?", thread=first.thread)
    assert "pull request acme/web#612" in stand_in.requests[-1].first_text

    stand_in.script(read("list_pull_requests", state="closed"), say("Several."), say("Six."))
    assert (await talk(app, "which of the acme/web work got dropped?", "how many PRs")).text.startswith(
        "Six."
    )


async def test_a_thread_stored_without_a_subject_opens_and_guesses_none(app):
    first = await app.ask(PULL)
    await app.services.database.write(lambda c: c.execute(exchanges.update().values(subject=null())))
    assert NEEDS_A_MODEL in (await app.ask("files", thread=first.thread)).text
    assert (await app.ask("open PRs", thread=first.thread)).status is Status.OK


async def test_more_and_the_reply_to_our_question_need_no_model(app):
    first = await app.ask("open issues in acme/web")
    second = await app.ask("more", thread=first.thread)
    shown = [re.findall(r"/issues/(\d+)", answer.text) for answer in (first, second)]
    assert min(map(len, shown)) >= 15 and not set(shown[0]) & set(shown[1])
    assert (await talk(app, MERGED, "more")).text == snapshot(
        "The last answer has no further page. If its list goes on, narrow it by date, author or label."
    )

    assert (await app.ask("최신 릴리스 알려줘")).text.partition(" 예:")[0] == snapshot(
        "어느 저장소인가요? owner/name 형식으로 알려 주세요."
    )
    await assert_same(
        app,
        {
            ("최신 릴리스 알려줘", "acme/web"): "acme/web 최신 릴리스 알려줘",
            ("PR 612", "in acme/web", "files"): "files in PR 612 in acme/web",
        },
    )


def checkout(folder, branch):
    for command in (["init", "-b", branch], ["remote", "add", "origin", "https://github.com/acme/web"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return Channel("cli", folder)


async def test_a_checkouts_branch_is_a_subject(tmp_path_factory):
    pushed = checkout(tmp_path_factory.mktemp("pushed"), "feat/stack-coupons")
    local = checkout(tmp_path_factory.mktemp("local"), "feat/only-here")
    async with product(downstream=sample_server(lambda: NOW)) as app:

        async def parts(request, channel, **arguments):
            answer = await app.ask(request, channel=channel, **arguments)
            return answer.text.rpartition("\n\n")[::2]

        on_branch = (await app.ask("is CI green on feat/stack-coupons in acme/web?")).text
        on_default = (await app.ask("is CI green in acme/web?")).text
        assert on_branch != on_default
        text, note = await parts("is CI green?", pushed)
        assert (text, note) == (
            on_branch,
            snapshot("Assumed branch feat/stack-coupons of acme/web from your checkout."),
        )
        text, note = await parts("is CI green?", local)
        assert (text, note) == (
            on_default,
            snapshot("""\
Your checkout's branch feat/only-here is not in acme/web on GitHub, so this is not about it.
Assumed acme/web from the git remote origin.\
"""),
        )
        assert (await parts("is CI green on main?", pushed))[0].startswith("CI of acme/web main")
        assert "stack-coupons" not in "".join(await parts("is CI green?", pushed, repo="acme/api"))
    async with product() as demo:
        assert (await demo.ask("is CI green?", channel=pushed)).status is Status.NEEDS_INPUT


async def test_a_missing_key_is_named_only_where_a_model_was_needed(app):
    answer = await app.ask("PR 99999 in acme/web")
    assert answer.status is Status.ERROR and NEEDS_A_MODEL not in answer.text


async def test_a_count_after_a_change_that_went_unanswered_is_not_of_the_old_list(app):
    answer = await talk(app, "open PRs in acme/web", "leave out those that look abandoned", "how many")
    assert NEEDS_A_MODEL in answer.text


async def test_an_unanswered_request_may_have_changed_the_subject(app):
    await assert_same(
        app,
        {
            (PULL, "now look at the idempotency PR instead", "is it merged?"): None,
            ("issues about memory leaks in acme/api", "how many issues"): None,
            ("acme/api 에서 결제 코드를 건드린 PR", "머지된 것만"): None,
            (PULL, "would you ship this?", "open PRs"): "open PRs in acme/web",
        },
    )


async def test_a_follow_up_that_narrows_a_list_never_drops_its_filters(app):
    kenjis, bugs = "PRs by kenji in acme/web", "bugs in acme/web"
    await assert_same(
        app,
        {
            (kenjis, "머지된 건 몇 개야"): None,
            (kenjis, "머지된 PR만"): None,
            (bugs, "닫힌 이슈만"): None,
            (bugs, "just the closed issues"): None,
            (bugs, "just the closed issues in acme/api"): "closed issues in acme/api",
        },
    )
    assert (await talk(app, kenjis, "머지된 것만")).text.startswith("acme/web 머지된 PR (작성자 kenji): 14개")
    assert (await talk(app, kenjis, "merged ones")).text.startswith(
        "Merged PRs in acme/web (author kenji): 14"
    )


async def test_a_list_that_lacks_the_last_ones_filters_goes_to_a_model(app):
    kenjis = "PRs by kenji in acme/web"
    await assert_same(
        app,
        {
            (kenjis, "what was merged"): None,
            (kenjis, "merged PRs"): None,
            (kenjis, "what happened last week"): None,
            (kenjis, "all PRs"): None,
            ("my PRs in acme/web", "what was merged last week"): None,
            ("what did kenji do last week in acme/web", "commits"): None,
            ("unassigned issues in acme/web", "oldest issue"): None,
            ("issues assigned to kenji in acme/web", "only opened by kenji"): None,
            ("what changed between v3.7.0 and v3.8.0 in acme/web", "how many PRs"): None,
            ("what happened last week in acme/web", "merged PRs"): None,
            ("last 5 PRs in acme/web", "how many of them"): None,
            ("stale PRs in acme/web", "last 3 PRs"): None,
            ("last 3 PRs in acme/web, oldest first",): None,
            ("median time to merge in acme/web", "list them"): None,
            (WORST, "only critical"): None,
            (WORST, "what about high"): "high security alerts in acme/api",
            (kenjis, "open issues"): "open issues in acme/web",
            ("open PRs in acme/web", "what was merged"): "what was merged in acme/web",
        },
    )


async def test_counting_or_listing_keeps_the_states_and_the_order_can_change(app):
    await assert_same(
        app,
        {
            ("bugs in acme/web", "how many"): "how many open bugs in acme/web",
            ("bugs in acme/web", "all of them"): "all open bugs in acme/web",
            ("how many PRs by kenji in acme/web", "list them"): "all PRs by kenji in acme/web",
            ("open PRs in acme/web", "oldest first", "show them newest first"): "open PRs in acme/web",
            ("open PRs in acme/web", "add labels"): "open PRs in acme/web with labels",
        },
    )


async def test_a_follow_up_that_must_mean_to_drop_a_filter_goes_to_a_model(app):
    minas, drafts = "open PRs in acme/api by mina", "draft PRs in acme/api"
    await assert_same(
        app,
        {
            (minas, "all of them"): None,
            (minas, "show all"): None,
            ("acme/api mina가 올린 PR", "전체 보여줘"): None,
            (drafts, "the rest"): None,
            (drafts, "나머지 보여줘"): None,
            (drafts, "merged ones"): None,
        },
    )
    assert "16–" in (await talk(app, "open PRs in acme/web", "the rest")).text


async def test_no_default_state_narrows_what_a_person_means(app):
    every = ["my last 3 PRs", "PR 최근 3개", "issues kenji opened", "most commented issues", "all my PRs"]
    only_open = ["my last 3 open PRs", "my PRs", "open issues kenji opened", "most commented open issues"]
    texts = {request: (await app.ask(request, repo="acme/web")).text for request in every + only_open}
    assert [request for request, text in texts.items() if re.match("Open|acme/web 열린", text)] == only_open
    assert not any(NEEDS_A_MODEL in text or "Assumed" in text for text in texts.values())
