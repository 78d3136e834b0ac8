from dataclasses import replace

import anyio
import pytest

from ask_github.library.library import Change
from ask_github.routing.router import ToolRouter
from ask_github.store.ledger import requests
from ask_github_embeddings.worker import Stage
from tests.support.panel import panel
from tests.support.stand_in import call, say


async def test_explaining_is_free_and_says_why_nothing_matched(stand_in):
    async with panel() as opened:
        free = await opened.get("api/playground", request="open PRs in acme/web")
        paid = await opened.get("api/playground", request="open PRs in acme/web that touch billing")
        nearest = await opened.get("api/playground/nearest", request="open PRs in acme/web")
    assert (free["golden"]["name"], free["golden"]["slots"]["repo"]) == ("open_pulls", "acme/web")
    assert free["estimate"]["usd"] == 0 < paid["estimate"]["usd"] < paid["estimate"]["cold_usd"]
    assert "touch billing" in paid["golden"]["reason"]
    assert "list_pull_requests" in nearest[0]["tools"]
    assert not stand_in.requests


@pytest.mark.parametrize(
    ("text", "guides", "fetched", "has_tools"),
    [
        ("summarise open issues in acme/api", ["ours"], "issues(", False),
        ("Surprise me with https://github.com/acme/web/pull/612", [], "item(", True),
    ],
)
async def test_what_would_be_sent_is_what_a_run_sends(stand_in, two_models, text, guides, fetched, has_tools):
    guide = Change("guides/ours.md", "---\ntools: [list_issues]\n---\nP0 means <today>.", "")
    stand_in.script(say("Done."))
    async with panel() as opened:
        await opened.product.services.library.save([guide, Change("system/team.md", "Be kind.", "")], "test")
        shown = await opened.get("api/playground/sent", request=text)
        page = await opened.get("playground/sent", request=text)
        assert not stand_in.requests and not await opened.product.rows(requests)
        await opened.send("POST", "api/playground/run", request=text)
    (real,), unsent = stand_in.requests, shown["call"]
    assert (unsent["model"], unsent["system"]) == (real.body["model"], real.system)
    assert (unsent["tools"], unsent["first_message"]) == (real.body.get("tools", []), real.first_text)
    assert (unsent["guides"], unsent["team_entries"], bool(unsent["tools"])) == (guides, ["team"], has_tools)
    assert shown["fetched"][0].startswith(fetched)
    assert "Be kind." in page and ("P0 means &lt;today&gt;." in page) == bool(guides)


async def test_a_preview_needs_no_key_and_says_where_no_model_is_called():
    async with panel(daily_budget_usd=0) as opened:
        paid, free, empty = [
            await opened.get("api/playground/sent", request=text)
            for text in ("Surprise me", "open PRs in acme/web", "")
        ]
    assert paid["call"]["first_message"].endswith("<request>\nSurprise me\n</request>")
    assert (free["call"], free["problem"], free["estimate"]["usd"]) == (None, None, 0)
    assert "empty" in empty["problem"]


async def test_a_run_is_under_the_budgets(stand_in):
    async with panel(daily_budget_usd=0) as opened:
        outcome = (await opened.send("POST", "api/playground/run", request="who knows acme/web best?")).json()
    assert (outcome["status"], outcome["record"]["caller"]) == ("budget", "(playground)")
    assert not stand_in.requests


async def test_a_run_never_writes(stand_in, fresh_world, official_server):
    comment = {"owner": "alice", "repo": "widgets", "issue_number": 2, "body": "Hello"}
    stand_in.script(call("call_tool", name="add_issue_comment", arguments=comment), say("I cannot."))
    async with panel(demo=False, writes="allow", write_repositories="alice/widgets") as opened:
        await opened.send("POST", "api/playground/run", request="Say hello on the second widget task")
    assert "writes are off" in stand_in.requests[1].tool_results[0]
    assert fresh_world.api("GET", "/repos/alice/widgets/issues/2/comments") == []


async def test_the_map_has_every_tool():
    async with panel() as opened:
        names = [tool["name"] for tool in (await opened.get("api/tools"))["tools"]]
        drawn = await opened.get("embeddings/map")
        assert all(f'href="/admin/tools/{name}"' in drawn for name in names)
        assert (await opened.send("POST", "api/embeddings/rebuild")).status_code == 400


async def test_embedding_afresh_shows_its_progress(monkeypatch):
    started, finish = anyio.Event(), anyio.Event()

    async def embed(router, *, afresh):
        assert afresh
        monkeypatch.setattr(
            ToolRouter, "state", replace(ready, encoder=Stage.INDEXING, embedded=5, to_embed=20)
        )
        started.set()
        await finish.wait()
        monkeypatch.setattr(ToolRouter, "state", ready)

    async with panel() as opened, anyio.create_task_group() as tasks:
        ready = replace(opened.product.services.router.state, encoder=Stage.READY)
        monkeypatch.setattr(ToolRouter, "state", ready)
        monkeypatch.setattr(ToolRouter, "wait_for_encoder", embed)
        tasks.start_soon(opened.panel.run)
        assert (await opened.send("POST", "api/embeddings/rebuild")).json()["busy"]
        await started.wait()
        assert "5 of 20" in await opened.get("embeddings/state")
        finish.set()
        await anyio.wait_all_tasks_blocked()
        assert "data-load" not in await opened.get("embeddings/state")
        tasks.cancel_scope.cancel()
