"""The slots that a follow-up inherits from its thread."""

from collections.abc import Mapping
from datetime import date, datetime

from pydantic import JsonValue

from ask_github.core.dates import DateRange
from ask_github.golden.doubts import FIELD
from ask_github.golden.slots import Guess, Name, Slots, SlotValue
from ask_github.request.subject import SubjectKind, ThreadSubject

SUBJECT = "subject"
"""The slot that the vocabulary sets for "it", or where the subject goes without saying."""
PLACES = frozenset({"repo", "unsure", "org", "owner", "everywhere"})
ITEMS = frozenset({"number", "sha", "branch", "version"})

_AMOUNTS = frozenset({"how_many", "count", "everything"})
_FILTERS = frozenset({"dates", "user", "label"})
_COLUMNS = (FIELD, "with_", "summary")
_SLOT_OF = {
    SubjectKind.PULL_REQUEST: "number",
    SubjectKind.ISSUE: "number",
    SubjectKind.RUN: "number",
    SubjectKind.COMMIT: "sha",
    SubjectKind.BRANCH: "branch",
}
_TEXTS: Mapping[str, type[str]] = {"Name": Name, "Guess": Guess}


def inherited(subject: ThreadSubject) -> dict[str, SlotValue]:
    """Empty for a subject that no slot can hold."""
    if not (subject.kind in _SLOT_OF and subject.name and subject.repository):
        return {}
    slot = _SLOT_OF[subject.kind]
    return {slot: int(subject.name) if slot == "number" else Name(subject.name), "repo": subject.repository}


def is_refinement(change: Slots, subject: ThreadSubject) -> bool:
    """Whether a reading of <refinement> is about the last answer, and is no request of its own."""
    if "reply" in change:
        return subject.awaits_repository
    if "number" in change and subject.kind not in (SubjectKind.PULL_REQUEST, SubjectKind.ISSUE):
        return False
    if "rows" in change:
        may_be_listed = change["rows"] == subject.rows or (
            subject.kind is SubjectKind.UNKNOWN and subject.rows is None
        )
        return may_be_listed and ("instead" in change or PLACES.isdisjoint(change))
    return bool(change)


def swaps_rows(change: Slots, subject: ThreadSubject) -> bool:
    """After a filtered list, a bare "issues?" may mean the same filters on other rows."""
    if not (subject.rows and subject.query and change.get("rows", subject.rows) != subject.rows):
        return False
    return change.keys() <= {"rows", "instead", "listed", *_AMOUNTS} and not _FILTERS.isdisjoint(
        subject.query.slots
    )


def refined(last: Slots, change: Slots) -> dict[str, SlotValue] | None:
    """The last query's slots after a change. None if both cannot be said in one set of slots."""
    new = {
        name: value for name, value in change.items() if name not in ("rows", "reply", "instead", "listed")
    }
    if "question" in last and "reply" not in change:
        return None
    is_filter = any(name not in _AMOUNTS and not name.startswith(_COLUMNS) for name in new)
    if "count" in last and is_filter and change.keys().isdisjoint({"instead", "reply"}):
        return None  # "which of those" means the few that were shown, and a plan filters them all
    replaced: set[str] = set()
    if PLACES & new.keys():
        if "repo" in last and "reply" not in change and {"number", "sha"} & last.keys() - new.keys():
            return None  # a number means something else in another repository
        replaced |= PLACES
    if "number" in new and "number" not in last:
        return None
    if ITEMS & new.keys():
        replaced |= ITEMS
    if _AMOUNTS & new.keys() or "listed" in change:
        replaced |= {*_AMOUNTS, "summary"}
    kept = {name: value for name, value in last.items() if name not in replaced}
    # "Only bugs" narrows a list that has a label already, and a slot holds one value.
    if "instead" not in change and any(kept.get(name, value) != value for name, value in new.items()):
        return None
    return kept | new


def to_json(slots: Slots) -> dict[str, JsonValue]:
    def stored(value: SlotValue) -> JsonValue:
        if isinstance(value, DateRange):
            return ["DateRange", value.start.isoformat(), value.end.isoformat()]
        return [type(value).__name__, str(value)] if isinstance(value, Name | date) else value

    return {name: stored(value) for name, value in slots.items()}


def from_json(slots: Mapping[str, JsonValue]) -> dict[str, SlotValue]:
    def loaded(value: JsonValue) -> SlotValue:
        if not isinstance(value, list):
            return value if isinstance(value, int) else str(value)
        kind, *texts = map(str, value)
        if kind == "DateRange":
            return DateRange(*map(datetime.fromisoformat, texts))
        return _TEXTS[kind](texts[0]) if kind in _TEXTS else date.fromisoformat(texts[0])

    return {name: loaded(value) for name, value in slots.items()}
