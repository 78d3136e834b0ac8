import json
import re
from pathlib import Path

import anyio
import pytest

from ask_github.sample.definitions import definitions
from benchmarks.cost import peers
from benchmarks.cost.awkward_tasks import awkward_world
from benchmarks.cost.contenders import run_tasks
from benchmarks.cost.models import Replayed
from benchmarks.cost.record import AWKWARD_SHARDS, SHARDS, in_shard, record
from benchmarks.cost.runs import Run
from benchmarks.cost.task_sets import find_tasks, forty, thirty
from benchmarks.cost.tasks import tasks
from tests.support.stand_in.player import PART_CHARS, Player

RELEASE = {"name": "get_latest_release", "arguments": {"owner": "acme", "repo": "api"}}


def calls(name, /, **arguments):
    return [{"name": name, "arguments": arguments}]


async def play(contender, task, folder, **scripts):
    """Records a task from a list of replies for each relay, and returns the requests that each was sent."""
    seen = {side: [] for side in scripts}

    async def answer(side):
        relay = folder / contender / side
        while not (relay / "finished").exists():
            for number in Player(relay).pending():
                seen[side].append((relay / f"{number}.txt").read_text())
                reply = scripts[side].pop(0)
                reply = reply(seen[side][-1]) if callable(reply) else reply
                Player(relay).reply({number: reply if isinstance(reply, str) else json.dumps(reply)})
            await anyio.sleep(0.01)

    async with anyio.create_task_group() as group:
        for side in scripts:
            group.start_soon(answer, side)
        await record(contender, [task], folder / contender, folder / "recordings")
    return seen


async def replay(contender, task, folder):
    return (await run_tasks(contender, find_tasks([task]), Replayed(folder / "recordings" / contender)))[task]


def test_every_task_is_in_one_shard():
    for shards, task_set in ((SHARDS, forty()), (AWKWARD_SHARDS, thirty())):
        assert sorted(task for shard in shards for task in in_shard(shard)) == sorted(task_set.tasks)


async def test_both_sets_have_the_same_tools():
    firsts = (next(iter(task_set.tasks.values())) for task_set in (forty(), thirty()))
    async with peers.direct(Run(next(firsts))) as sample, peers.direct(Run(next(firsts))) as awkward:
        assert sample.definitions == awkward.definitions


async def test_the_thirty_are_played_on_their_own_world_and_clock(tmp_path):
    place = next(iter(awkward_world().repositories))
    branches = calls("call_tool", name="list_branches", arguments={"owner": "acme", "repo": place})
    caller = [calls("ask_github", request=f"Rhyme on acme/{place}'s branches"), "Done"]
    seen = await play("golden", "lookup-a1", tmp_path, caller=caller, server=[branches, "A rhyme"])
    assert "2026-12-15 18:00 KST" in seen["caller"][0]
    assert "18:00" in seen["server"][0]
    assert awkward_world().repository(place).default_branch in seen["server"][1].rpartition("[result of")[2]
    run = await replay("golden", "lookup-a1", tmp_path)
    assert (run.answers, run.drifted, run.unfit) == (["Done"], False, None)


def test_every_tool_is_in_a_cluster_and_an_unknown_request_gets_them_all():
    assert {name for cluster in peers._clusters().values() for name in cluster["tools"]} == set(definitions())
    assert peers.pick_clusters("PR이 몇 개야") == ["pulls"]
    assert peers.pick_clusters("hello") == list(peers._clusters())


@pytest.mark.parametrize(
    ("contender", "script"),
    [
        ("direct", [[RELEASE]]),
        ("clusters", [calls("more_tools", names=["get_me"]), calls("call_tool", **RELEASE)]),
        ("search", [calls("search_tools", query="latest release"), calls("call_tool", **RELEASE)]),
        ("code", [calls("execute", code="return await call_tool({name!r}, {arguments})".format(**RELEASE))]),
    ],
)
async def test_a_peer_is_played_and_replayed(tmp_path, contender, script):
    seen = await play(contender, "lookup-1", tmp_path, caller=[*script, "v2.14.1"])
    assert '"tag_name":"v2.14.1"' in seen["caller"][-1]
    assert "[error" not in seen["caller"][-1]
    run = await replay(contender, "lookup-1", tmp_path)
    assert (run.answers, run.drifted, run.unfit) == (["v2.14.1"], False, None)


async def test_the_two_players_are_kept_apart_and_only_the_same_request_is_reused(tmp_path):
    def follow_up(request):
        return calls(
            "ask_github", request="Say it as a haiku", thread=re.search(r"thread: (t\w+)", request)[1]
        )

    caller = [calls("ask_github", request="Rhyme on acme/api's newest tag"), follow_up, "v2.14.1"]
    seen = await play(
        "agent", "lookup-1", tmp_path, caller=caller, server=[[RELEASE], "Fun: v2.14.1", "Haiku"]
    )
    assert "Fun: v2.14.1" in seen["server"][-1]
    assert "Haiku" in seen["caller"][-1]
    assert not any("get_latest_release" in request for request in seen["caller"])
    assert not any("what's the latest" in request for request in seen["server"])

    run = await replay("agent", "lookup-1", tmp_path)
    places = ["caller 0", "ask 1 agent 0", "ask 1 agent 1", "caller 1", "ask 2 agent 0", "caller 2"]
    assert [call.place for call in run.calls] == places
    assert not run.drifted

    def as_before(request):
        """Golden queries may change some of the server's requests, and only those come again."""
        return "Haiku" if "haiku" in request else "Fun: v2.14.1" if "[call]" in request else [RELEASE]

    seen = await play("golden", "lookup-1", tmp_path, caller=[], server=[as_before] * 3)
    assert seen["caller"] == []


async def test_a_recording_that_no_longer_fits_says_so(tmp_path):
    folder = tmp_path / "recordings" / "agent"
    folder.mkdir(parents=True)
    turn = {"request": "an older one", "reply": calls("ask_github", request="Rhyme on acme/api")}
    (folder / "lookup-1.json").write_text(json.dumps({"caller 0": turn}))
    run = await replay("agent", "lookup-1", tmp_path)
    assert (run.answers, run.drifted, run.unfit) == ([], True, "no reply was recorded for ask 1 agent 0")


async def test_code_shows_only_its_output_and_runs_on_the_tasks_clock(capfd):
    code = """
import asyncio, datetime, json, random
asked = [call_tool("get_latest_release", {"owner": "acme", "repo": "api"}) for _ in range(3)]
print([json.loads(each)["tag_name"] for each in await asyncio.gather(*asked)])
return f"{datetime.date.today()} {random.random():.3f}"
"""
    async with peers.code(Run(tasks()["lookup-1"])) as tools:
        assert [tool["name"] for tool in tools.definitions] == ["execute"]
        assert all(f"\n{name}(" in tools.definitions[0]["description"] for name in definitions())
        outcome = await tools.call("execute", {"code": code})
        failure = await tools.call("execute", {"code": 'await call_tool("list_tags", {"owner": "acme"})'})
    assert outcome.text == "['v2.14.1', 'v2.14.1', 'v2.14.1']\n2026-12-15 0.844"
    assert failure.failed and "repo" in failure.text
    assert capfd.readouterr().out == ""


def test_a_long_request_is_handed_over_whole_in_parts(tmp_path):
    request = {
        "model": "any",
        "tools": [],
        "system": "",
        "messages": ["[user]\n" + "가" * 200_000],
        "note": "",
    }
    (tmp_path / "1.request.json").write_text(json.dumps(request))
    parts = [Path(line).read_text() for line in Player(tmp_path).next_requests().splitlines()[2:]]
    assert max(map(len, parts)) < PART_CHARS
    assert "".join(parts).count("가") == 200_000
