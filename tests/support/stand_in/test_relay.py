import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.stand_in import Api, ApiError, Recording, Relay
from tests.support.stand_in.player import Player, parse_reply, split_replies


def converse(api, question, *, system="Be brief.", task=None):
    """A small agent whose one tool echoes its argument."""
    tools = [{"name": "echo", "description": "Says it back.", "input_schema": {"type": "object"}}]
    messages = [{"role": "user", "content": question}]
    body = {
        "model": "claude-sonnet-5-6",
        "max_tokens": 99,
        "system": system,
        "tools": tools,
        "messages": messages,
    }
    while (message := api.create(body, task=task))["stop_reason"] == "tool_use":
        use = message["content"][-1]
        result = {"type": "tool_result", "tool_use_id": use["id"], "content": f"heard {use['input']['word']}"}
        messages += [
            {"role": "assistant", "content": message["content"]},
            {"role": "user", "content": [result]},
        ]
    return message["content"][-1]["text"]


def play(folder, *arguments, typed=""):
    command = [sys.executable, "-m", "tests.support.stand_in.player", folder, *arguments]
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, cwd=Path(__file__).parents[3], check=True
    ).stdout


def test_a_played_batch_is_shown_once_and_replays_under_another_prompt(tmp_path):
    with ThreadPoolExecutor() as pool, Relay(tmp_path, tasks=["첫째?", "Second?"]) as relay:
        api = Api(relay)
        first = pool.submit(converse, api, "Today is Monday. 첫째?")
        shown = play(tmp_path)
        assert all(part in shown for part in ("=== 1 (new", "Says it back.", "Be brief.", "첫째?"))

        second = pool.submit(converse, api, "Today is Monday. Second?")
        assert "[tools: as in 1]" in play(tmp_path)
        echo = '{"name": "echo", "arguments": {"word": "하나"}}'
        shown = play(tmp_path, "reply", typed=f"=== 1\n{echo}\n=== 2\nTwo.\n")
        assert shown.splitlines() == [
            "=== 3 (continues 1)",
            "[assistant]",
            '[call] echo {"word":"하나"}',
            "[user]",
            "[result of call 1]",
            "heard 하나",
        ]
        assert "Be brief." in play(tmp_path, "again")
        last = pool.submit(play, tmp_path, "reply", "3", typed="{{r1}}")
        assert (first.result(), second.result()) == ("{{r1}}", "Two.")
    assert last.result().startswith("Finished")

    replay = Api(Recording(tmp_path / "recording.json"))
    assert converse(replay, "Today is Friday. 첫째?", system="Be thorough.") == "{{r1}}"
    assert converse(Api(Relay(tmp_path)), "Second?") == "Two."


def recording(tmp_path, turns):
    (tmp_path / "recording.json").write_text(json.dumps(turns))
    return Api(Recording(tmp_path / "recording.json"))


def test_the_task_is_the_last_and_longest_question_in_the_message(tmp_path):
    api = recording(tmp_path, {"Who?": ["Mina."], "And who? Who?": ["Joon."], "When?": ["Today."]})
    assert converse(api, "Earlier: Who? Now: When?") == "Today."
    assert converse(api, "Earlier: When? Now: And who? Who?") == "Joon."
    with pytest.raises(ApiError, match="no turn 0 of 'Why"):
        converse(api, "Why?")


def test_a_named_task_runs_on_through_conversations(tmp_path):
    api = recording(tmp_path, {"thread": ["One.", "Two."]})
    assert [converse(api, "Next?", task="thread") for _ in range(2)] == ["One.", "Two."]


@pytest.mark.parametrize("answer", ["{{r1 lines=1-2}}", "[#1](https://github.test/1) is open.", "12", "[]"])
def test_an_answer_that_looks_like_json_is_text(answer):
    assert parse_reply(answer) == answer


@pytest.mark.parametrize("typed", ["", '[{"name": "echo"', '{"name": "echo", "input": {}}'])
def test_a_slip_in_one_reply_sends_none(tmp_path, typed):
    for number in (1, 2):
        (tmp_path / f"{number}.request.json").touch()
    with pytest.raises(ValueError):
        Player(tmp_path).reply(split_replies(f"=== 1\nFine.\n=== 2\n{typed}"))
    assert Player(tmp_path).pending() == [1, 2]
