import subprocess

import anyio
import pytest

from ask_github.core.errors import Layer, Status
from ask_github.core.question import Channel
from ask_github.sample.server import sample_server
from ask_github.store.ledger import requests
from tests.support.product import NOW, product
from tests.support.stand_in import Gate, call, fail, say

KOREAN_SUMMARY = "어제 frontend-v2 레포에 머지된 PR 목록 몇 개만 요약해 줘."


@pytest.mark.parametrize(
    ("request_text", "arguments", "cause"),
    [
        (" \n", {}, "empty"),
        ("x" * 20_001, {}, "the limit is 20,000"),
        ("open PRs", {"repo": "a" * 301}, "`repo`"),
        ("open PRs", {"thread": "t\0"}, "`thread`"),
        ("open PRs", {"thread": "t0123"}, "unknown or has expired"),
    ],
    ids=["empty", "long", "repo", "thread", "unknown thread"],
)
async def test_bad_input_is_refused_with_its_cause(any_database, request_text, arguments, cause):
    async with product() as app:
        answer = await app.ask(request_text, **arguments)
        (row,) = await app.rows(requests)
    assert (answer.status, answer.layer, row.status) == (Status.INVALID, Layer.REQUEST, "invalid")
    assert cause in answer.text


async def test_unstorable_characters_are_survived(any_database, stand_in):
    stand_in.script("a\0b")
    async with product() as app:
        answer = await app.ask("what \0 is \ud800 this")
    assert answer.status is Status.OK and answer.thread


async def test_a_pasted_token_reaches_neither_model_nor_ledger(stand_in):
    token = "ghp_" + "a1B2" * 9
    stand_in.script("No.")
    async with product() as app:
        await app.ask(f"does {token} work for acme/web?")
        assert token not in str(await app.rows(requests))
    assert token not in str(stand_in.requests[0].body)


async def test_the_ledger_can_do_without_content():
    async with product(store_content=False) as app:
        await app.ask("open PRs in acme/web")
        (row,) = await app.rows(requests)
    assert (row.text, row.answer, row.golden) == (None, None, "open_pulls")


async def test_a_template_needs_no_key_and_other_requests_say_why_not():
    async with product() as app:
        template, other = await app.ask("open PRs in acme/web"), await app.ask(KOREAN_SUMMARY)
    assert (template.status, template.model_calls) == (Status.OK, 0)
    assert other.status is Status.ERROR and "ANTHROPIC_API_KEY" in other.text


async def test_a_template_works_with_the_budget_spent_or_claude_down(stand_in):
    stand_in.always(fail(500))
    async with product(daily_budget_usd=0) as app:
        assert (await app.ask("open PRs in acme/web")).status is Status.OK
        assert (await app.ask(KOREAN_SUMMARY)).status is Status.BUDGET


async def test_a_summary_takes_one_model_call_with_no_tools(stand_in):
    stand_in.script("#209 등 4건입니다.")
    async with product() as app:
        answer = await app.ask(KOREAN_SUMMARY)
    assert answer.model_calls == 1 and "/frontend-v2/pull/209" in answer.text
    assert not stand_in.requests[0].tool_names


async def test_a_summary_that_needs_more_goes_to_the_agent_with_what_was_fetched(stand_in):
    stand_in.script("NEEDS_MORE", call("query_result", handle="r1", select="length(@)"), "{{r2}}건")
    async with product() as app:
        answer = await app.ask(KOREAN_SUMMARY)
    assert answer.text.startswith("4건") and "gave r1" in stand_in.requests[1].first_text


def clone_of(name, directory):
    subprocess.run(["git", "init", "-q", directory], check=True)
    subprocess.run(
        ["git", "-C", directory, "remote", "add", "origin", f"git@github.com:{name}.git"], check=True
    )
    return Channel("cli", directory)


async def test_the_demo_ignores_git_remotes(tmp_path, stand_in):
    clone = clone_of("someone/else", tmp_path)
    stand_in.script("Which one?")
    async with product() as app:
        template = await app.ask("open PRs", channel=clone)
        await app.ask("Work out something unusual", channel=clone)
    assert template.status is Status.NEEDS_INPUT and "acme/web" in template.text
    assert "someone/else" not in str(stand_in.requests[0].body)


async def test_an_error_names_the_repository_that_was_assumed(tmp_path):
    async with product(downstream=sample_server(lambda: NOW), default_owner="acme") as app:
        remote = await app.ask("open PRs", channel=clone_of("someone/else", tmp_path))
        thread = await app.ask("open issues", thread=remote.thread)
        argument = await app.ask("open PRs", repo="acme/absent")
        bare = await app.ask("open PRs", repo="absent")
        named = await app.ask("open PRs in acme/absent")
    assert {answer.status for answer in (remote, thread, argument, bare, named)} == {Status.ERROR}
    assert remote.text.endswith("Assumed someone/else from the git remote origin.")
    assert thread.text.endswith("Assumed someone/else from this thread.")
    assert argument.text.endswith("Assumed acme/absent from the repo argument.")
    assert bare.text.endswith('Assumed acme/absent for "absent".')
    assert "Assumed" not in named.text


async def test_the_repository_comes_from_the_argument_or_the_git_remote_and_is_named(tmp_path):
    clone_of("acme/api", tmp_path)
    async with product(downstream=sample_server(lambda: NOW), default_owner="acme") as app:
        remote = await app.ask("open PRs", channel=Channel("cli", tmp_path))
        argument = await app.ask("open PRs", repo="infra", channel=Channel("cli", tmp_path))
        unknown = await app.ask("open PRs")
    assert "Assumed acme/api from the git remote origin." in remote.text
    assert "acme/infra/pull/" in argument.text
    assert unknown.status is Status.NEEDS_INPUT and "acme/web" in unknown.text


async def test_overload_is_busy_and_a_drain_waits_for_requests_in_flight(stand_in):
    gate, answers = Gate(), []
    stand_in.script(say("Finished.").held_by(gate))
    async with product(max_concurrent_requests=1) as app, anyio.create_task_group() as tasks:

        async def slow():
            answers.append(await app.ask("think hard"))

        tasks.start_soon(slow)
        await gate.reached(1)
        assert (await app.ask("open PRs in acme/web")).status is Status.BUSY
        gate.release()
        await app.asker.drain()
        assert [answer.text for answer in answers] == ["Finished."]
        assert (await app.ask("open PRs in acme/web")).status is Status.BUSY


async def test_a_failed_plan_says_why_when_there_is_no_model_to_take_over():
    async with product() as app:
        answer = await app.ask("open PRs in acme/billing")
    assert answer.layer is Layer.GITHUB and "not found" in answer.text.lower()


async def test_a_bare_name_takes_one_call_or_with_no_model_a_template_that_names_its_guess(stand_in):
    stand_in.script("Nine.", fail(401))
    async with product() as app:
        confirmed, assumed = [await app.ask("open PRs in mobile") for _ in range(2)]
    assert confirmed.text.startswith("Nine.")
    assert assumed.status is Status.OK and "/mobile/pull/118" in assumed.text
    assert assumed.text.endswith('Assumed acme/mobile for "mobile".')
