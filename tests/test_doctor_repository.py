"""`doctor --repo`, on the sample with faults put in, and on the real servers."""

import json
from contextlib import aclosing

import anyio
import pytest

from ask_github.ask.services import Services
from ask_github.cli.doctor.probes import PROBES
from ask_github.cli.doctor.setup import Doctor
from ask_github.core.settings import Settings
from ask_github.github.servers import operation_of
from ask_github.readers.registry import READERS
from ask_github.sample import TokenKind
from ask_github.sample.dialects import Dialect
from ask_github.sample.server import sample_server
from tests.support.product import NOW, run_command


async def examine(server=None, repo="acme/web", *, readers=False):
    services = Services(Settings(), clock=lambda: NOW, downstream=server)
    findings = {}
    async with (
        services.running(migrate=False),
        aclosing(Doctor(services, None).examine_repository(repo)) as found,
    ):
        async for each in found:
            findings[each.part] = each
            if each.part == PROBES[-1].name and not readers:
                break
    return findings


def having(findings, *states):
    return {part for part, finding in findings.items() if finding.state in states}


def reply(data, *, failed=False):
    text = data if isinstance(data, str) else json.dumps(data)
    return {"content": [{"type": "text", "text": text}], "isError": failed, "resultType": "complete"}


def refusal(text):
    return reply(f"failed to read: GET https://api.github.com/x: {text} []", failed=True)


def sample_with(replies, hidden=(), **options):
    """`replies` take the place of the sample's, by operation."""
    server = sample_server(lambda: NOW, **options)

    async def interfere(ctx, call_next):
        if ctx.method == "tools/call":
            operation = operation_of(ctx.params["name"], ctx.params.get("arguments") or {})
            return replies.get(operation) or await call_next(ctx)
        result = await call_next(ctx)
        if ctx.method == "tools/list":
            return result | {"tools": [tool for tool in result["tools"] if tool["name"] not in hidden]}
        return result

    server.middleware.append(interfere)
    return server


@pytest.mark.parametrize("dialect", Dialect)
async def test_every_read_that_a_dialect_has_works(dialect):
    findings = await examine(sample_server(lambda: NOW, dialect))
    later = {"its commits", "checks", "labels"}
    lacking = {Dialect.V0_10: later | {"releases"}, Dialect.V0_12: later}.get(dialect, set())
    assert list(findings) == ["github", *(probe.name for probe in PROBES)]
    assert f"github-mcp-server {dialect.version}" in findings["github"].detail
    assert having(findings, "degraded") == lacking and not having(findings, "failed")
    assert having(findings, "skipped") == {"secret scanning"}


@pytest.mark.parametrize(
    ("token", "beyond"),
    [(TokenKind.FINE_GRAINED, {"checks", "notifications"}), (TokenKind.APP, {"me", "notifications"})],
)
async def test_what_a_kind_of_token_cannot_do_is_no_failure(token, beyond):
    findings = await examine(sample_server(lambda: NOW, Dialect.V2, token=token))
    assert having(findings, "degraded") == beyond and not having(findings, "failed")
    assert ('with no "me"' in findings["github"].detail) == (token is TokenKind.APP)


async def test_each_fault_has_its_own_line_and_remedy():
    denied = refusal("403 Resource not accessible by personal access token")
    escaped = [{"tag_name": "v1", "html_url": "u", "body": f"Don&amp;#39;t {n}"} for n in range(2)]
    replies = {
        "list_issues": denied,
        "list_dependabot_alerts": denied,
        "list_code_scanning_alerts": refusal("403 Code scanning is not enabled for this repository"),
        "search_code": refusal("418 Unheard of"),
        "pull_request_read.get_diff": reply({"hunks": [], "summary": {"files": 1}}),
        "pull_request_read.get_files": reply([{"file": "a.py", "status": "added"}]),
        "pull_request_read.get": reply("Here is the pull request."),
        "get_job_logs": reply({"job_id": 1, "logs_url": "https://example.test"}),
        "list_releases": reply(escaped),
        "list_commits": reply(
            [{"sha": sha, "commit": {"message": "m", "author": {"date": "d"}}} for sha in "abc"]
        ),
    }
    findings = await examine(sample_with(replies, hidden={"list_discussions", "list_tags"}))
    for part, state, words in (
        ("issues", "failed", '"Issues: Read-only"'),
        ("one issue", "skipped", 'needs "issues"'),
        ("dependabot", "degraded", '"Dependabot alerts: Read-only"'),
        ("code scanning", "degraded", "is off"),
        ("code search", "failed", "Unheard of"),
        ("its diff", "failed", "a diff was expected, and an object with hunks, summary came"),
        ("its files", "failed", "lacks filename"),
        ("one pull request", "failed", "one item was expected"),
        ("a log", "failed", "a log was expected"),
        ("releases", "failed", "still escaped"),
        ("discussions", "degraded", "Add discussions to GITHUB_TOOLSETS"),
        ("tags", "degraded", "has no list_tags. Use a newer"),
        ("branches", "ok", ""),
    ):
        assert findings[part].state == state and words in findings[part].detail, findings[part]


async def test_a_server_that_repeats_the_first_page_fails():
    server = sample_server(lambda: NOW)

    async def ignore_page(ctx, call_next):
        if ctx.method == "tools/call" and ctx.params["name"] == "list_commits":
            ctx.params["arguments"].pop("page", None)
        return await call_next(ctx)

    server.middleware.append(ignore_page)
    assert having(await examine(server), "failed") == {"pages of commits"}


async def test_an_empty_repository_is_no_failure():
    findings = await examine(sample_with({"list_commits": refusal("409 Git Repository is empty.")}))
    assert not having(findings, "failed") and {"commits", "a folder", "a file"} <= having(findings, "skipped")


@pytest.mark.parametrize(
    ("repo", "replies", "words"),
    [
        ("acme/absent", {}, "acme/absent does not exist, or the token cannot see it"),
        (
            "acme/web",
            {"list_commits": refusal("403 Resource protected by organization SAML enforcement")},
            "Configure SSO",
        ),
        ("https://me:hunter2@gitlab.test/a/b", {}, "OWNER/NAME"),
    ],
)
async def test_a_repository_that_cannot_be_read_gets_one_line(repo, replies, words):
    findings = await examine(sample_with(replies), repo)
    assert findings.keys() - {"github"} == having(findings, "failed") == {"repository"}
    assert words in findings["repository"].detail and "hunter2" not in findings["repository"].detail


async def test_it_only_reads_and_searches_one_at_a_time(monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_WRITES", "allow")
    server, running, overlaps = sample_server(lambda: NOW, writes=True), [], []

    async def watch(ctx, call_next):
        if ctx.method != "tools/call":
            return await call_next(ctx)
        running.append(name := ctx.params["name"])
        overlaps.append(list(running))
        await anyio.lowlevel.checkpoint()
        try:
            return await call_next(ctx)
        finally:
            running.remove(name)

    server.middleware.append(watch)
    await examine(server)
    called = [names[-1] for names in overlaps]
    assert all({"get", "list", "search", "read"} & set(name.split("_")) for name in called)
    assert sum(name.startswith("search") for name in called) == 4
    assert max(sum(name.startswith("search") for name in names) for names in overlaps) == 1
    assert max(map(len, overlaps)) > 1


def test_the_command_needs_no_key_and_stores_nothing():
    sound, absent = (run_command("doctor", "--demo", "--repo", name) for name in ("acme/api", "acme/absent"))
    assert (sound.returncode, sound.stderr, absent.returncode) == (0, "", 1)
    assert len(sound.stdout.splitlines()) == 1 + len(PROBES) + len(READERS)
    assert not list(Settings().home.glob("*.db*"))


ON_EVERY_SERVER = {
    "commits",
    "a folder",
    "a file",
    "issues",
    "one issue",
    "pull requests",
    "its files",
    "reviews",
    "issue search",
    "pages of issues",
}


async def test_the_official_server(official_server):
    assert having(await examine(repo="alice/widgets"), "ok") >= ON_EVERY_SERVER | {"its diff", "me"}


async def test_the_reference_server(reference_server, monkeypatch):
    monkeypatch.setenv("ASK_GITHUB_READ_TOOLS", ",".join({tool for probe in PROBES for tool in probe.calls}))
    assert having(await examine(repo="alice/widgets"), "ok") >= ON_EVERY_SERVER


@pytest.mark.parametrize("dialect", [Dialect.V0_12, Dialect.V2])
async def test_every_reader_runs(dialect):
    findings = await examine(sample_server(lambda: NOW, dialect), "acme/gateway", readers=True)
    readers = {
        part.removeprefix("reader "): one for part, one in findings.items() if part.startswith("reader ")
    }
    assert list(readers) == list(READERS)
    assert not having(readers, "failed")
    assert having(readers, "ok") >= (
        {"issues", "activity"} if dialect is Dialect.V0_12 else {*READERS} - {"alerts"}
    )


async def test_a_reader_that_cannot_read_a_reply_fails():
    findings = await examine(
        sample_with({"list_issues": reply({"issues": [{"number": 1}], "totalCount": 1})}), readers=True
    )
    assert findings["reader issues"].state == "failed"
