"""Whether a reply, once it has been made regular, is what the rest of the product expects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import jmespath

from ask_github.cli.doctor.diagnosis import Verdict
from ask_github.results.documents import documents
from ask_github.results.result import Result
from ask_github.results.text.lines import counted

_PROSE = ("title", "body", "commit.message")
_NOTHING: Verdict = ("skipped", "The call works, but there is nothing to read.")
SMALL_PAGE = 2


class Shape(Protocol):
    def judge(self, result: Result, earlier: Sequence[Any]) -> Verdict:
        """`earlier` holds the rows that its subject came from."""


@dataclass(frozen=True)
class HasRows:
    fields: str
    """JMESPath expressions between spaces. One row with each is enough, as GitHub omits empty values."""
    has_total: bool = False

    def judge(self, result: Result, earlier: Sequence[Any]) -> Verdict:
        if result.rows is None:
            return _unknown(f"a list was expected, and {_described(result)} came")
        if not result.rows:
            return _NOTHING
        if self.has_total and result.total is None:
            return _unknown("it has no total")
        return _flaw(result.rows, self.fields) or ("ok", f"Read {counted(len(result.rows), 'row')}.")


@dataclass(frozen=True)
class HasFields:
    fields: str

    def judge(self, result: Result, earlier: Sequence[Any]) -> Verdict:
        if not isinstance(result.value, dict):
            return _unknown(f"one item was expected, and {_described(result)} came")
        name = jmespath.search(self.fields.split()[0], result.value)
        return _flaw([result.value], self.fields) or ("ok", f"Read {name}.")


@dataclass(frozen=True)
class HasText:
    kind: str

    def judge(self, result: Result, earlier: Sequence[Any]) -> Verdict:
        found = documents(result)
        if not result.text.strip() or [one.kind for one in found] == ["binary"]:
            return _NOTHING
        if [one.kind for one in found] != [self.kind]:
            return _unknown(f"a {self.kind} was expected, and {_described(result)} came")
        return "ok", f"Read {counted(len(found[0].text.splitlines()), 'line')}."


@dataclass(frozen=True)
class SecondPage:
    key: str
    """The field that tells rows apart."""

    def judge(self, result: Result, earlier: Sequence[Any]) -> Verdict:
        found = _values(result.rows or (), self.key)
        if earlier[SMALL_PAGE].get(self.key) not in found or len(set(map(str, found))) < len(found):
            return "failed", "The second page does not follow the first, so long lists cannot be read whole."
        return "ok", "The second page follows the first."


def _flaw(rows: Sequence[Any], fields: str) -> Verdict | None:
    if missing := [field for field in fields.split() if not _values(rows, field)]:
        has = f"; it has {_keys(rows[0])}" if isinstance(rows[0], dict) else ""
        return _unknown(f"it lacks {', '.join(missing)}{has}")
    if set(map(str, _values(rows, "user.login"))) == {"ghost"}:  # which stands in for a missing author
        return (
            "degraded",
            "No author is named. Unless their accounts were deleted, the field is not understood.",
        )
    texts = {text for field in _PROSE for text in _values(rows, field) if isinstance(text, str)}
    escaped = sum("&#39;" in text or "&#34;" in text for text in texts)
    # A server that escapes leaves no apostrophe. One text alone may just be about entities.
    if not escaped or any("'" in text for text in texts):
        return None
    if escaped == 1:
        return "degraded", "One text holds &#39; or &#34;. Unless GitHub shows it so, it was left escaped."
    return _unknown("its text is still escaped, as in &#39;")


def _values(rows: Sequence[Any], field: str) -> list[Any]:
    return [value for row in rows if (value := jmespath.search(field, row)) not in (None, "")]


def _unknown(problem: str) -> Verdict:
    return "failed", f"The reply has an unknown shape: {problem}. Upgrade ask-github, or use another server."


def _described(result: Result) -> str:
    if isinstance(result.data, dict):
        return f"an object with {_keys(result.data)}"
    return "other text" if result.data is None else "other JSON"


def _keys(item: dict[str, Any]) -> str:
    return ", ".join(item)[:200] or "no fields"
