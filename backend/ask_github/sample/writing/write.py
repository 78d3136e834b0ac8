"""One write: the repository that it may change, its moment, and the ways in which GitHub refuses it."""

from dataclasses import replace
from typing import Any

from ask_github.sample import VIEWER
from ask_github.sample.content import Json
from ask_github.sample.tools.call import Call, Refusal
from ask_github.sample.world.model import Comment, Issue, Item, identifier


class Write:
    def __init__(self, call: Call, action: str, request: str = "") -> None:
        """`request` is the REST method and endpoint that an error names; GraphQL has none."""
        self.call, self.action = call, action
        self._method, _, self._path = request.partition(" ")
        name = call.repository(action, self._path or None).name
        self.place, self.at = call.organisation.begin_write(name, call.now)

    @property
    def may_push(self) -> bool:
        return VIEWER in self.place.spec["people"]

    def refusal(self, status: str) -> Refusal:
        url = f"{self.place.api_url}/{self._path}"
        return Refusal(f"failed to {self.action}: {self._method} {url}: {status} []")

    def not_found(self) -> Refusal:
        return self.refusal("404 Not Found")

    def invalid(self, *lines: str) -> Refusal:
        """A 422, of which GitHub's server passes on neither the status nor the URL."""
        return Refusal(f"failed to {self.action}: " + "\n".join(lines))

    def require_push(self) -> None:
        if not self.may_push:
            raise self.not_found()

    def require_edit(self, item: Issue) -> None:
        if not self.may_push and item.author != VIEWER:
            raise self.refusal("403 Must have admin rights to Repository.")

    @property
    def next_number(self) -> int:
        return len(self.place.items) + len(self.place.spec.get("discussions", ())) + 1

    def comment(self, body: str) -> Comment:
        return Comment(identifier(self.place.name, "written", self.at), VIEWER, body, self.at)

    def amend(self, item: Item, **changes: Any) -> Item:
        """Replaces the item, because other servers may share the one that was there."""
        return self.place.put(replace(item, edited=self.at, **changes))

    def set_state(self, item: Item, state: str, reason: str = "") -> Item:
        if state == item.state:
            return item
        closed, closed_by = (self.at, VIEWER) if state == "closed" else (None, "")
        return self.amend(item, closed=closed, closed_by=closed_by, reason=reason)


def receipt(item: Issue) -> Json:
    return {"id": str(identifier(item.url)), "url": item.url}
