"""ask-github as a contender: the real server behind its real MCP tool.

Two settings differ from the defaults, so that a replay is the same on every machine: the deadline is
lifted, and the router has no encoder.
"""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from zoneinfo import ZoneInfo

from anthropic.types import Message
from mcp import Client

from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.core.caller import Caller, WriteMode
from ask_github.core.question import Answer, Channel, Question
from ask_github.core.settings import Settings
from ask_github.core.settings.base import PREFIX
from ask_github.golden.entry import GOLDEN
from ask_github.library.library import Change, fingerprint
from ask_github.request.evidence import Evidence
from ask_github.results.result import Result
from ask_github.server.tool import create_server
from benchmarks.cost.caller import EFFORT, MODEL, Contender, Tools, tools_of
from benchmarks.cost.models import Replier, ask
from benchmarks.cost.runs import TAKEOVER, Json, Run
from benchmarks.cost.task_sets import TaskSet
from tests.support.product import share_fitted_models
from tests.support.stand_in import API_KEY

_A_DAY = 86_400
_show = Evidence.show
_NO_USAGE = {"input_tokens": 0, "output_tokens": 0}


@dataclass
class _Asked:
    """One ask_github call of a run."""

    run: Run
    number: int
    tried_small: bool = False

    def place(self, body: Json) -> str:
        is_small = body["model"] != MODEL
        self.tried_small |= is_small
        takeover = f" {TAKEOVER}" if self.tried_small and not is_small else ""
        conversation = f"ask {self.number} {'agent' if body.get('tools') else 'single'}{takeover}"
        return f"{conversation} {sum(call.conversation == conversation for call in self.run.calls)}"


_serving: ContextVar[_Asked] = ContextVar("the call that is being answered")


def settings_in(home: Path, zone: tzinfo | None = UTC) -> Settings:
    """The defaults, whatever this shell sets. A player takes minutes, and the encoder may be absent."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    with patch.dict(os.environ, environment, clear=True):
        return Settings(
            home=home,
            timezone=ZoneInfo(str(zone)),
            model=MODEL,
            effort=EFFORT,
            encoder="none",
            deadline_seconds=_A_DAY,
        )


@asynccontextmanager
async def ask_github(model: Replier, task_set: TaskSet, *, golden: bool) -> AsyncIterator[Contender]:
    async def create(**body: Any) -> Message:
        if body["max_tokens"] == 1:  # a probe after a reply that was not recorded, which is no turn of a task
            return Message.construct(content=[], stop_reason="max_tokens", usage=_NO_USAGE)
        asked = _serving.get()
        return Message.construct(**await ask(model, asked.run, asked.place(body), body))

    with TemporaryDirectory() as home:
        share_fitted_models(home=home)
        settings, now = settings_in(Path(home), task_set.now.tzinfo), task_set.now.astimezone(UTC)
        services = Services(
            settings, demo=True, serving=True, clock=lambda: now, downstream=task_set.github()
        )
        async with services.running():
            if not golden:
                await _remove_golden_queries(services)
            # This client sends nothing: its calls go the same way as the caller's.
            with patch.dict(os.environ, ANTHROPIC_API_KEY=API_KEY):
                client = await services.claude.client.ready()
            with (
                patch.object(client.messages, "create", create),
                patch.object(Evidence, "show", _show_and_note),
            ):
                yield partial(_attach, Asker(services), services.settings)


async def _show_and_note(evidence: Evidence, handle: str, result: Result, **options: Any) -> str:
    """For the ablation. The view itself is unchanged."""
    view = await _show(evidence, handle, result, **options)
    _serving.get().run.raw_results[view] = _raw(options.get("source") or result) or view
    return view


def _raw(result: Result) -> str:
    branches = (_raw(part.result) for part in result.parts if part.result)
    return "\n".join([*(page.text for page in result.pages), *branches])


async def _remove_golden_queries(services: Services) -> None:
    files = (await services.library.latest()).files
    paths = [path for path in files if path.startswith(f"{GOLDEN.folder}/")]
    await services.library.save([Change(path, None, fingerprint(files[path])) for path in paths], "benchmark")


@asynccontextmanager
async def _attach(asker: Asker, settings: Settings, run: Run) -> AsyncIterator[Tools]:
    """Each task is another developer. Thread ids are random, so the caller gets repeatable ones."""
    developer = Caller(end_user=run.task.name, writes=WriteMode.OFF)
    threads: dict[str, str] = {}
    asked = 0

    async def answer(question: Question, _caller: Caller, _channel: Channel) -> Answer:
        nonlocal asked
        asked += 1
        _serving.set(_Asked(run, asked))
        thread = threads.get(question.thread or "", question.thread)
        result = await asker.ask(replace(question, thread=thread), developer, Channel("benchmark"))
        if result.thread is None:
            return result
        fresh = "t" + sha256(f"{run.task.name} {asked}".encode()).hexdigest()[:10]
        alias = next((alias for alias, real in threads.items() if real == result.thread), fresh)
        threads[alias] = result.thread
        return replace(result, thread=alias, text=result.text.replace(result.thread, alias))

    async with Client(create_server(answer, settings)) as client:
        yield await tools_of(client)
