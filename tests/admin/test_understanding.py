import html
import re
from datetime import timedelta
from decimal import Decimal

from pydantic import SecretStr

from ask_github.admin.figures.search import Filters, find
from ask_github.core.caller import Caller
from ask_github.routing.corpus import corpus_of
from tests.support.panel import panel
from tests.support.stand_in import call, say


async def found(opened, **filters):
    return [row["id"] for row in (await opened.get("api/requests", **filters))["requests"]]


async def test_requests_are_sorted_summed_and_found(any_database):
    async with panel() as opened:
        lost = {"state": "lost", "cost_usd": Decimal("0.12")}
        ann = await opened.record("ÉTAT (prod)", caller="ann", turns=[{}], duration_ms=900)
        jun = await opened.record(caller="slackbot/jun", thread="t42", duration_ms=5)
        killed = await opened.record(
            caller="slackbot/민수", status="running", turns=[lost], cost_usd=0, duration_ms=None
        )
        for words, row in {"Ann": ann, "jun": jun, "민수": killed, "t42": jun, "état (": ann}.items():
            assert await found(opened, q=words) == [row], words
        assert await found(opened, span="24h", until="2001-01-01T00:00Z", flag="estimated") == [killed]
        for sort, order in {"cost": [killed, ann, jun], "time": [ann, jun, killed]}.items():
            filters = Filters(sort=sort)
            for expected in order:
                (row,), filters.cursor = await opened.panel.database.read(
                    lambda c, f=filters: find(c, f, None, 1)
                )
                assert row.id == expected
            assert filters.cursor is None
        page = await opened.get("api/requests", sort="cost")
        assert page["total"] == {"requests": 3, "cost_usd": 0.13, "estimated_usd": 0.12}
        assert (
            page["requests"][0]["cost_usd"]
            == (await opened.get(f"api/requests/{killed}"))["cost_usd"]
            == 0.12
        )


async def test_a_number_on_the_overview_opens_its_requests():
    async with panel() as opened:
        hit = await opened.record(turns=[{}, {"state": "lost"}], duration_ms=900, ago=timedelta(hours=2))
        miss = await opened.record(turns=[{"cache_miss": "expired"}])
        limited = await opened.record(status="budget")
        await opened.record(status="running", turns=[{}])
        page = await opened.get("")
        for words, rows in {
            "1 stopped by a limit": [limited],
            "$0.01 of it estimated": [hit],
            "Latency p95": [hit],
            "50%": [hit],
            "See the misses": [miss],
        }.items():
            address = re.findall(r'href="/admin/(requests[^"]*)"', page[: page.index(words)])[-1]
            listed = await opened.get(f"api/{html.unescape(address)}")
            assert [row["id"] for row in listed["requests"]] == rows, words


async def test_a_change_to_a_key_is_logged_and_a_blocked_key_says_so():
    async with panel() as opened:
        refusal = await opened.send("POST", "api/keys", name="Mina Kim")
        assert "no spaces, as in mina-kim" in refusal.json()["detail"]
        await opened.send("POST", "api/keys", name="mina", github_login="@mina", daily_budget_usd=5)
        assert not (await opened.get("api/keys"))["keys"][0]["blocked"]
        await opened.send("PATCH", "api/keys/mina", daily_budget_usd="0.01")
        (key,) = (await opened.get("api/keys"))["keys"]
        assert (key["github_login"], key["remaining_usd"], key["blocked"]) == ("mina", 0.01, True)
        await opened.send("DELETE", "api/keys/mina")
        await opened.product.services.keys.create_admin_token(replace=True)
        changes = [(c["author"], c["action"], c["fields"]) for c in await opened.get("api/audit/changes")]
        assert changes[:3] == [
            ("the command line", "replace", {}),
            ("api", "revoke", {}),
            ("api", "edit", {"daily_budget_usd": ["5", "0.01"]}),
        ]
        assert "daily budget usd: 5 → 0.01" in await opened.get("audit/changes")


async def test_an_edit_is_told_the_truth(monkeypatch):
    async def save(path, text):
        return await opened.send("PUT", "api/library/entry", path=path, text=text)

    async def tools_for(text):
        prompts = await opened.product.services.library.latest()
        corpus = corpus_of(await opened.panel.catalogue(prompts), prompts)
        return [example.tools for example in corpus.examples if example.text == text]

    async with panel() as opened:
        monkeypatch.setattr(opened.panel, "settle", opened.product.services.library.latest)  # spares the fits
        await save("guides/ours.md", "---\ntools: [list_isues, search_*]\n---\nP0 is urgent.")
        assert "No such tool: list_isues." in await opened.get("library/entry", path="guides/ours.md")
        assert "this name is taken" in (await save("guides/ours.md", "Other.")).json()["detail"]
        plan = "patterns: [zap]\nplan: [{id: a, tool: list_tags, rows: everything}]\nanswer: x"
        assert "a number of rows, or all" in (await save("golden/zap.yaml", plan)).json()["detail"]

        shipped = (await opened.get("api/tools/get_me"))["requests"][0]["text"]
        for tools in (["list_branches"], ["list_tags", "get_tag"]):
            await opened.send("POST", "api/examples", text=shipped, tools=tools)
            assert await tools_for(shipped) == [tuple(tools)]
        await opened.send("POST", "api/examples/remove", text=shipped, tool="get_tag")
        assert await tools_for(shipped) == [("list_tags",)]


async def test_testing_a_query_names_the_cases_that_it_takes():
    greedy = "priority: 9\npatterns: [who am i]\nplan: [{id: me, tool: get_me}]\nanswer: '{{ me.login }}'"
    async with panel() as opened:
        check = await opened.send("POST", "api/library/check", path="golden/greedy.yaml", text=greedy)
    failed = check.json()["evals"]["regressions"] + check.json()["evals"]["known_failures"]
    assert {case["query"] for case in failed} == {"who_am_i"}


async def test_a_server_without_a_key_for_the_model_says_so(monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    async with panel() as opened:
        await opened.panel._check_model()
        assert "ANTHROPIC_API_KEY" in await opened.get("audit")


async def test_the_agents_steps_are_shown_as_far_as_they_may_be_kept(stand_in):
    async def page_of(opened, caller=None):
        tags = call("list_tags", owner="acme", repo="web")
        stand_in.script(tags, call("query_result", handle="r9", select="[0].zap"), say("I found nothing."))
        answer = await opened.product.ask("podium of acme/web", caller=caller)
        return "".join([await opened.get(f"requests/{answer.request_id}{part}") for part in ("", "/results")])

    async with panel() as opened:
        shared = await page_of(opened)
        own = await page_of(opened, Caller(key="mina", github_token=SecretStr("minas-own-token")))
    async with panel(store_content=False) as opened:
        unstored = await page_of(opened)
    assert ["Before shaping" in page for page in (shared, own, unstored)] == [True, False, False]
    assert ["[0].zap" in page for page in (shared, own, unstored)] == [True, True, False]
    assert ["There is no such handle" in page for page in (shared, own)] == [True, False]
