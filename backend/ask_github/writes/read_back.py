"""Finds what a write did not bring about. GitHub drops some arguments and still reports success."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ask_github.core.errors import AskError
from ask_github.results.cells import name_of
from ask_github.writes.facts import Facts
from ask_github.writes.modes import EXECUTABLE, mode_of
from ask_github.writes.policy import Policy
from ask_github.writes.steps import Subject, WriteStep

_LISTS = ("labels", "assignees", "reviewers")
_VALUES = ("type", "state_reason", "milestone", "issue_fields")
_SYNONYMS = {"issue_type": "type", "fields": "issue_fields"}


@dataclass(frozen=True)
class Discrepancy:
    sentence: str
    certain: bool = True
    """False if the server does not show enough to tell."""


async def read_back(facts: Facts, policy: Policy, step: WriteStep, sent: dict[str, Any]) -> list[Discrepancy]:
    """Reads only if the call holds something that can be dropped."""
    rule = policy.rule(step.tool, sent)
    item = policy.items.get(rule.item or rule.makes)
    given = {_SYNONYMS.get(name, name): value for name, value in sent.items()}
    asked = {
        name: given[name]
        for name in (item.fields if item else ())
        if name in given and _can_be_dropped(name, given, is_new=not rule.item)
    }
    with suppress(AskError):
        if step.executable:
            if (mode := await mode_of(facts, step, sent["branch"], sent["path"])) is None:
                return [Discrepancy("The file's mode could not be read back.", certain=False)]
            return [] if mode == EXECUTABLE else [Discrepancy("The file is no longer executable.")]
        if not item or not asked:
            return []
        keys = {key: sent.get(key, step.created.get("number")) for key in item.keys}
        if None not in keys.values():
            present = await facts.of(Subject(kind=rule.item or rule.makes, keys=keys))
            return [one for name in asked for one in _compare(name, asked[name], present, step.before)]
    return [Discrepancy(f"The {' and '.join(asked) or 'mode'} could not be read back.", certain=False)]


def _can_be_dropped(name: str, given: dict[str, Any], *, is_new: bool) -> bool:
    if is_new:
        return bool(given[name]) and name in (*_LISTS, *_VALUES, "state")
    return name in (*_LISTS, *_VALUES) or given[name] == ""


def _compare(name: str, asked: Any, present: dict[str, Any], before: dict[str, Any]) -> Iterator[Discrepancy]:
    found = present[name]
    if name in _LISTS:
        yield from _compare_names(name, asked, found or [], before.get(name) or [])
    elif name == "issue_fields":
        yield from _compare_fields(asked, found or [])
    elif not asked:
        if found:
            yield Discrepancy(f"The {name} was not cleared.")
    elif name == "milestone" and found and not present.get("milestone_number"):
        # The call has the milestone's number, and this server shows only its title.
        if found == before.get(name):
            yield Discrepancy(f"The milestone is still {found}. Check that this is number {asked}.", False)
    elif str(present["milestone_number"] if name == "milestone" else found).lower() != str(asked).lower():
        yield Discrepancy(f"The {name} was not set to {asked}.")


def _compare_names(name: str, asked: list[Any], found: list[str], before: list[str]) -> Iterator[Discrepancy]:
    missing = _without([_name(one) for one in asked], found)
    teams = [one for one in missing if name == "reviewers" and "/" in one]
    if missing := _without(missing, teams):
        yield Discrepancy(f"These {name} were not added: {', '.join(missing)}.")
    if teams:
        yield Discrepancy(f"The server does not show whether {', '.join(teams)} was asked.", certain=False)
    # A request for a review adds to the others, where the other lists are replaced.
    removed = [] if name == "reviewers" else _without(before, map(_name, asked))
    if kept := _without(removed, _without(removed, found)):
        yield Discrepancy(f"These {name} are still there: {', '.join(kept)}.")


def _compare_fields(asked: list[dict[str, Any]], found: list[dict[str, Any]]) -> Iterator[Discrepancy]:
    values = {one["field"].lower(): one.get("value") or "" for one in found}
    for one in asked:
        name = str(one.get("field_name") or one.get("field_id"))
        wanted = "" if one.get("delete") else one.get("field_option_name", one.get("value"))
        if values.get(name.lower(), "").lower() != str(wanted).lower():
            # The server shows fields only by name, and none when its second query for them fails.
            yield Discrepancy(
                f"The field {name} does not show the change.", bool(found) and "field_name" in one
            )


def _name(value: Any) -> str:
    return str(name_of(value))


def _without(names: Iterable[str], others: Iterable[str]) -> list[str]:
    keys = set(map(_key, others))
    return [name for name in names if _key(name) not in keys]


def _key(name: str) -> str:
    """Copilot is asked for by its bots' logins, and listed under its own name."""
    key = name.lower().removesuffix("[bot]")
    return "copilot" if key in ("copilot-swe-agent", "copilot-pull-request-reviewer") else key
