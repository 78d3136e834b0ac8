"""The slots that a follow-up inherits from its thread."""

from collections.abc import Mapping
from datetime import date, datetime

from pydantic import JsonValue

from ask_github.core.dates import DateRange
from ask_github.golden.doubts import FIELD, HINTS, MARKS
from ask_github.golden.entry import GoldenQuery
from ask_github.golden.match import Match
from ask_github.golden.slots import Guess, Name, Slots, SlotValue
from ask_github.plans.templates import variables
from ask_github.request.subject import SubjectKind, ThreadSubject

SUBJECT = "subject"
"""The slot that the vocabulary sets for "it", or where the subject goes without saying."""
PLACES = frozenset({"repo", "unsure", "org", "owner", "everywhere"})
ITEMS = frozenset({"number", "sha", "branch", "version"})

_AMOUNTS = frozenset({"how_many", "count", "everything"})
_COLUMNS = (FIELD, "with_", "summary")
_ORDERS = frozenset({"oldest", "order", "field_newest_first"})
# "The last 3" of a list are of its states.
_OF_THE_CHANGE = frozenset({"rows", "reply", "instead", "listed", "as_author", "any_state"})
# Any other slot, an operator's own too, is taken to narrow a list.
_NOT_FILTERS = PLACES | MARKS | HINTS | _AMOUNTS | _ORDERS | {"number", "sha", "only_open", "state", "group"}
_PERIODS = frozenset({"dates", "older", "version"})
_ROWS_OF_LISTS = {
    "pull_requests": {"pull"},
    "issues": {"issue"},
    "commits": {"commit"},
    "runs": {"run"},
    "alerts": {"alert"},
    "activity": {"pull", "issue", "commit"},
}
_ROWS_OF_READERS = _ROWS_OF_LISTS | {"changes": {"pull", "commit"}, "releases": {"pull", "commit"}}
_HISTORIES = frozenset({"commits", "changes"})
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
    """After a list, a bare "issues?" may mean the same filters, order and amount on other rows."""
    if not (subject.rows and change.get("rows", subject.rows) != subject.rows):
        return False
    # "Bugs" names issues, but is also a label that the last rows may have.
    return change.keys() <= {"rows", "label", "instead", "listed", *_AMOUNTS}


def may_keep_filters(
    own: Match, subject: ThreadSubject, last: GoldenQuery | None, named_rows: set[SlotValue]
) -> bool:
    """Whether a list that is whole by itself may still mean filters of the last request, which it lacks.

    `last` is that request's query, and `named_rows` are the kinds of rows that this one names.
    """
    is_placed = own.subject is None and not PLACES.isdisjoint(own.slots)
    if subject.kind is SubjectKind.FILE and not is_placed and not _HISTORIES.isdisjoint(own.query.tools):
        return {"path", "sha"}.isdisjoint(own.slots)  # the file's history may be meant
    if _ROWS_OF_LISTS.keys().isdisjoint(own.query.tools) or is_placed:
        return False
    kept = _filters(own.slots, own.query)
    is_same_rows = not _rows_of(own.query).isdisjoint({subject.rows, *(_rows_of(last) if last else ())})
    # "What was merged" does not say of what, where "open issues" and "what did mina do" do.
    is_elliptical = not named_rows and "user" not in kept
    if not (subject.query and last):  # a model chose the filters
        return subject.kind in (SubjectKind.LIST, SubjectKind.UNKNOWN) and (is_same_rows or is_elliptical)
    had = _filters(subject.query.slots, last) | (
        {"version"} if subject.kind is SubjectKind.RELEASE else set()
    )
    lost = had - kept
    if "dates" in kept or ("dates" not in own.slot_names and ("only_open" in own.slots or own.needs_login)):
        lost -= _PERIODS  # it has its own period, or is about what is open now
    if is_elliptical or is_same_rows:
        return bool(lost)
    if "dates" in lost and ("dates" in own.slot_names or "how_many" in own.slots):
        return True  # a period outlasts a change of rows: "and how many issues were closed?"
    return subject.rows is None and not lost.isdisjoint(own.slot_names)


def _rows_of(query: GoldenQuery) -> set[str]:
    return {rows for tool in query.tools for rows in _ROWS_OF_READERS.get(tool, ())}


def _filters(slots: Mapping[str, object], query: GoldenQuery) -> set[str]:
    names = {*slots, *query.defaults, *["user"] * ("me" in query.variables)}
    return {name for name in names - _NOT_FILTERS if not name.startswith(_COLUMNS)}


def goes_against_plan(change: Slots, last: Slots, query: GoldenQuery) -> bool:
    """Whether the plan would give a change another meaning."""
    # "Opened by kenji" cannot fill the slot that holds a list's assignee or reviewer.
    authors = (str(step.arguments.get("author", "")) for step in query.plan)
    if "as_author" in change and not all("user" in variables(author) for author in authors):
        return True
    is_bare_listing = "listed" in change and _AMOUNTS.isdisjoint(change)
    if is_bare_listing and "how_many" not in query.variables:  # a ranking or a median has no rows to list
        return True
    order = {name: value for name, value in last.items() if name == "oldest" and _ORDERS.isdisjoint(change)}
    return has_two_orders({**order, **change}, query)


def has_two_orders(slots: Slots, query: GoldenQuery) -> bool:
    """In "the last 3, oldest first", one order picks the rows and another shows them."""
    is_oldest_first = "oldest" in slots or any(
        str(step.arguments.get("oldest_first")).lower() == "true" for step in query.plan
    )
    return is_oldest_first and ("field_newest_first" in slots or {"any_state", "count"} <= slots.keys())


def refined(last: Slots, change: Slots) -> dict[str, SlotValue] | None:
    """The last query's slots after a change. None if both cannot be said in one set of slots."""
    new = {name: value for name, value in change.items() if name not in _OF_THE_CHANGE}
    if "user" in last:  # "what about lena's" keeps the role that the last person had
        new.pop("whose", None)
    if "reply" not in change and _is_unclear(last, change, new):
        return None
    second_values = {f"also_{name}" for name in new} & last.keys()
    replaced = second_values.union(*(kind for kind in (PLACES, ITEMS, _ORDERS) if kind & new.keys()))
    if "as_author" in change:
        replaced.add("whose")
    if _AMOUNTS & new.keys() or "listed" in change or ("rows" in change and not new):
        replaced |= {*_AMOUNTS, "summary"}
        # A first request's amount decides which states it covers. Counting or listing them must not.
        new["began_as"] = last.get("began_as", "all" if {"how_many", "everything"} & last.keys() else "list")
    kept = {name: value for name, value in last.items() if name not in replaced}
    # "Only bugs" narrows a list that has a label already, and a slot holds one value.
    is_taken = second_values or any(kept.get(name, value) != value for name, value in new.items())
    return None if is_taken and "instead" not in change else kept | new


def _is_unclear(last: Slots, change: Slots, new: Slots) -> bool:
    if "question" in last or ("number" in new and "number" not in last):
        return True
    if "rows" in change and new.keys() <= {"everything"} and "how_many" not in last:
        return True  # "all PRs" may mean the rest of the list, or the list without its filters
    if new and new.items() <= last.items() and {"rows", "listed", "instead", *_AMOUNTS}.isdisjoint(change):
        return True  # "only mine" of my review queue must mean something that the slot does not
    if "state" in new and last.get("draft") == "yes":
        return True  # "merged ones" of drafts cannot mean both
    if PLACES & new.keys() and "repo" in last and {"number", "sha"} & last.keys() - new.keys():
        return True  # a number means something else in another repository
    # "Which of those", "how many" and "them" mean the few that were shown, and a plan takes them all.
    is_filter = any(name not in _AMOUNTS and not name.startswith(_COLUMNS) for name in new)
    is_of_them = "how_many" in new or ("listed" in change and _AMOUNTS.isdisjoint(new))
    return "count" in last and (is_of_them or (is_filter and "instead" not in change))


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
