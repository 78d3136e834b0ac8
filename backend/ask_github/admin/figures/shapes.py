"""A request's shape is its wording, without the names and numbers that a golden query would take as slots."""

import re
from collections import defaultdict
from collections.abc import Collection
from hashlib import sha256

from sqlalchemy import Connection, bindparam, func, select

from ask_github.admin.figures.conditions import EVALS
from ask_github.core.errors import Status
from ask_github.golden.queries import MAX_CHARS
from ask_github.golden.tokens import tokenise
from ask_github.store.database import Database
from ask_github.store.ledger import requests, tool_calls

_NAME_OR_NUMBER = re.compile(r"[\d/@]|^$")
_NOTE = requests.update().where(requests.c.id == bindparam("request"))


async def note_shapes(database: Database) -> None:
    """On each request that the agent has answered, where the shape outlives the text."""
    if shapes := await database.read(_new_shapes):
        await database.write(lambda connection: connection.execute(_NOTE, shapes))


def _new_shapes(connection: Connection) -> list[dict[str, str]]:
    row = requests.c
    by_agent = (row.status == Status.OK, row.model_calls > 0, row.golden.is_(None), row.caller != EVALS)
    query = select(row.id, row.text, tool_calls.c.arguments).join(
        tool_calls, tool_calls.c.request_id == row.id
    )
    query = query.where(
        *by_agent, row.shape.is_(None), row.text.is_not(None), func.length(row.text) <= MAX_CHARS
    )
    names: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for request_id, text, given in connection.execute(query):
        names[request_id, text] |= {
            str((given or {}).get(key, "")).lower() for key in ("owner", "repo", "author")
        }
    # Sorted, so that replicas lock the rows in the same order.
    return [{"request": id, "shape": _shape(text, names[id, text])} for id, text in sorted(names)]


def _shape(text: str, names: Collection[str]) -> str:
    words = ("*" if t.text in names or _NAME_OR_NUMBER.search(t.text) else t.text for t in tokenise(text))
    return sha256(" ".join(words).encode()).hexdigest()[:12]
