from dataclasses import replace

import anyio

from ask_github.routing.router import ToolRouter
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
