import json
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from pathlib import Path

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from ask_github.ask.entry_kinds import KINDS
from ask_github.core.caller import Caller, WriteMode
from ask_github.core.question import Approval, Channel, Decision
from ask_github.server.http import create_app
from tests.support.panel import panel
from tests.support.stand_in import call

SEEN = json.loads((Path(__file__).parent / "seen.json").read_text("utf-8"))
NOW = datetime.fromisoformat(SEEN["made_at"]) + timedelta(seconds=30)
MINA = Caller(key="mina", github_login="mina", writes=WriteMode.CONFIRM)

pytestmark = pytest.mark.usefixtures("released_database")


def upgraded(**settings):
    return panel(admin_token=None, clock=lambda: NOW, **settings)


async def get(opened, path, **query):
    response = await opened.client(SEEN["admin_token"]).get(f"api/{path}", params=query)
    return response.raise_for_status().json()


def tool(name, **arguments):
    return call("call_tool", name=name, arguments={"owner": "acme", "repo": "web"} | arguments)


@asynccontextmanager
async def over_http(app, key):
    transport, headers = httpx2.ASGITransport(app), {"Authorization": f"Bearer {key}"}
    async with httpx2.AsyncClient(transport=transport, headers=headers) as http:
        yield http


async def test_keys_threads_and_a_waiting_write_go_on(stand_in):
    async with upgraded(writes="confirm", confirm_tokens=True, warmer=False) as opened:
        product, url = opened.product, "http://localhost/mcp"
        app = create_app(product.services, product.asker)
        async with app.router.lifespan_context(app):
            async with over_http(app, SEEN["revoked_key"]) as http:
                assert (await http.post(url)).status_code == 401
            async with (
                over_http(app, SEEN["key"]) as http,
                Client(streamable_http_client(url, http_client=http)) as client,
            ):
                more = await client.call_tool("ask_github", {"request": "more", "thread": SEEN["thread"]})
        assert more.content[0].text.startswith("Line 7 of the tale.")
        assert "Line 10 of the tale." in more.content[0].text

        stand_in.script(call("query_result", handle="r1", select="[?name=='main'].name"), "It is there.")
        answer = await product.ask("Is the trunk among those?", thread=SEEN["thread"], caller=MINA)
        assert "Tell me the tale of acme/api" in json.dumps(stand_in.requests[-1].messages)
        assert "main" in stand_in.requests[-1].tool_results[0].splitlines()
        steps = (await get(opened, f"requests/{answer.request_id}"))["steps"]
        assert "list_branches" not in [step.get("tool") for step in steps]

        decision = Decision(SEEN["waiting"]["token"], Approval.TOKEN)
        done = await product.ask("yes", thread=SEEN["waiting"]["thread"], decision=decision, caller=MINA)
        assert done.status == "ok", done.text
        assert [
            (row["outcome"], row["arguments"]["body"]) for row in (await get(opened, "audit"))["writes"]
        ] == [
            ("done", "Fixed in the next release."),
            ("done", "Looking into it."),
        ]


async def test_the_panel_shows_what_it_showed():
    before = SEEN["panel"]
    async with upgraded() as opened:
        listed = (await get(opened, "requests"))["requests"]
        assert [row["id"] for row in listed] == before["requests"]
        oldest = await get(opened, f"requests/{listed[-1]['id']}")
        assert (oldest["text"], oldest["used"], oldest["model_calls"]) == (None, ["list_branches"], 2)

        # Percentiles came from a histogram then.
        near = {name: pytest.approx(before["total"][name], rel=0.02, abs=1) for name in ("p50_ms", "p95_ms")}
        total = (await get(opened, "overview", span="90d"))["total"]
        assert total == before["total"] | near | {"estimated_usd": 0}

        # One miss was dismissed, and the saving counts a request whose text is gone.
        lessons = await get(opened, "learning")
        assert lessons["misses"] == before["misses"] != []
        saved = [
            saving | {"monthly_usd": pytest.approx(saving["monthly_usd"], rel=0.001)}
            for saving in before["savings"]
        ]
        assert lessons["savings"] == saved
        assert len((await get(opened, "requests", shape=saved[0]["shape"]))["requests"]) == 3

        mina = (await get(opened, "keys"))["keys"][0]
        assert (mina["name"], mina["daily_budget_usd"]) == ("mina", 2)
        assert mina["spent_today_usd"] > 0
        assert [case["query"] for case in (await get(opened, "evals"))["report"]["passed"]] == ["cargo"]


async def test_every_entry_has_its_effect(stand_in, subtests):
    async with upgraded(writes="allow", write_repositories="acme/web") as opened:
        product = opened.product

        async def ask(request, *replies):
            stand_in.script(*replies)
            return await product.ask(request, channel=Channel("test", approval=Approval.PROMPT))

        async def fetched_for(request):
            answer = await ask(request, "Seen.")
            steps = (await get(opened, f"requests/{answer.request_id}"))["steps"]
            return [step for step in steps if step["kind"] == "tool" and not step["error"]]

        library = product.services.library
        await library.latest()
        released_kinds = {kind.folder for kind in KINDS} - {"choices"}
        assert {path.partition("/")[0] for path in library.edits} == released_kinds
        with subtests.test("no entry is set aside"):
            assert not library.problems
            assert not [entry for entry in (await get(opened, "library"))["entries"] if entry["problem"]]

        with subtests.test("golden, vocabulary and macros"):
            assert (await ask("branches in the acme/web shipyard")).text.startswith("Twigs in ")
            cargo = (await ask("freight manifest in acme/web")).text
            assert cargo.startswith("CARGO! v") and cargo.endswith("(from the platform team)")
            assert not stand_in.requests
        with subtests.test("a removed golden query"):
            assert (await ask("list tags in acme/web", "Asked the model.")).text == "Asked the model."

        await ask(
            "Which doubloons were minted in acme/web?", tool("list_tags"), tool("list_branches"), "Two."
        )
        first, tags, branches = stand_in.requests[-3:]
        with subtests.test("system and unsupported"):
            assert "Write dates as day, month, year." in first.system
            assert "The platform team owns acme/api." in first.system
            assert "`git blame -w FILE`" in first.system and "`make wiki`" in first.system
        with subtests.test("routing"):
            assert {"list_commits", "list_branches", "get_job_logs"} <= set(first.tool_names)
            assert "list_issues" not in first.tool_names
        with subtests.test("guides"):
            assert "Tags that start with `rc` are never deployed." in json.dumps(branches.body)
            await ask("Ponder a log", call("find_tools", query="get_job_logs"), "Seen.")
            assert "The job `smoke` is known to be flaky." in json.dumps(stand_in.requests[-1].body)
        with subtests.test("views"):
            assert "stamp" in tags.tool_results[0]
            assert "twig" in branches.tool_results[0]
        with subtests.test("tools"):
            assert "Merge commits are squashed here." in json.dumps(first.body["tools"])
            answer = await ask("Who signed it?", tool("get_tag", tag=cargo.split()[1]), "I cannot tell.")
            assert "get_tag" not in (await get(opened, f"requests/{answer.request_id}"))["used"]
            assert "switched off" in stand_in.requests[-1].tool_results[0]
        with subtests.test("examples"):
            for request, wanted in (("doubloons", "list_tags"), ("palavers", "list_discussions")):
                assert (await get(opened, "playground", request=request))["scores"][0]["tool"] == wanted

        with subtests.test("references"):
            steps = await fetched_for("Do stamps match https://github.com/acme/web/releases/latest at all?")
            assert {step["tool"] for step in steps} == {"get_latest_release", "list_tags"}
            (commits,) = await fetched_for("Ponder SHIP-612 in acme/web")
            assert {"method": "get_commits", "pullNumber": 612}.items() <= commits["arguments"].items()
            steps = await fetched_for("Inspect the paperwork of SHIP-612 in acme/web")
            reads = {step["arguments"].get("method", step["tool"]) for step in steps}
            assert reads == {"get_commits", "get_files", "get_commit"}

        with subtests.test("policy"):
            for write, status in (
                (tool("add_issue_comment", issue_number=618, body="Seen."), "ok"),
                (tool("create_branch", branch="spike"), "needs_confirmation"),
                (tool("issue_write", method="create", title="Slow"), "needs_confirmation"),
            ):
                answer = await ask("Do the necessary in acme/web", write)
                assert answer.status == status, answer.text
