"""Every answer that an edit changes: the version in force and the edited one, on the same fetched results."""

from collections import Counter
from dataclasses import dataclass
from difflib import unified_diff

import anyio
from sqlalchemy import Connection, select

from ask_github.evals.grounds import Ground, Grounds
from ask_github.evals.rehearsal import rehearse
from ask_github.github.notes import TOOL_NOTES
from ask_github.golden.answers import MACROS
from ask_github.golden.entry import GOLDEN
from ask_github.golden.match import Match
from ask_github.golden.queries import Explanation
from ask_github.golden.vocabulary import VOCABULARY
from ask_github.library.prompts import Prompts
from ask_github.results.views import VIEWS
from ask_github.store.ledger import requests

_READ_BY_ANY_PLAN = (MACROS.folder, TOOL_NOTES.folder, VIEWS.folder)
BEAR_ON_ANSWERS = (GOLDEN.folder, VOCABULARY.folder, *_READ_BY_ANY_PLAN)
_RECENT_REQUESTS = 300
_RECENT_FOR_A_QUERY = 3


@dataclass(frozen=True)
class ChangedAnswer:
    request: str
    repo: str | None
    on_sample: bool
    query_before: str | None
    """None stands for the agent."""
    query_after: str | None
    before: str
    after: str

    @property
    def handover(self) -> str:
        """Who answers it, in words."""
        before, after = self.query_before or "the agent", self.query_after or "the agent"
        return after if before == after else f"{after} takes it from {before}"

    @property
    def diff(self) -> list[str]:
        return list(unified_diff(self.before.splitlines(), self.after.splitlines(), lineterm="", n=0))[2:]


@dataclass(frozen=True)
class Effects:
    compared: int
    """The requests that the edit could bear on."""
    changed: list[ChangedAnswer]


async def effects_of(grounds: Grounds, before: Prompts, after: Prompts) -> Effects:
    """Over all cases and near misses, and the latest requests that callers made of each query."""
    folders = {path.partition("/")[0] for path, _ in before.files.items() ^ after.files.items()}
    if folders.isdisjoint(BEAR_ON_ANSWERS):
        return Effects(0, [])
    entries = [query for prompts in (after, before) for query in prompts.entries(GOLDEN).values()]
    cases = {(case.request, case.repo): grounds.of(case) for query in entries for case in query.tests}
    near_misses = {(text, None): grounds.sample for query in entries for text in query.near_misses}
    recent = dict.fromkeys(await grounds.own.services.database.read(_recent), grounds.own)
    asked = [*(cases | near_misses | cases).items()]
    written = len(asked)
    asked += [one for one in recent.items() if one not in asked[:written]]

    compared, changed, replayed = 0, [], Counter[tuple[str | None, str | None]]()
    for index, ((request, repo), ground) in enumerate(asked):
        versions = [await ground.queries(prompts) for prompts in (before, after)]
        old, new = [await anyio.to_thread.run_sync(ground.explain, one, request, repo) for one in versions]
        if _essence(old.match) == _essence(new.match) and (
            not old.match or folders.isdisjoint(_READ_BY_ANY_PLAN)
        ):
            continue
        names = (old.match.name if old.match else None, new.match.name if new.match else None)
        replayed[names] += index >= written
        if replayed[names] > _RECENT_FOR_A_QUERY:
            continue
        compared += 1
        texts = (await _answer(ground, old, repo), await _answer(ground, new, repo))
        if texts[0] != texts[1] or names[0] != names[1]:
            changed.append(ChangedAnswer(request, repo, ground is grounds.sample, *names, *texts))
    changed.sort(key=lambda one: one.query_before in (None, one.query_after))  # what is taken comes first
    return Effects(compared, changed)


def _essence(match: Match | None) -> object:
    """All of a match that its answer depends on."""
    if match is None:
        return None
    query = match.query
    ending = match.instruction if match.uses_model else query.answer
    return match.name, match.slot_values, match.needs_repository, query.plan, ending


async def _answer(ground: Ground, found: Explanation, repo: str | None) -> str:
    if found.match is None:
        return f"The agent answers. {found.reason}"
    return (await rehearse(ground, found.match, repo)).text


def _recent(connection: Connection) -> list[tuple[str, str | None]]:
    """Each with the repository that it was taken to be about, unless it names that."""
    row = requests.c
    latest = select(row.text, row.repository).where(row.text.is_not(None), row.interface != "eval")
    rows = connection.execute(latest.order_by(row.started_at.desc()).limit(_RECENT_REQUESTS))
    return [(text, None if (repo or "") in text else repo) for text, repo in rows]
