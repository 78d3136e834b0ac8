"""One request on its way through the server."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import TypeVar

import anyio

from ask_github.core.question import Channel, Offer, Question
from ask_github.core.settings import Settings
from ask_github.github.repositories import Repository
from ask_github.github.session import Session
from ask_github.library.prompts import Prompts
from ask_github.results.documents import documents
from ask_github.results.handles import Handles
from ask_github.results.query import Query, query
from ask_github.results.result import Result
from ask_github.results.show import show
from ask_github.store.ledger import RequestRecord
from ask_github.store.threads import Thread

T = TypeVar("T")

_CLOSING_SECONDS = 12
_INLINE_CHARS = 200_000
# A view drops each file's header lines, so even a whole diff comes out somewhat shorter.
_DIFF_HEADERS_CHARS = 2000


@dataclass
class Job:
    question: Question
    channel: Channel
    record: RequestRecord
    settings: Settings
    prompts: Prompts
    session: Session
    thread: Thread
    handles: Handles
    deadline: float
    """On anyio's clock."""
    repository: Repository | None = None
    consulted: dict[str, Result] = field(default_factory=dict)
    """Every result that the answer may rest on, by handle, earlier requests' too."""
    quoted: list[Result] = field(default_factory=list)
    """The results that the answer holds by reference."""
    skimmed: list[Result] = field(default_factory=list)
    """Diffs, files and replies of unknown shape of which the model was shown only a part."""
    offer: Offer | None = None

    @property
    def now(self) -> datetime:
        return self.record.started_at.astimezone(self.settings.timezone)

    @property
    def work_deadline(self) -> float:
        """Fetching stops here, which leaves time to say what was found."""
        return self.deadline - min(_CLOSING_SECONDS, self.settings.deadline_seconds / 4)

    @property
    def results(self) -> list[Result]:
        """What was consulted, in the order asked for and not the order in which it arrived."""
        names = sorted(self.consulted, key=lambda name: (int(re.sub(r"\D", "", name)), -len(name)))
        return [self.consulted[name] for name in names]

    async def result(self, handle: str) -> Result:
        self.consulted[handle] = await self.handles.get(handle)
        return self.consulted[handle]

    async def query(self, result: Result, asked: Query) -> Result:
        # Always in a thread: a small result can still take a slow expression.
        return await anyio.to_thread.run_sync(
            partial(query, result, asked, zone=self.settings.timezone, now=self.now)
        )

    async def show(self, handle: str, result: Result, *, source: Result | None = None) -> str:
        """Keeps `result` under `handle` and returns the model's view. `source` is what GitHub sent."""
        self.handles.put(handle, result)
        self.consulted[handle] = result
        showing = partial(show, result, handle, self.prompts, zone=self.settings.timezone)
        view, clipped = await shaping(showing, result)
        self.session.note_shown(source or result, len(view))
        cut = not result.focus and result.size - len(view) > _DIFF_HEADERS_CHARS + result.size // 5
        if clipped or (cut and any(document.kind in ("diff", "file") for document in documents(result))):
            self.skimmed.append(result)
        return view


async def shaping(work: Callable[[], T], *results: Result) -> T:
    """Large results go to a thread, so that other requests go on; small ones are not worth the hop."""
    large = sum(result.size for result in results) > _INLINE_CHARS
    return await anyio.to_thread.run_sync(work) if large else work()
