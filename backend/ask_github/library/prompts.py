"""One version of everything that operators edit."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from typing import Any, TypeVar

from ask_github.core.paths import PROMPTS
from ask_github.library.kind import Kind

T = TypeVar("T")


class Prompts:
    """Immutable, so whatever is built from one can be cached against it."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = dict(sorted(files.items()))
        """Text by path, such as `golden/open_pulls.yaml`."""
        self._parsed: dict[Kind[Any], Mapping[str, Any]] = {}

    @cached_property
    def version(self) -> str:
        return sha256(repr(self.files).encode()).hexdigest()[:12]

    def entries(self, kind: Kind[T]) -> Mapping[str, T]:
        """The parsed entries of one kind, by name."""
        if kind not in self._parsed:
            folder = kind.folder + "/"
            texts = {
                path.removeprefix(folder).removesuffix(kind.suffix): text
                for path, text in self.files.items()
                if path.startswith(folder) and path.endswith(kind.suffix)
            }
            self._parsed[kind] = {name: parse_entry(kind, name, text) for name, text in texts.items()}
        return self._parsed[kind]


@lru_cache(maxsize=8192)
def parse_entry(kind: Kind[Any], name: str, text: str) -> Any:
    """Cached, so that an edit parses only what changed."""
    return kind.parse(name, text)


@cache
def shipped_prompts() -> Prompts:
    paths = (path for path in PROMPTS.glob("[!.]*/[!.]*") if path.is_file())
    return Prompts({path.relative_to(PROMPTS).as_posix(): path.read_text("utf-8") for path in paths})
