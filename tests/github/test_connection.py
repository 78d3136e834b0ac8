import os
import shlex
import signal
import sys
from pathlib import Path

import anyio
import pytest
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.types import ToolAnnotations
from pydantic import SecretStr

from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import Layer
from ask_github.github import client, connection, link
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.library.prompts import Prompts, shipped_prompts
from tests.github.fake import WEB, Hosted, eventually, failure, open_session, tool

WRITER = Caller(writes=WriteMode.CONFIRM)
ISSUE = WEB | {"issue_number": 1}


def own(name):
    return Caller(key=name, github_token=SecretStr(f"token-of-{name}"))


async def error_of(call):
    with pytest.raises(ToolError) as raised:
        await call
    return raised.value


@pytest.fixture(autouse=True)
def quick_reconnects(monkeypatch):
    monkeypatch.setattr(connection, "RECONNECT_SECONDS", 0.05)


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "journal"


@pytest.fixture
def child(journal):
    return shlex.join([sys.executable, "-I", str(Path(__file__).with_name("child.py")), str(journal)])


async def test_nothing_connects_before_first_use(connect, fake):
    github = await connect(fake.server)
    assert (github.health.connected, fake.listings) == (False, 0)
    catalogue = await github.catalogue(shipped_prompts())
    assert len(catalogue.tools) == len(fake.tools) == github.health.tools  # over two pages
    assert github.health.connected


async def test_the_catalogue_is_one_object_until_notes_change(connect, fake):
    github, files = await connect(fake.server), shipped_prompts().files
    first = await github.catalogue(shipped_prompts())
    assert await github.catalogue(Prompts(files | {"guides/x.md": "new"}), own("a")) is first
    edited = await github.catalogue(Prompts(files | {"tools/get_issue.yaml": "hint: Mind this."}))
    assert edited.tools["get_issue"].model_definition["description"].endswith("Mind this.")


async def test_a_child_gets_github_and_proxy_variables_only(connect, child, monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "ASK_GITHUB_ADMIN_TOKEN", "AWS_SECRET_ACCESS_KEY", "GITHUB_READ_ONLY"):
        monkeypatch.setenv(name, "some-value")
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:1")
    github = await connect(downstream=child, github_token="the-token", github_host="git.example.test/")
    state = (await (await open_session(github)).read("read", {})).data
    wanted = {"GITHUB_PERSONAL_ACCESS_TOKEN", "GITHUB_READ_ONLY", "GITHUB_TOOLSETS", "https_proxy"}
    assert wanted <= set(state["variables"])
    assert not [name for name in state["variables"] if name.startswith(("ANTHROPIC", "ASK_", "AWS"))]
    assert state["host"] == "https://git.example.test"


async def test_one_malformed_tool_does_not_hide_the_rest(connect, child):
    catalogue = await (await connect(downstream=child)).catalogue(shipped_prompts())
    assert list(catalogue.tools) == ["bare", "broken", "read", "write"]


async def test_many_reads_share_one_restart(connect, child):
    github, processes = await connect(downstream=child), set()
    first = (await (await open_session(github)).read("read", {})).data["id"]

    async def read(wanted):
        processes.add((await (await open_session(github)).read("read", {"do": wanted})).data["id"])

    async with anyio.create_task_group() as tasks:
        for _ in range(20):
            tasks.start_soon(read, "die")
    assert len(processes) == 1
    assert first not in processes


async def test_a_hung_server_is_replaced_and_the_read_replayed(connect, child, journal):
    session = await open_session(await connect(downstream=child, downstream_timeout_seconds=1.5))
    assert (await session.read("read", {"do": "hang"})).data
    assert journal.read_text().split() == ["hang", "hang"]


@pytest.mark.parametrize("fault", ["die", "hang"])
async def test_a_write_with_no_answer_is_unknown_and_not_replayed(connect, child, journal, fault):
    session = await open_session(await connect(downstream=child, downstream_timeout_seconds=1.5), WRITER)
    error = await error_of(session.send_write("write", {"do": fault}))
    assert (error.kind, error.retry_helps) == (ErrorKind.UNKNOWN_OUTCOME, False)
    assert journal.read_text().split() == [fault]
    assert session.calls[-1].error == "unknown_outcome"


async def test_a_write_is_not_lost_on_a_child_that_died_earlier(connect, child, journal):
    session = await open_session(await connect(downstream=child), WRITER)
    os.kill((await session.read("read", {"do": "look"})).data["id"], signal.SIGKILL)
    await session.send_write("write", {"do": "change"})
    assert journal.read_text().split() == ["look", "change"]


async def test_an_announced_change_of_tools_is_picked_up(connect, child):
    github = await connect(downstream=child)
    await (await open_session(github)).read("read", {"do": "grow"})
    await eventually(lambda: github.health.tools == 5)
    assert "new" in (await open_session(github)).permitted


async def test_a_silent_change_of_tools_is_picked_up(connect, fake, monkeypatch):
    monkeypatch.setattr(link, "RELIST_SECONDS", 0.02)
    github = await connect(fake.server)
    await open_session(github)
    fake.tools = fake.tools[:2]
    await eventually(lambda: github.health.tools == 2)


async def test_an_unknown_tool_causes_a_new_listing(session, fake):
    fake.tools = [tool("get_issues")]
    error = await error_of(session.read("get_issue", ISSUE))
    assert error.kind is ErrorKind.UNKNOWN_TOOL
    assert "Did you mean get_issues?" in error.message
    assert session.permitted == {"get_issues"}


async def test_a_missing_program_is_one_plain_sentence(connect, tmp_path):
    github = await connect(downstream=f"{tmp_path}/absent stdio")
    error = await error_of(open_session(github))
    assert error.layer is Layer.CONFIGURATION
    assert "`absent` cannot be run" in error.message
    assert github.health.problem == error.message


async def test_a_server_that_never_answers_names_the_timeout(connect):
    silent = shlex.join([sys.executable, "-I", "-c", "import sys; sys.stdin.read()"])
    error = await error_of(open_session(await connect(downstream=silent, downstream_timeout_seconds=0.2)))
    assert "no answer within 0.2 s" in error.message


async def test_a_callers_token_is_refused_over_stdio(connect, child):
    error = await error_of(open_session(await connect(downstream=child), own("a")))
    assert "X-GitHub-Token" in error.message


async def test_each_identity_sends_its_own_token(hosted, connect):
    github = await connect(downstream=hosted.url, github_token="token-of-server")
    for caller, token in ((Caller(key="shared"), "token-of-server"), (own("a"), "token-of-a")):
        await (await open_session(github, caller)).read("get_issue", ISSUE)
        assert hosted.requests[-1]["authorization"] == f"Bearer {token}"
        assert hosted.requests[-1]["x-mcp-toolsets"] == "all"


async def test_a_reply_of_several_megabytes_arrives(hosted, connect, fake):
    fake.reply = lambda arguments: "line\n" * 1_000_000
    session = await open_session(await connect(downstream=hosted.url))
    assert len((await session.read("get_issue", ISSUE)).text) == 5_000_000


async def test_a_401_concerns_one_identity_and_reconnects_once(hosted, connect):
    github = await connect(downstream=hosted.url)
    good, bad = await open_session(github, own("good")), await open_session(github, own("bad"))
    hosted.refuse = lambda headers: "bad" in headers["authorization"] and (401, "no: token-of-bad", {})
    hosted.requests.clear()
    for _ in range(10):
        error = await error_of(bad.read("get_issue", ISSUE))
        assert error.kind is ErrorKind.UNAUTHORISED
        assert "token-of-bad" not in error.message
    assert len(hosted.requests) == 3  # the call, then one discovery and its fallback handshake
    assert (await good.read("get_issue", ISSUE)).data == {"id": 1}


@pytest.mark.parametrize(
    ("refusal", "kind", "words"),
    [
        ((403, "Resource protected by organization SAML enforcement", {}), ErrorKind.SSO, "Configure SSO"),
        ((403, "", {"www-authenticate": 'Bearer error="insufficient_scope"'}), ErrorKind.MISSING_SCOPE, ""),
        ((429, "slow down", {"retry-after": "90"}), ErrorKind.RATE_LIMIT, "in 90 s"),
        ((503, "down", {}), ErrorKind.OUTAGE, "HTTP 503"),
        ((404, "no such page", {}), ErrorKind.OUTAGE, "HTTP 404"),
    ],
)
async def test_the_http_status_is_recovered(hosted, connect, refusal, kind, words):
    session = await open_session(await connect(downstream=hosted.url))
    hosted.refuse = lambda headers: refusal
    in_a_call = await error_of(session.read("get_issue", ISSUE))
    at_the_start = await error_of(open_session(await connect(downstream=hosted.url)))
    for error in (in_a_call, at_the_start):
        assert error.kind is kind
        assert words in error.message


async def test_a_gateway_error_replays_a_read_but_not_a_write(hosted, connect, fake):
    session = await open_session(await connect(downstream=hosted.url), WRITER)
    faults = [(502, "", {})]
    hosted.refuse = lambda headers: faults and faults.pop()
    assert (await session.read("get_issue", ISSUE)).data
    faults.append((502, "", {}))
    assert (await error_of(session.send_write("create_issue", WEB))).kind is ErrorKind.UNKNOWN_OUTCOME
    assert [name for name, _ in fake.calls] == ["get_issue"]


async def test_a_recovered_server_is_used_at_once(connect, fake):
    hosted = Hosted(fake)
    async with hosted.running():
        github = await connect(downstream=hosted.url)
        await open_session(github)
    session = await open_session(github, WRITER)  # the last listing serves
    assert (await error_of(session.send_write("create_issue", WEB))).kind is ErrorKind.OUTAGE
    assert (await error_of(session.read("get_issue", ISSUE))).retry_helps
    async with hosted.running():
        assert (await session.read("get_issue", ISSUE)).data
        assert github.health.problem is None


async def test_cancelling_one_request_harms_no_other(hosted, connect, fake):
    release, answers = anyio.Event(), []

    async def held(arguments):
        await release.wait()
        return arguments

    async def patient():
        answers.append((await (await open_session(github)).read("get_issue", ISSUE)).data)

    fake.reply, github = held, await connect(downstream=hosted.url)
    with anyio.move_on_after(0.001):  # gives up while the connection is being made
        await open_session(github)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(patient)
        hasty = await open_session(github)
        async with anyio.create_task_group() as cancelled:
            cancelled.start_soon(hasty.read, "get_issue", ISSUE)
            await eventually(lambda: len(fake.calls) == 2)
            cancelled.cancel_scope.cancel()
        release.set()
    assert answers == [ISSUE]
    assert [headers.get("mcp-method") for headers in hosted.requests].count("server/discover") == 1
    assert [call.error for call in hasty.calls] == ["cancelled"]


async def test_one_slow_call_does_not_replace_a_healthy_connection(connect, fake):
    fake.reply = lambda arguments: anyio.sleep_forever() if arguments["issue_number"] == 1 else {}
    session = await open_session(await connect(fake.server, downstream_timeout_seconds=0.5))
    result = await session.read_each("get_issue", WEB, [{"issue_number": 1}, {"issue_number": 2}])
    assert "did not answer get_issue within 0.5 s" in result.parts[0].error
    assert (len(fake.calls), fake.listings) == (2, 1)


async def test_a_rate_limit_is_shared_by_one_identity(connect, fake):
    github = await connect(fake.server)
    fake.reply = lambda arguments: failure("failed: GitHub API rate limit exceeded. Retry after 12m0s.")
    for _ in range(3):
        error = await error_of((await open_session(github)).read("get_issue", ISSUE))
        assert "in 12 min" in error.message
    assert len(fake.calls) == 1
    assert github.health.rate_limited_seconds > 700
    fake.reply = lambda arguments: {}
    assert (await (await open_session(github, own("a"))).read("get_issue", ISSUE)).data == {}


async def test_the_search_limit_leaves_other_tools_alone(session, fake):
    limited = failure("failed: GitHub API rate limit exceeded. Retry after 40s.")
    fake.reply = lambda arguments: limited if "query" in arguments else {}
    error = await error_of(session.read("search_pull_requests", {"query": "x"}))
    assert "Tools that list or get still work" in error.message
    assert (await session.read("get_issue", ISSUE)).data == {}


async def test_a_short_rate_limit_is_waited_out(session, fake):
    replies = [{}, failure("failed: GitHub secondary rate limit exceeded. Retry after 1s.")]
    fake.reply = lambda arguments: replies.pop()
    assert (await session.read("get_issue", ISSUE)).data == {}


async def test_callers_connections_are_bounded_and_expire(connect, fake, monkeypatch):
    monkeypatch.setattr(client, "IDLE_SECONDS", 0.5)
    github = await connect(fake.server, downstream_max_connections=2)
    sessions = [await open_session(github, own(name)) for name in "abc"]
    assert github.health.caller_connections == 2
    assert (await sessions[0].read("get_issue", ISSUE)).data  # an evicted one still finishes its request
    await eventually(lambda: github.health.caller_connections == 0 and not github._links)


async def test_a_modern_server_is_subscribed_to(connect):
    server = MCPServer("modern")

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    async def announce(ctx: Context) -> str:
        await ctx.notify_tools_changed()
        return "done"

    github = await connect(server)
    session = await open_session(github)
    await anyio.wait_all_tasks_blocked()
    server.add_tool(lambda: "new", name="new")
    await session.read("announce", {})
    await eventually(lambda: github.health.tools == 2)


async def test_a_bad_setting_shows_in_the_health(connect):
    github = await connect(downstream="server 'unclosed")
    error = await error_of(open_session(github))
    assert github.health.problem == error.message


async def test_a_malformed_token_is_named(connect, hosted):
    hosted.refuse = lambda headers: (400, "bad request: Authorization header is badly formatted", {})
    with pytest.raises(ToolError, match="refused the token"):
        await open_session(await connect(downstream=hosted.url, github_token="nonsense"))


async def test_one_odd_reply_does_not_end_the_connection(connect, fake):
    async def garble(context, call_next):
        reply = await call_next(context)
        return {**reply, "content": [{"type": "hologram"}]} if len(fake.calls) == 1 else reply

    fake.server.middleware.append(garble)
    session = await open_session(await connect(fake.server))
    with pytest.raises(ToolError, match="not valid MCP"):
        await session.read("get_me", {})
    assert ((await session.read("get_me", {})).data, fake.listings) == ({"id": 1}, 1)
