"""One tool call: its arguments, its time, and the paging and errors that all tools share."""

import sys
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from ask_github.sample import OWNER
from ask_github.sample.content import Json
from ask_github.sample.world.model import Repository
from ask_github.sample.world.organisation import Organisation

API = "https://api.github.com"
LARGEST_PAGE = 100

Row = TypeVar("Row")
Handler = Callable[["Call"], object]
HANDLERS: dict[str, Handler] = {}


class Refusal(Exception):
    """An error result, worded as GitHub's server words it."""


def tool(handler: Handler) -> Handler:
    HANDLERS[handler.__name__] = handler
    return handler


def parse_time(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def cursor(position: int) -> str:
    return b64encode(b"cursor:v2:%d" % position).decode()


class Call:
    def __init__(self, arguments: Json, now: datetime, organisation: Organisation) -> None:
        self.arguments, self.now, self.organisation = arguments, now, organisation
        self.present = organisation.present(now)

    def __getitem__(self, name: str) -> Any:
        return self.arguments.get(name)

    def time(self, moment: int | None) -> str | None:
        return (
            None
            if moment is None
            else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self.present + moment))
        )

    def moment(self, text: str) -> int:
        return int(parse_time(text).timestamp()) - self.present

    def within(self, start: str, end: str = "") -> Callable[[int], bool]:
        """A test for the period between the arguments of these names."""
        first, last = self._bound(start, -self.present), self._bound(end, sys.maxsize)
        return lambda moment: first <= moment <= last

    def _bound(self, name: str, default: int) -> int:
        try:
            return self.moment(self[name]) if self[name] else default
        except ValueError:
            formats = "supported formats: YYYY-MM-DDThh:mm:ssZ or YYYY-MM-DD"
            raise Refusal(f"invalid ISO 8601 timestamp: {self[name]} ({formats})") from None

    def not_found(self, action: str, path: str) -> Refusal:
        url = f"{API}/repos/{self['owner']}/{self['repo']}/{path}"
        return Refusal(f"failed to {action}: GET {url}: 404 Not Found []")

    def repository(self, action: str, path: str | None = None) -> Repository:
        """`path` is the REST endpoint that a 404 names; tools that use GraphQL have none."""
        name = (self["repo"] or "").lower()
        if self["owner"].lower() == OWNER and name in self.organisation.names(unlisted=True):
            return self.organisation.repository(name)
        if path is not None:
            raise self.not_found(action, path)
        full_name = f"{self['owner']}/{self['repo'] or '.github'}"
        raise Refusal(f"failed to {action}: Could not resolve to a Repository with the name '{full_name}'.")

    def find(
        self, action: str, path: str, look: Callable[[Repository], Row | None]
    ) -> tuple[Repository, Row]:
        place = self.repository(action, path)
        found = look(place)
        if found is None:
            raise self.not_found(action, path)
        return place, found

    @property
    def page_size(self) -> int:
        size: int = self["perPage"] or 0
        return min(size, LARGEST_PAGE) if size > 0 else 30

    @property
    def page_number(self) -> int:
        number: int = self["page"] or 1
        return max(number, 1)

    def page(self, rows: Sequence[Row], *, largest: int = LARGEST_PAGE) -> Sequence[Row]:
        size = min(self.page_size, largest)
        start = (self.page_number - 1) * size
        return rows[start : start + size]

    def after_cursor(self, rows: Sequence[Row]) -> tuple[Sequence[Row], Json]:
        """A page of a GraphQL connection, and its pageInfo."""
        if (self["perPage"] or 0) > 100:
            raise Refusal(f"perPage value {self['perPage']} exceeds maximum of 100")
        try:
            start = abs(int(b64decode(self["after"] or cursor(0)).removeprefix(b"cursor:v2:")))
        except ValueError:
            raise Refusal(f"`{self['after']}` does not appear to be a valid cursor.") from None
        page = rows[start : start + self.page_size]
        info: Json = {"hasNextPage": start + len(page) < len(rows), "hasPreviousPage": start > 0}
        if page:
            info |= {"startCursor": cursor(start + 1), "endCursor": cursor(start + len(page))}
        return page, info

    def chosen_fields(self, rows: Iterable[Json]) -> list[Json]:
        if not self["fields"]:
            return list(rows)
        return [{name: value for name, value in row.items() if name in self["fields"]} for row in rows]
