import pytest

from ask_github.core.errors import Status
from tests.writes.hub import APP, comment, edit, git_sha, push, put, tool, update

AWKWARD = (
    "\ufeff  <!-- keep --> e\u0301 \u200b&amp; {{r1}} {{attachment:other}} {{step1.number}} \\1\r\n```\t\n\n"
)
TOKEN = "ghp_" + "a1" * 18


async def test_an_edit_keeps_every_other_byte_and_shows_its_diff(hub, confirming):
    raw = AWKWARD + "".join(f"line {number}\r\n" for number in range(5000)) + "no end"
    hub.branches["main"]["big.txt"] = raw
    offered = await confirming.propose(edit("line 2500\nline 2501\n", "one\ntwo\n", "big.txt"))
    assert "| -line 2500␍\n  | -line 2501␍\n  | +one␍\n  | +two␍" in offered.text
    assert len(offered.text) < 800
    await confirming.decide(offered)
    assert hub.branches["main"]["big.txt"] == raw.replace("line 2500\r\nline 2501", "one\r\ntwo")
    assert hub.writes[0][1]["sha"] == git_sha(raw)


async def test_edits_on_a_new_branch_build_on_each_other(hub, confirming):
    second = {"path": "app.py", "edits": [{"old": "return 2", "new": "return 3"}]}
    offered = await confirming.propose(
        tool("create_branch", branch="fix"),
        edit("return 1", "return 2", branch="fix"),
        push(second, {"path": "pp.py", "content": "new\n"}, branch="fix"),
        tool("create_pull_request", title="Fix", head="fix", base="main"),
    )
    assert (await confirming.decide(offered)).status is Status.OK
    assert (hub.branches["fix"]["app.py"], hub.branches["fix"]["pp.py"]) == (APP.replace("1", "3"), "new\n")
    assert hub.branches["main"]["app.py"] == APP


async def test_a_commit_that_slips_in_between_two_steps_is_not_overwritten(hub, confirming):
    async def somebody_commits(_):
        hub.branches["main"]["app.py"] = "theirs"

    change = {"path": "app.py", "edits": [{"old": "1", "new": "2"}]}
    offered = await confirming.propose(tool("create_branch", branch="fix"), push(change, branch="fix"))
    hub.before_write = somebody_commits
    assert (await confirming.decide(offered)).status is Status.REFUSED
    assert hub.branches["fix"]["app.py"] == "theirs"


@pytest.mark.parametrize(
    ("write", "told"),
    [
        (put("app.py", "shorter"), "give edits"),
        (push({"path": "app.py", "content": "shorter"}), "give edits"),
        (push({"path": "app.py", "content": "shorter"}, branch="absent"), "does not exist"),
        (push({"path": "/app.py", "content": "shorter"}), "slash"),
        (push({"path": "a", "content": "1"}, {"path": "a", "content": "2"}), "given twice"),
        (edit("x", "y", "latin1.txt"), "byte for byte"),
        (edit("x", "y", "secret.py"), "byte for byte"),
        (edit("x", "y", "absent.py"), "no such file"),
        (edit("absent", "y"), "not in the file"),
        (edit("\n", "y"), "more than once"),
        (edit("return 1", "return 1"), "stay as it is"),
        (edit("return 1", "[redacted secret]"), "refused"),
        (put("../../other/contents/a", "x"), '".."'),
        (comment(TOKEN), "secret"),
        (comment("{{attachment:absent}}"), "no such attachment"),
        (update(body="What the model remembers of it"), "own text"),
        (update(body=""), "own text"),
        (tool("issue_write", method="UPDATE", issue_number=1, Body="Mine"), "own text"),
        (tool("update_pull_request", pullNumber=50, body="Mine"), "own text"),
        (update(labels=[]), "remove_labels"),
    ],
)
async def test_a_write_that_could_lose_something_goes_back_to_the_model(hub, allowing, write, told):
    hub.branches["main"] |= {"latin1.txt": b"x caf\xe9", "secret.py": f"x = '{TOKEN}'"}
    answer = await allowing.propose(write)
    assert told in allowing.told
    assert (answer.offer, hub.writes, await allowing.outcomes()) == (None, [], ["refused"])
    assert TOKEN not in str(await allowing.audit())


async def test_attachments_are_inserted_unchanged_and_not_sent_to_the_model(hub, confirming, stand_in):
    text, reference = AWKWARD + "word " * 2000, "{{attachment:my notes.md}}"
    offered = await confirming.propose(
        comment(f"Notes:\n{reference}"),
        update(body=reference),
        put("new.md", reference),
        edit("return 1", reference),
        attachments={"my notes.md": text, "other": "wrong"},
    )
    assert reference in stand_in.requests[0].first_text
    assert stand_in.requests[0].first_text.count("word ") < 50
    await confirming.decide(offered)
    assert (hub.writes[0][1]["body"], hub.issues[1]["body"]) == (f"Notes:\n{text}", text)
    assert hub.branches["main"]["new.md"] == text
    assert hub.branches["main"]["app.py"] == APP.replace("return 1", text)


@pytest.mark.parametrize("attachments", [{"a": TOKEN}, {"a}}": "x"}, {"a": "x" * 250_001}, {"a": "\ud800"}])
async def test_an_unfit_attachment_is_refused_before_the_model(confirming, attachments):
    answer = await confirming.ask("Post it", attachments=attachments)
    assert (answer.status, answer.model_calls) == (Status.INVALID, 0)


async def test_replacing_a_file_with_an_attachment_is_shown_even_in_allow_mode(hub, allowing):
    offered = await allowing.propose(put("app.py", "{{attachment:a}}"), attachments={"a": "import os\n"})
    assert ("| -def main():" in offered.text, hub.writes) == (True, [])


async def test_a_body_from_the_request_is_shown_with_what_it_replaces(hub, allowing):
    hub.issues[1]["body"] = "Old steps"
    offered = await allowing.propose(update(body="New steps"), request='Make acme/web#1 say "New steps"')
    assert 'present body: "Old steps"' in offered.text
    await allowing.decide(offered)
    assert hub.issues[1]["body"] == "New steps"


async def test_labels_and_assignees_are_added_to(hub, confirming):
    offered = await confirming.propose(
        update(labels=["p1", "BUG"], assignees=["@me"]),
        update(labels=["p2"], remove_assignees=["Kim"]),
        update(2, remove_labels="bug"),
    )
    assert (await confirming.decide(offered)).status is Status.OK
    assert (hub.issues[1]["labels"], hub.issues[1]["assignees"]) == (["bug", "p1", "p2"], ["mina"])
    assert (hub.issues[2]["labels"], hub.issues[2]["assignees"]) == ([], ["kim"])
    assert not any("body" in arguments for _, arguments in hub.writes)
