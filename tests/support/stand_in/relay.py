"""Hands each request to a player through a folder, and records the replies.

7.request.json   the request in parts, for the player's command
7.txt            the same, whole, to read
7.part1.txt      what is new in it, when that is too long to print
7.reply.json     the reply, as a recording's entry
shown.json       what the player's command has printed
finished         no more requests will come
"""

import json
import threading
from itertools import count
from pathlib import Path

from .recording import Recording, reply_from, write_whole
from .request import ApiError, as_blocks, text_of

POLL_SECONDS = 0.05


class Relay:
    """Turns that the recording already holds are replayed, so an interrupted run resumes."""

    def __init__(self, folder, recording=None, tasks=()):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.recording = Recording(recording or self.folder / "recording.json", tasks)
        earlier = [
            int(path.name.partition(".")[0]) for path in self.folder.glob("*.txt") if path.stem.isdecimal()
        ]
        self._numbers = count(max(earlier, default=0) + 1)
        self._finished = threading.Event()
        for pattern in ("finished", "shown.json", "*.request.json"):
            for stale in self.folder.glob(pattern):
                stale.unlink()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._finished.set()
        (self.folder / "finished").touch()

    def __call__(self, request):
        task, turn = self.recording.place(request)
        if (reply := self.recording.get(task, turn)) is not None:
            return reply
        entry = self.hand_over(request)
        self.recording.put(task, turn, entry)
        return reply_from(entry)

    def hand_over(self, request):
        """Wait for the player's reply, as a recording's entry."""
        number = next(self._numbers)
        parts = describe(request)
        whole = [
            f"[model] {parts['model']}",
            *parts["tools"],
            parts["system"],
            *parts["messages"],
            parts["note"],
        ]
        write_whole(self.folder / f"{number}.txt", "\n".join(whole))
        write_whole(self.folder / f"{number}.request.json", json.dumps(parts))
        answer = self.folder / f"{number}.reply.json"
        while not answer.exists():
            if self._finished.wait(POLL_SECONDS):
                raise ApiError("The relay finished before the player replied.")
        return json.loads(answer.read_bytes())


def describe(request):
    """Which model is asked and all that it would see, as text, and nothing else: not even the task's name."""
    body = request.body
    no_tools = (body.get("tool_choice") or {}).get("type") == "none"
    return {
        "model": body["model"],
        "tools": [_tool(tool) for tool in body.get("tools", []) if not tool.get("defer_loading")],
        "system": request.system,
        "messages": [_message(message, body) for message in request.messages],
        "note": "(No tool may be called in this reply.)" if no_tools else "",
    }


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _tool(tool):
    return f"* {tool['name']}: {tool.get('description', '')}\n  {_compact(tool['input_schema'])}"


def _message(message, body):
    lines = [f"[{message['role']}]"]
    results = count(1)
    for block in as_blocks(message["content"]):
        if block["type"] == "text":
            lines.append(block["text"])
        elif block["type"] == "tool_use":
            lines.append(f"[call] {block['name']} {_compact(block['input'])}")
        elif block["type"] == "tool_result":
            loaded = {part.get("tool_name") for part in as_blocks(block.get("content"))}
            lines.append(f"[{'error from' if block.get('is_error') else 'result of'} call {next(results)}]")
            lines += [_tool(tool) for tool in body.get("tools", []) if tool["name"] in loaded]
            lines.append(text_of(block.get("content")))
    return "\n".join(lines)
