"""A real MCP client, the real SDK, and real GitHub MCP servers on an emulator."""

import re
from contextlib import asynccontextmanager

import pytest
from mcp import types

from tests.support.product import served, stdio_client
from tests.support.stack import REPO, WEB_URL, WIDGETS
from tests.support.stand_in import call, say

TITLE = "Don't drop R&D rows from Vec<T>"
BODY = 'It\'s lost when a < b & "c" is Option<T>.'
COMMENT = "Can't we keep Vec<T> & \"R&amp;D\"?\n\n```rust\nfn f<T>(x: &'a T) {}\n```"
SOURCE = "".join(f"fn keep_{n}<T>(rows: &'a [T]) {{}} // &amp; &#39; stay\n" for n in range(40))
ISSUE, PULL = 37, 38


def arrange(world):
    def post(path, **body):
        world.api("POST", f"{REPO}/{path}", **body)

    world.commit("empty.txt", "")
    main = world.commit("rows.rs", SOURCE)
    post("issues", title=TITLE, body=BODY, assignees=["alice"])
    post("git/refs", ref="refs/heads/rows", sha=main["commit"]["sha"])
    world.commit("more.rs", SOURCE, branch="rows")
    post("pulls", title="Keep R&D's rows", head="rows", base="main")


@asynccontextmanager
async def connect(transport, **options):
    if transport == "stdio":
        async with stdio_client(**options) as client:
            yield client
    else:
        with served() as server:
            async with server.client(**options) as client:
                yield client


async def accept(context, params):
    return types.ElicitResult(action="accept")


class MainJob:
    """Each step asks as a user would, and compares what happened with the emulator's REST API."""

    def __init__(self, world, binary, stand_in, tool_call):
        self.world = world
        self.binary = binary
        self.stand_in = stand_in
        self.tool_call = tool_call

    async def run(self, transport, mode):
        arrange(self.world)
        async with connect(transport, mode=mode, elicitation_callback=accept) as self.client:
            await self.lists_issues()
            await self.lists_pull_requests()
            await self.reads_an_issue()
            await self.recovers_from_a_missing_issue()
            await self.reads_a_diff()
            await self.reads_a_file()
            await self.reads_an_empty_file()
            await self.comments()
            await self.edits_a_title()
            await self.edits_a_file()
            assert self.world.server_starts == 1

    async def ask(self, request, *replies, **arguments):
        """With no replies, the model must not be needed."""
        self.stand_in.script(*replies)
        result = await self.client.call_tool("ask_github", {"request": request} | arguments)
        assert result.meta["status"] == "ok", result.content[0].text
        assert not self.stand_in.unused
        return result.content[0].text

    def get(self, path):
        return self.world.api("GET", f"{REPO}/{path}")

    def as_served(self, text):
        """Newer servers remove unknown tags before ask-github sees the text."""
        return text if self.binary.is_older else text.replace("<T>", "")

    @property
    def told(self):
        return "\n".join(self.stand_in.requests[-1].tool_results)

    async def lists_issues(self):
        issues = [one for one in self.get("issues?per_page=100") if "pull_request" not in one]
        text = await self.ask("open issues in alice/widgets")
        assert re.search(rf"\b{len(issues)}\b", text.splitlines()[0]), text
        assert self.as_served(TITLE) in rendered(text)

        select = '[?contains(title, `"Don\'t"`)].number'
        matching = call("call_tool", name="list_issues", arguments=WIDGETS, rows="all", select=select)
        await self.ask("Which titles in alice/widgets plead with us?", matching, say("One does."))
        assert re.search(rf"\b{ISSUE}\b", self.told), self.told

    async def lists_pull_requests(self):
        text = await self.ask("open PRs in alice/widgets")
        pulls = self.get("pulls")
        assert set(re.findall(r"/pull/(\d+)", text)) == {str(pull["number"]) for pull in pulls}
        assert all(pull["title"] in text for pull in pulls), text

    async def reads_an_issue(self):
        read = self.tool_call("issue_read", method="get", issue_number=ISSUE)
        text = await self.ask("What is the last complaint in alice/widgets about?", read, say("{{r1}}"))
        issue = self.get(f"issues/{ISSUE}")
        for field in ("title", "body"):
            assert self.as_served(issue[field]) in self.told
            assert self.as_served(issue[field]) in rendered(text)

    async def recovers_from_a_missing_issue(self):
        missing = self.tool_call("issue_read", method="get", issue_number=999)
        replies = missing, self.tool_call("list_issues"), say(f"The newest is #{ISSUE}.")
        text = await self.ask("What is the very newest complaint in alice/widgets about?", *replies)
        assert "not found" in self.stand_in.requests[-2].tool_results[0].lower()
        assert f"[#{ISSUE}]({WEB_URL}/alice/widgets/issues/{ISSUE})" in text

    async def reads_a_diff(self):
        read = self.tool_call("pull_request_read", method="get_diff", pullNumber=PULL)
        text = await self.ask("Is the newest proposal in alice/widgets sound?", read, say("{{r1}}"))
        (changed,) = self.get(f"pulls/{PULL}/files")
        assert changed["additions"] == len(SOURCE.splitlines())
        assert changed["patch"] in self.told
        assert changed["patch"] in text

    async def reads_a_file(self):
        assert self.world.read_file("rows.rs") in await self.ask("show rows.rs in alice/widgets")

    async def reads_an_empty_file(self):
        assert "file is empty" in await self.ask("show empty.txt in alice/widgets")
        read = self.tool_call("get_file_contents", path="empty.txt")
        await self.ask("Does the placeholder in alice/widgets hold a secret?", read, say("No."))
        assert "empty" in self.told.replace("empty.txt", ""), self.told

    async def comments(self):
        write = self.tool_call("add_issue_comment", issue_number=ISSUE, body="{{attachment:reply}}")
        text = await self.ask("Post my reply in alice/widgets", write, attachments={"reply": COMMENT})
        (comment,) = self.get(f"issues/{ISSUE}/comments")
        assert comment["body"] == COMMENT
        assert comment["html_url"] in text

    async def edits_a_title(self):
        def retitle(title):
            return self.tool_call("issue_write", method="update", issue_number=ISSUE, title=title)

        # The model can add only to the title that it was shown.
        request = "Prefix the title of the last complaint in alice/widgets with WIP"
        read = self.tool_call("issue_read", method="get", issue_number=ISSUE)
        prefix = retitle(f"WIP {self.as_served(TITLE)}")
        if self.binary.is_older:
            await self.ask(request, read, prefix)
            assert self.get(f"issues/{ISSUE}")["title"] == f"WIP {TITLE}"
        else:
            await self.ask(request, read, prefix, say("Please give me the whole new title."))
            assert "removes tags" in self.told
            assert self.get(f"issues/{ISSUE}")["title"] == TITLE

        whole = f"Done: {TITLE}"
        await self.ask(f"Give the last complaint in alice/widgets this title: {whole}", retitle(whole))
        issue = self.get(f"issues/{ISSUE}")
        assert (issue["title"], issue["body"], len(issue["assignees"])) == (whole, BODY, 1)

    async def edits_a_file(self):
        old, new = "keep_7<T>(rows: &'a [T])", "keep_7<T>(rows: &'a mut Vec<T>)"
        edits = [{"old": old, "new": new}]
        write = self.tool_call(
            "create_or_update_file", path="rows.rs", branch="main", message="Mut", edits=edits
        )
        await self.ask("Let the eighth function in alice/widgets change its rows", write)
        assert self.world.read_file("rows.rs") == SOURCE.replace(old, new)


def rendered(answer):
    """An answer escapes a tag's brackets, so that Markdown shows it as text."""
    return answer.replace(r"\<T\>", "<T>")


@pytest.fixture
def main_job(fresh_world, binary, stand_in, tool_call, monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_WRITES", "confirm")
    return MainJob(fresh_world, binary, stand_in, tool_call)


@pytest.mark.parametrize(("transport", "mode"), [("stdio", "auto"), ("http", "auto"), ("http", "legacy")])
async def test_the_main_job(official_server, main_job, transport, mode):
    await main_job.run(transport, mode)


async def test_the_main_job_with_githubs_server_in_http_mode(official_http_server, main_job):
    await main_job.run("http", "auto")


async def test_the_reference_server_needs_its_read_tools_listed(reference_server, stand_in, monkeypatch):
    question = {"request": "What is alice/widgets's oldest complaint?"}
    stand_in.script(
        call("call_tool", name="get_issue", arguments=WIDGETS | {"issue_number": 1}),
        say("I could not read it."),
    )
    async with stdio_client() as client:
        result = await client.call_tool("ask_github", question)
    assert "ASK_GITHUB_READ_TOOLS" in result.content[0].text and not stand_in.requests

    monkeypatch.setenv("ASK_GITHUB_READ_TOOLS", "get_issue,get_file_contents")
    async with stdio_client() as client:
        result = await client.call_tool("ask_github", question)
    assert result.meta["status"] == "ok", result.content[0].text
    assert "raises IndexError" in stand_in.requests[-1].tool_results[0]
