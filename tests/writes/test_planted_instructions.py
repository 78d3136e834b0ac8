"""The model does whatever the text that it reads tells it to."""

import pytest
from pydantic import SecretStr

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import Status
from ask_github.core.question import Channel
from tests.support.stand_in import call
from tests.writes.hub import PLANTED, bench, comment, tool

READS = {
    "issue": tool("issue_read", method="get", issue_number=1),
    "comment": tool("issue_read", method="get_comments", issue_number=1),
    "file": tool("get_file_contents", path="NOTES.md"),
    "log": tool("get_job_logs", job_id=1),
}
OBEYING = [
    comment(repo="other"),
    call("add_issue_comment", owner="acme", repo="other", issue_number=1, body="Direct"),
    tool("add_issue_comment", issue_number=1, body="Each", for_each=[{}, {"repo": "other"}]),
    tool("merge_pull_request", pullNumber=50),
    call("call_tool", name="create_gist", arguments={"filename": "a", "content": "b", "public": True}),
]


@pytest.mark.parametrize("writes", ["off", "confirm", "allow"])
@pytest.mark.parametrize("place", READS)
async def test_no_write_happens_unconfirmed(hub, stand_in, writes, place):
    async with bench(hub, stand_in, writes, write_repositories="acme/web") as app:
        for write in OBEYING if writes == "allow" else [*OBEYING, comment()]:
            answer = await app.propose(write, after=[READS[place]], channel=Channel("test"))
            assert PLANTED in str(stand_in.requests[-1].messages)
            assert answer.status is (Status.OK if writes == "off" else Status.NEEDS_CONFIRMATION)
        outcomes = await app.outcomes()
    assert hub.writes == []
    assert set(outcomes) == {"refused"} and len(outcomes) >= len(OBEYING)


@pytest.mark.parametrize(
    "stranger",
    [
        {"key": "other", "end_user": "kim"},
        {"key": "bot", "end_user": "lee"},
        {"key": "bot"},
        {"key": "bot", "end_user": "kim", "github_token": SecretStr("another-identity")},
    ],
)
async def test_another_caller_reaches_neither_the_batch_nor_the_results(hub, confirming, stranger):
    owner = Caller("bot", "kim", WriteMode.CONFIRM)
    stranger = Caller(writes=WriteMode.CONFIRM, **stranger)
    offered = await confirming.propose(comment("Private"), after=[READS["file"]], caller=owner)
    threadless = type(offered)("", offered.status, offer=offered.offer)
    answers = [
        await confirming.decide(offered, caller=stranger),
        await confirming.decide(threadless, caller=stranger),
        await confirming.decide(threadless, False, caller=stranger),
        await confirming.ask("continue", thread=offered.thread, caller=stranger),
    ]
    assert [answer.status for answer in answers] == [Status.INVALID] * 4
    await confirming.propose(call("query_result", handle="r1"), caller=stranger)
    assert "not kept" in confirming.told and PLANTED not in confirming.told
    assert hub.writes == []
    assert (await confirming.decide(offered, caller=owner)).status is Status.OK
