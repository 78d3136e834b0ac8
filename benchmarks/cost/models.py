"""Who takes the model's part: a recording, a player behind a relay, or Claude."""

import json
import math
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, Protocol

import anyio

from benchmarks.cost.runs import Json, Run, RunCall
from benchmarks.cost.tasks import Task
from tests.support.stand_in import Api, Relay, Request
from tests.support.stand_in.recording import reply_from, write_whole
from tests.support.stand_in.relay import describe

RECORDINGS = Path(__file__).with_name("recordings")
THINKING_TOKENS = 300


class Unfit(Exception):
    """The recording has no reply for a request."""


class Replier(Protocol):
    async def reply(self, run: Run, place: str, body: Json) -> Json: ...


async def ask(model: Replier, run: Run, place: str, body: Json) -> Json:
    """Every model call of every contender passes here."""
    reply = await model.reply(run, place, body)
    step = run.step if place.startswith("caller") else run.step - 1
    run.calls.append(RunCall(place, body, reply, len(run.answers), step))
    return reply


class Replayed:
    """One file a task: {place: {"request": digest of all that the model saw, "reply": ...}}."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._api = Api(thinking_tokens=THINKING_TOKENS, keep_requests=False)

    def holds(self, task: Task) -> bool:
        return (self.folder / f"{task.name}.json").exists()

    async def reply(self, run: Run, place: str, body: Json) -> Json:
        entry = await self._entry(run, place, body)
        self._api.script(reply_from(entry))
        message: Json = self._api.create(body)
        return message

    async def _entry(self, run: Run, place: str, body: Json) -> Any:
        if (turn := _load(self.folder, run).get(place)) is None:
            run.unfit = run.unfit or f"no reply was recorded for {place}"
            raise Unfit(run.unfit)
        run.drifted |= turn["request"] != _digest(body)
        return turn["reply"]


class Played(Replayed):
    """A request that was answered before, to the letter, gets the same reply. A player gets the rest."""

    def __init__(
        self, folder: Path, caller: Relay, server: Relay | None, borrowed: Iterable[Path] = ()
    ) -> None:
        super().__init__(folder)
        self._caller, self._server = caller, server
        self._sources = [folder, *borrowed]
        self._waiting = anyio.CapacityLimiter(math.inf)

    def keep(self, run: Run) -> None:
        """Drops the turns of earlier attempts that this run did not use."""
        turns = _load(self.folder, run)
        self._save(run, {call.place: turns[call.place] for call in run.calls})

    async def _entry(self, run: Run, place: str, body: Json) -> Any:
        digest = _digest(body)
        known = (turn for folder in self._sources for turn in _load(folder, run).values())
        entry = next((turn["reply"] for turn in known if turn["request"] == digest), None)
        if entry is None:
            relay = self._caller if place.startswith("caller") else self._server
            assert relay is not None
            entry = await anyio.to_thread.run_sync(
                relay.hand_over, Request(body), limiter=self._waiting, abandon_on_cancel=True
            )
        self._save(run, _load(self.folder, run) | {place: {"request": digest, "reply": entry}})
        return entry

    def _save(self, run: Run, turns: Json) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        text = json.dumps(turns, ensure_ascii=False, indent=1)
        write_whole(self.folder / f"{run.task.name}.json", text + "\n")


class Live:
    def __init__(self) -> None:
        from anthropic import AsyncAnthropic

        self._client = AsyncAnthropic()

    async def aclose(self) -> None:
        await self._client.close()

    async def reply(self, run: Run, place: str, body: Json) -> Json:
        message: Json = (await self._client.messages.create(**body)).to_dict()
        return message


def _load(folder: Path, run: Run) -> Json:
    path = folder / f"{run.task.name}.json"
    turns: Json = json.loads(path.read_bytes()) if path.exists() else {}
    return turns


def _digest(body: Json) -> str:
    """Of what the model reads. Each of ask-github's two models has its own system prompt."""
    seen = {part: value for part, value in describe(Request(body)).items() if part != "model"}
    return sha256(json.dumps(seen).encode()).hexdigest()[:16]
