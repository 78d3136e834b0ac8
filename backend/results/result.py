"""What a tool returned, whole. Everything that the model or the caller sees is derived from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import orjson

from backend.results.envelope import Envelope, open_envelope


@dataclass(frozen=True)
class Page:
    """One downstream reply."""

    text: str
    """The embedded resource's text, if the reply has one."""
    note: str = ""
    """The status text beside a resource, which holds the file's SHA."""
    uri: str = ""
    binary_type: str | None = None
    binary_size: int = 0

    @cached_property
    def data(self) -> Any:
        """The parsed JSON, or None. A file is text, even when it holds JSON."""
        if self.uri or self.note:
            return None
        try:
            data = orjson.loads(self.text)
        except orjson.JSONDecodeError:
            return None
        return [] if data is None else data  # Go writes an empty list as null

    @cached_property
    def envelope(self) -> Envelope | None:
        return open_envelope(self.data)


@dataclass(frozen=True)
class Part:
    """One branch of a fan-out."""

    arguments: dict[str, Any]
    result: "Result | None" = None
    error: str | None = None


@dataclass(frozen=True)
class Result:
    tool: str
    arguments: dict[str, Any]
    pages: tuple[Page, ...]
    next_arguments: dict[str, Any] | None = None
    """The arguments of the next page; None when all was fetched."""
    caveats: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()

    @cached_property
    def text(self) -> str:
        return "\n".join(page.text for page in self.pages)

    @property
    def data(self) -> Any:
        """The first page's JSON, or None."""
        return self.pages[0].data if self.pages else None

    @cached_property
    def rows(self) -> list[Any] | None:
        """The rows of all pages; None when this is not a list."""
        if not self._envelopes:
            return None
        return [row for envelope in self._envelopes for row in envelope.rows]

    @property
    def total(self) -> int | None:
        """The number of rows that GitHub reports."""
        return self._envelopes[0].total if self._envelopes else None

    @property
    def cursor(self) -> str | None:
        return self._envelopes[-1].cursor if self._envelopes else None

    @property
    def has_next_page(self) -> bool | None:
        """None when the payload does not say."""
        return self._envelopes[-1].has_next_page if self._envelopes else None

    @property
    def complete(self) -> bool:
        """Whether everything asked for was fetched."""
        if self.next_arguments is not None or any(envelope.cut_short for envelope in self._envelopes):
            return False
        return all(part.result is not None and part.result.complete for part in self.parts)

    @cached_property
    def _envelopes(self) -> list[Envelope]:
        return [page.envelope for page in self.pages if page.envelope]
