import json
from base64 import b64encode

import anyio
import pytest
from mcp import MCPError, types
from pydantic import SecretStr

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import Status
from ask_github.core.secrets import MARKER
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.replies import REDACTED
from ask_github.library.prompts import Prompts, shipped_prompts
from tests.github.fake import WEB, eventually, failure, open_session

ISSUE = WEB | {"issue_number": 1}
TOKEN = "ghp_" + "a1B2" * 9
MINA = Caller(key="team", github_login="mina", writes=WriteMode.CONFIRM)


def numbered(*numbers):
    return [{"issue_number": number} for number in numbers]


def blocks(*content):
    return lambda arguments: types.CallToolResult(content=[types.TextContent(text="SHA: abc"), *content])


async def test_writes_are_refused_at_the_call_when_off(session, fake):
    assert "create_issue" not in session.permitted
    for call in (session.read, session.send_write):
        with pytest.raises(ToolError, match="writes are off"):
            await call("create_issue", WEB)
    assert fake.calls == []
    assert [call.error for call in session.calls] == ["not_permitted"] * 2


async def test_a_write_never_runs_as_a_read(connect, fake):
    session = await open_session(await connect(fake.server), Caller(writes=WriteMode.ALLOW))
    for call in (session.read("create_issue", WEB), session.read_each("create_issue", WEB, [{}])):
        with pytest.raises(ToolError, match="cannot run as a read"):
            await call
    await session.send_write("create_issue", WEB)
    assert fake.calls == [("create_issue", WEB)]


async def test_a_tool_can_be_switched_off(connect, fake):
    prompts = Prompts(shipped_prompts().files | {"tools/get_issue.yaml": "enabled: false"})
    session = await open_session(await connect(fake.server), prompts=prompts)
    with pytest.raises(ToolError, match="switched off"):
        await session.read("get_issue", ISSUE)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("get_isue", "get_issue"), ("get_blame", "git blame"), ("create_release", "gh release create")],
)
async def test_an_unknown_tool_gets_advice(session, name, advice):
    with pytest.raises(ToolError, match=advice) as raised:
        await session.read(name, {})
    assert raised.value.kind is ErrorKind.UNKNOWN_TOOL


async def test_me_under_a_shared_token_is_the_keys_login(connect, fake):
    session = await open_session(await connect(fake.server), MINA)
    assert (await session.read("get_me", {})).data == {"login": "mina"}
    assert (await session.login(), fake.calls) == ("mina", [])
    await session.read("search_pull_requests", {"query": 'author:@ME -assignee:"@me" user:a,@me to:@media'})
    await session.read("list_gists", {})
    assert fake.calls[0][1]["query"] == 'author:mina -assignee:"mina" user:a,mina to:@media'
    assert fake.calls[1][1] == {"username": "mina"}
    checked = session.check("create_issue", {"body": "cc:@me", "assignees": "@me"})
    assert checked == {"body": "cc:@me", "assignees": ["mina"]}


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("get_me", {}),
        ("list_gists", {}),
        ("list_notifications", {}),
        ("list_commits", {"author": "@me"}),
        ("search_pull_requests", {"q": "review-requested:@me"}),
    ],
)
async def test_the_owner_of_a_shared_token_is_never_me(connect, fake, tool, arguments):
    session = await open_session(await connect(fake.server), Caller(key="team"))
    with pytest.raises(ToolError, match="shared GitHub token"):
        await session.read(tool, arguments)
    assert fake.calls == []


async def test_me_under_ones_own_token_is_asked_once(connect, fake):
    fake.reply = lambda arguments: {"login": "joon"}
    github, caller = await connect(fake.server), Caller(key="k", github_token=SecretStr("own-token"))
    assert await (await open_session(github, caller)).login() == "joon"
    session = await open_session(github, caller)
    await session.read("list_commits", {"author": "@me"})
    assert fake.calls == [("get_me", {}), ("list_commits", {"author": "joon", "perPage": 30})]
    assert "list_notifications" in session.permitted


async def test_a_file_is_unwrapped_byte_for_byte(session, fake):
    text = '{"a":  1}\r\nPromise<string>\n'
    resource = types.TextResourceContents(uri="repo://acme/web/a.json", text=text)
    fake.reply = blocks(types.EmbeddedResource(resource=resource))
    result = await session.read("get_file_contents", WEB)
    assert (result.text, result.pages[0].note, result.data) == (text, "SHA: abc", None)
    assert REDACTED not in result.caveats


async def test_binary_content_and_links_are_named(session, fake):
    blob = types.BlobResourceContents(
        uri="repo://a", mime_type="image/png", blob=b64encode(b"x" * 10).decode()
    )
    fake.reply = blocks(types.EmbeddedResource(resource=blob))
    (page,) = (await session.read("get_file_contents", WEB)).pages
    assert (page.text, page.binary_type, page.binary_size) == ("", "image/png", 10)
    fake.reply = blocks(types.ResourceLink(name="big", uri="repo://acme/web/big.csv"))
    assert "repo://acme/web/big.csv" in (await session.read("get_file_contents", WEB)).text


async def test_secrets_are_redacted_on_arrival(connect, fake, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "the-model-key")
    session = await open_session(await connect(fake.server, github_token="plain-old-token"))
    fake.reply = lambda arguments: {
        "id": 1,
        "secret": "hunter2",
        "n": f"{TOKEN} plain-old-token the-model-key",
    }
    result = await session.read("get_secret_scanning_alert", WEB)
    assert result.data == {"id": 1, "secret": MARKER, "n": f"{MARKER} {MARKER} {MARKER}"}
    assert REDACTED in result.caveats


async def test_secrets_reach_no_error_or_record(session, fake):
    fake.reply = lambda arguments: failure(f"failed to search {arguments['query']}")
    for arguments in ({"query": TOKEN}, {"query": "x", "page": TOKEN}, {TOKEN: 1}):
        with pytest.raises(ToolError) as raised:
            await session.read("search_pull_requests", arguments)
        assert TOKEN[:20] not in raised.value.message
    assert TOKEN[:20] not in repr(session.calls)


async def test_redacted_text_is_never_written_back(connect, fake):
    session = await open_session(await connect(fake.server), MINA)
    with pytest.raises(ToolError, match="over a real value"):
        await session.send_write("create_issue", {"body": f"key = {MARKER}"})
    assert fake.calls == []


async def test_both_kinds_of_failure_read_alike(session, fake):
    text = "failed to get issue: GET https://api.github.test/repos/a/b/issues/9: 404 Not Found []"

    def protocol_error(arguments):
        raise MCPError(types.INTERNAL_ERROR, text)

    messages = set()
    for fake.reply in (protocol_error, lambda arguments: failure(text)):
        with pytest.raises(ToolError, match="Not found, or the token has no access") as raised:
            await session.read("get_issue", ISSUE)
        messages.add(raised.value.message)
    assert len(messages) == 1


async def test_calls_are_recorded_with_their_sizes(session, fake):
    result = await session.read_each("get_issue", WEB, numbered(1, 2))
    session.note_shown(result, 15)
    calls = session.calls
    assert [(call.tool, call.error, call.raw_chars) for call in calls] == [("get_issue", None, 9)] * 2
    assert sorted(call.shown_chars for call in calls) == [7, 8]
    assert json.dumps(calls[0].arguments)


async def test_a_fan_out_is_bounded_ordered_and_survives_failures(connect, fake):
    release = anyio.Event()

    async def held(arguments):
        await release.wait()
        return (
            failure("404 Not Found") if arguments["issue_number"] == 3 else {"id": arguments["issue_number"]}
        )

    async def watch():
        await eventually(lambda: len(fake.calls) >= 4)
        await anyio.wait_all_tasks_blocked()
        assert len(fake.calls) == 4
        release.set()

    fake.reply, session = held, await open_session(await connect(fake.server, downstream_concurrency=4))
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(watch)
        result = await session.read_each("get_issue", ISSUE, [{"issueNumber": n} for n in range(50)])
    ids = [part.result and part.result.data["id"] for part in result.parts]
    assert ids == [None if number == 3 else number for number in range(50)]
    assert "Not found" in result.parts[3].error
    assert not result.complete


async def test_a_mistake_in_every_branch_is_told_once(session):
    with pytest.raises(ToolError, match="no argument 'colour'"):
        await session.read_each("get_issue", {"colour": "red"}, numbered(1, 2))
    with pytest.raises(ToolError, match="list of at most"):
        await session.read_each("get_issue", WEB, [1, 2])


async def test_a_fan_out_keeps_what_it_has_at_the_deadline(session, fake):
    fake.reply = lambda arguments: anyio.sleep_forever() if arguments["issue_number"] == 2 else {}
    with anyio.fail_after(1.5):
        result = await session.read_each("get_issue", WEB, numbered(1, 2))
    assert [part.error for part in result.parts] == [None, "Time ran out before this was read."]


async def test_a_capped_fan_out_goes_on_in_the_next_request(connect, fake):
    github = await connect(fake.server, downstream_calls_per_request=3)
    partial = await (await open_session(github)).read_each("get_issue", WEB, numbered(1, 2, 3, 4, 5))
    assert "has used its 3 GitHub calls" in partial.parts[4].error
    assert (await (await open_session(github)).read_more(partial)).complete
    assert sorted(arguments["issue_number"] for _, arguments in fake.calls) == [1, 2, 3, 4, 5]


async def test_calls_are_capped_for_each_caller(connect, fake):
    github = await connect(fake.server, downstream_calls_per_caller_hour=2)
    for _ in range(2):
        await (await open_session(github, Caller(key="a"))).read("get_issue", ISSUE)
    with pytest.raises(ToolError, match="2 GitHub calls an hour") as raised:
        await (await open_session(github, Caller(key="a"))).read("get_issue", ISSUE)
    assert raised.value.status is Status.CALL_LIMIT
    assert (await (await open_session(github, Caller(key="b"))).read("get_issue", ISSUE)).data
