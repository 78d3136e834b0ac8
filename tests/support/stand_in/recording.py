"""Replies kept by task and turn, so that they outlive edits to the prompt."""

import json
import threading
from collections import Counter
from pathlib import Path

from .replies import Reply
from .request import ApiError, as_blocks


def reply_from(entry):
    """An entry is the answer's text, a list of {name, arguments}, or {text, calls}."""
    if isinstance(entry, str):
        return Reply(text=entry)
    if isinstance(entry, list):
        entry = {"calls": entry}
    return Reply(
        text=entry.get("text", ""),
        calls=tuple((each["name"], each.get("arguments", {})) for each in entry["calls"]),
    )


class Recording:
    """A JSON file of {task: [entry for turn 0, entry for turn 1, ...]}.

    A request that names its task takes that task's next entry, so a task may span conversations.
    Otherwise the task is the known one whose text comes last in the first message (a recap of a thread
    quotes the earlier ones), and the turn is read from the conversation.
    """

    def __init__(self, path, tasks=()):
        self.path = Path(path)
        self.turns = json.loads(self.path.read_bytes()) if self.path.exists() else {}
        self._tasks = tuple(tasks)
        self._taken = Counter()
        self._lock = threading.Lock()

    def __call__(self, request):
        task, turn = self.place(request)
        if (reply := self.get(task, turn)) is None:
            raise ApiError(f"{self.path.name} has no turn {turn} of {task[-200:]!r}")
        return reply

    def place(self, request):
        """(task, turn) of a request. Ask once for each."""
        with self._lock:
            if request.task:
                self._taken[request.task] += 1
                return request.task, self._taken[request.task] - 1
            text = request.first_text
            known = [task for task in (*self._tasks, *self.turns) if task in text]
        unknown = as_blocks(request.messages[0]["content"])[-1].get("text", text)
        task = max(known, key=lambda task: (text.rfind(task) + len(task), len(task)), default=unknown)
        follows_a_single_call = bool(request.tool_names) and self.turns.get(task, [])[:1] == ["NEEDS_MORE"]
        return task, request.turn + follows_a_single_call

    def get(self, task, turn):
        entries = self.turns.get(task, [])
        return reply_from(entries[turn]) if turn < len(entries) and entries[turn] is not None else None

    def put(self, task, turn, entry):
        with self._lock:
            entries = self.turns.setdefault(task, [])
            entries.extend([None] * (turn + 1 - len(entries)))
            entries[turn] = entry
            self.path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps(dict(sorted(self.turns.items())), ensure_ascii=False, indent=1)
            write_whole(self.path, text + "\n")


def write_whole(path, text):
    """Another process never sees half of the file."""
    draft = path.with_name(path.name + ".draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
