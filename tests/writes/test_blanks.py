from tests.writes.hub import tool


async def test_blank_arguments_of_a_write_are_not_sent(confirming, hub):
    blanks = {"body": "null", "labels": "null", "assignees": [""], "state": "", "milestone": ""}
    offered = await confirming.propose(tool("issue_write", method="create", title="Slow start", **blanks))
    await confirming.decide(offered)
    assert hub.writes == [
        ("issue_write", {"owner": "acme", "repo": "web", "method": "create", "title": "Slow start"})
    ]
