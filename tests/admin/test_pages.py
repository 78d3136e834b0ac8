import sys
from html.parser import HTMLParser

import anyio
import pytest

from ask_github.store.audit import audit_log
from ask_github.store.spend import alerts
from tests.support.panel import panel
from tests.support.product import NOW

PAGES = [
    "",
    "?span=24h&caller=mina",
    "requests",
    "playground",
    "learning",
    "library",
    "library?folder=system",
    "library/new",
    "library/entry?path=golden/open_pulls.yaml",
    "library/revision?path=golden/open_pulls.yaml&revision=0",
    "evals",
    "tools",
    "embeddings",
    "keys",
    "audit",
    "audit/changes",
]
NEED_TOOLS = ["tools/list_issues", "playground?request=open+PRs"]
MARKUP = "\"'></textarea><blink onclick=x>"


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))


def assert_inert(page):
    for tag, attributes in Markup(page).tags:
        assert tag not in ("blink", "style")
        assert not any(name == "style" or name.startswith("on") for name in attributes)
        if tag in ("script", "img"):
            assert attributes["src"].startswith("/admin/static/")
        assert attributes.get("href", "#").startswith(("#", "/admin/", "https://github.com/"))


async def test_every_page_opens_before_any_request_under_a_strict_policy(any_database):
    async with panel() as opened:
        for path in [*PAGES, "login"]:
            response = await opened.client().get(path)
            assert response.status_code == 200, path
            policy = response.headers["content-security-policy"]
            assert policy.startswith("default-src 'none'")
            assert "unsafe" not in policy
            assert_inert(response.text)


async def test_text_from_callers_and_github_stays_text():
    answer = f"{MARKUP} [a](javascript:x) ![b](https://github.com/b.png)\n\n| c |\n| --: |\n| d |"
    call = {"tool": MARKUP, "arguments": {MARKUP: MARKUP}}
    async with panel() as opened:
        columns = {"caller": MARKUP, "answer": answer, "repository": MARKUP, "offered": ["get_me"]}
        request_id = await opened.record(MARKUP, turns=[{"cache_miss": MARKUP}], calls=[call], **columns)
        write = {"caller": MARKUP, "request_id": request_id, "detail": MARKUP, "url": "javascript:x"}
        await opened.insert(
            audit_log, write | call | {"created_at": NOW, "github_identity": "server", "outcome": "done"}
        )
        await opened.insert(alerts, {"raised_at": NOW, "kind": "failing", "message": MARKUP})
        await opened.send("PUT", "api/library/entry", path="system/team.md", text=MARKUP)
        for path, query in (
            ("", {}),
            ("", {"caller": MARKUP}),
            ("requests", {"q": MARKUP, "key": MARKUP}),
            ("requests", {}),
            (f"requests/{request_id}", {}),
            ("learning", {}),
            ("playground", {"request": MARKUP}),
            ("audit", {"caller": MARKUP}),
            ("library/entry", {"path": "system/team.md"}),
        ):
            page = await opened.get(path, **query)
            assert "&lt;blink" in page, path
            assert_inert(page)


@pytest.mark.parametrize("program", ["exit()", "input();input()"], ids=["gone", "silent"])
async def test_the_last_known_tools_serve_while_github_is_away(monkeypatch, program):
    async with panel() as opened:
        live = await opened.get("api/tools")
        await opened.panel._remember_tools()
    monkeypatch.setenv("ASK_GITHUB_DOWNSTREAM", f'"{sys.executable}" -c "{program}"')
    async with panel(demo=False) as opened, anyio.create_task_group() as tasks:
        tasks.start_soon(opened.panel.run)
        assert await opened.get("api/tools") == live | {"live": False}
        assert len(live["tools"]) > 30
        for path in PAGES + NEED_TOOLS:
            await opened.get(path)
        assert (await opened.send("PATCH", "api/tools/get_me", enabled=False)).status_code == 204
        tasks.cancel_scope.cancel()


async def test_pages_open_when_github_has_never_answered(monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_DOWNSTREAM", f'"{sys.executable}" -c "exit()"')
    async with panel(demo=False) as opened:
        assert await opened.get("api/tools") == {"tools": [], "live": False}
        for path in PAGES:
            assert "GitHub is not answering" in await opened.get(path)
        refusal = await opened.client().get(NEED_TOOLS[0])
        assert (refusal.status_code, "has not listed its tools" in refusal.text) == (503, True)
