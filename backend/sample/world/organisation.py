"""Repositories, each generated once a process, on first use."""

from functools import cache
from threading import Lock

from backend.sample.content import content
from backend.sample.world.generated import generated_items
from backend.sample.world.history import play, releases
from backend.sample.world.model import Pull, Repository
from backend.sample.world.stories import story

_generating = Lock()


def repository_names() -> list[str]:
    return list(content("organisation")["repositories"])


def repository(name: str) -> Repository:
    with _generating:
        return _generate(name)


@cache
def _generate(name: str) -> Repository:
    spec = content(f"repositories/{name}")
    items = generated_items(name, spec) | {
        number: story(name, spec, number) for number in spec.get("stories", ())
    }
    pulls = [item for item in items.values() if isinstance(item, Pull)]
    head = play(name, spec, pulls)
    return Repository(name, spec, items, head, releases(name, spec, pulls, head))
