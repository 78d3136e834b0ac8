"""Repositories, each generated once a process, on first use, and what one server has written to them."""

from datetime import datetime
from functools import cache
from threading import Lock

from ask_github.sample.content import content
from ask_github.sample.world.generated import generated_items
from ask_github.sample.world.history import play, releases
from ask_github.sample.world.model import HOUR, Pull, Repository
from ask_github.sample.world.runs import past_runs
from ask_github.sample.world.stories import story

_generating = Lock()


def repository_names(*, unlisted: bool = False) -> list[str]:
    organisation = content("organisation")
    return [*organisation["repositories"], *(organisation["unlisted"] if unlisted else ())]


def repository(name: str) -> Repository:
    with _generating:
        return _generate(name)


class Organisation:
    """One server's view. A repository is the process's shared one until the server writes to it."""

    def __init__(self) -> None:
        self.lock = Lock()  # held for a whole call
        self._written: dict[str, Repository] = {}
        self._present: int | None = None
        self._last_write = 0

    def names(self, *, unlisted: bool = False) -> list[str]:
        return repository_names(unlisted=unlisted)

    def repository(self, name: str) -> Repository:
        return self._written.get(name) or repository(name)

    def present(self, now: datetime) -> int:
        """Whole hours, so that two calls of one conversation agree about when something happened."""
        return self._present or int(now.timestamp()) // HOUR * HOUR

    def begin_write(self, name: str, now: datetime) -> tuple[Repository, int]:
        """This server's own copy, and the write's moment. From now on the past stops following the clock."""
        if name not in self._written:
            self._written[name] = repository(name).copy()
        self._present = self.present(now)
        self._last_write = max(self._last_write + 1, int(now.timestamp()) - self._present)
        return self._written[name], self._last_write


@cache
def _generate(name: str) -> Repository:
    spec = content(f"repositories/{name}")
    items = generated_items(name, spec) | {
        number: story(name, spec, number) for number in spec.get("stories", ())
    }
    pulls = [item for item in items.values() if isinstance(item, Pull)]
    head = play(name, spec, pulls)
    place = Repository(name, spec, items, head, releases(name, spec, pulls, head))
    place.runs = past_runs(place)
    return place
