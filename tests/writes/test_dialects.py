"""The main writes, on each version of GitHub's server that the sample imitates with write tools."""

import pytest

from ask_github.core.errors import Status
from ask_github.sample.dialects import Dialect
from ask_github.sample.server import sample_server
from tests.support.product import NOW, product
from tests.writes.hub import WriteBench, tool

TITLE = "Don't drop R&D <Order> rows"
NEW = "{{step1.number}}"


def in_gateway(name, **arguments):
    return tool(name, repo="gateway", **arguments)


def write_file(path, **change):
    return in_gateway("create_or_update_file", path=path, branch="fix", message="Write", **change)


@pytest.fixture(params=[Dialect.V1_10, Dialect.V2])
async def app(request, stand_in):
    server = sample_server(lambda: NOW, request.param, writes=True)
    async with product(downstream=server, writes="confirm") as running:
        yield WriteBench(running, stand_in)


async def test_an_issue_is_made_and_retitled_but_never_from_its_filtered_title(app):
    made = await app.decide(
        await app.propose(
            in_gateway("issue_write", method="create", title=TITLE, assignees=["mina", "stranger"]),
            in_gateway("add_issue_comment", issue_number=NEW, body="See {{step1.url}}"),
        )
    )
    created, commented = await app.audit()
    assert (made.status, created.detail) == (Status.ERROR, "These assignees were not added: stranger.")
    assert (commented.outcome, commented.arguments["body"]) == ("done", f"See {created.url}")

    number = commented.arguments["issue_number"]
    read = in_gateway("issue_read", method="get", issue_number=number)
    prefixed = in_gateway(
        "issue_write", method="update", issue_number=number, title="WIP Don't drop R&D rows"
    )
    assert (await app.propose(prefixed, after=[read])).offer is None
    assert "whole new title" in app.told
    whole = in_gateway("issue_write", method="update", issue_number=number, title=f"WIP {TITLE}")
    offered = await app.propose(whole, request=f"Please see that it says WIP {TITLE}", repo="acme/gateway")
    assert (await app.decide(offered)).status is Status.OK


async def test_a_script_and_an_empty_file_go_into_a_reviewed_pull_request(app):
    script = {"path": "scripts/smoke.sh", "edits": [{"old": "#!/", "new": "#! /"}]}
    offered = await app.propose(
        in_gateway("create_branch", branch="fix"),
        in_gateway("push_files", branch="fix", message="Edit", files=[script]),
        write_file("pkg/empty", content=""),
        in_gateway("create_pull_request", title="Tidy", head="fix", base="main", reviewers=["omar"]),
        in_gateway("pull_request_review_write", method="create", pullNumber="{{step4.number}}", body="Sum"),
        in_gateway(
            "pull_request_review_write",
            method="submit_pending",
            pullNumber="{{step4.number}}",
            event="COMMENT",
        ),
    )
    done = await app.decide(offered)
    assert done.status is Status.OK, done.text
    rows = await app.audit()
    assert [row.tool for row in rows[1:3]] == ["create_or_update_file", "push_files"]
    assert (rows[5].arguments["body"], {row.detail for row in rows}) == ("Sum", {None})
    filled = await app.propose(write_file("pkg/empty", edits=[{"old": "", "new": "x\n"}]))
    assert (await app.decide(filled)).status is Status.OK
