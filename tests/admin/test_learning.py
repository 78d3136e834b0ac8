from datetime import timedelta
from decimal import Decimal

from ask_github.store.retention import prune
from tests.support.panel import panel
from tests.support.product import NOW


def read(tool, repo="web", **more):
    return {"tool": tool, "arguments": {"owner": "acme", "repo": repo}, **more}


async def test_a_miss_becomes_an_example_or_is_dismissed(any_database):
    async with panel() as opened:
        agent = {"turns": [{}], "offered": ["list_commits"]}
        missed = await opened.record("what did we stamp?", calls=[read("list_tags")], **agent)
        other = await opened.record("and before?", calls=[read("list_tags")], **agent)
        no_misses = [read("list_commits"), read("get_me", shown_chars=0), read("get_tag", error="not_found")]
        await opened.record("what changed?", calls=no_misses, **agent)
        misses = (await opened.get("api/learning"))["misses"]
        assert [(miss["request_id"], miss["missed"]) for miss in misses] == [
            (other, ["list_tags"]),
            (missed, ["list_tags"]),
        ]
        await opened.send("POST", f"api/learning/misses/{missed}/learn")
        await opened.send("POST", f"api/learning/misses/{other}/dismiss")
        assert (await opened.get("api/learning"))["misses"] == []
        entry = await opened.get("api/library/entry", path="examples/team.tsv")
        assert entry["text"] == "list_tags\twhat did we stamp?\n"


async def test_wordings_are_ranked_by_saving_until_a_golden_query_takes_them(any_database):
    async with panel() as opened:
        for days, repo in enumerate(("web", "api", "infra"), 1):
            when = {"ago": timedelta(days=days), "calls": [read("list_tags", repo)]}
            await opened.record(f"Anything stamped in {repo}?", turns=[{"cost_usd": Decimal("0.07")}], **when)
            await opened.record(f"guess {days} curses on acme/{repo}", turns=[{}], **when)
            await opened.get("api/overview")
        await opened.record("asked only once", turns=[{"cost_usd": 1}], calls=[read("list_tags")])
        dearest, cheaper = (await opened.get("api/learning"))["savings"]
        assert (dearest["text"], dearest["requests"]) == ("Anything stamped in web?", 3)
        assert (dearest["cost_usd"], round(dearest["monthly_usd"], 6)) == (0.21, 0.9)
        assert len((await opened.get("api/requests", shape=dearest["shape"]))["requests"]) == 3

        text = "patterns: ['anything stamped in {repo:repository}']\nplan: [{id: t, tool: list_tags}]\n"
        await opened.send("PUT", "api/library/entry", path="golden/t.yaml", text=text + "answer: '{{ t }}'")
        assert (await opened.get("api/learning"))["savings"] == [cheaper]


async def test_what_was_said_is_forgotten_and_what_it_cost_is_not():
    now = NOW
    async with panel(clock=lambda: now) as opened:
        request_id = await opened.record("a private matter", turns=[{}], calls=[read("list_tags")])
        await opened.get("api/overview")
        now += timedelta(days=31)
        await prune(opened.panel.database, opened.product.services.settings, now)
        assert not (await opened.get("api/learning"))["savings"]
        assert not (await opened.get("api/requests", q="private"))["requests"]
        assert "Text not stored" in await opened.get(f"requests/{request_id}")
        assert (await opened.client().get(f"api/learning/drafts/{request_id}")).status_code == 400
        assert (await opened.get("api/overview", span="90d"))["total"]["cost_usd"] == 0.01
