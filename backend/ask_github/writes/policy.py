"""What each write tool does: the entries of prompts/policy."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Literal

import jmespath
from pydantic import AfterValidator, Field

from ask_github.core.errors import AskError, Layer, Status
from ask_github.library.kind import Kind
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.library.yaml_entry import Entry, yaml_parser

SHIPPED = "github"

_Path = Annotated[str, AfterValidator(lambda path: jmespath.compile(path).expression)]


class Effect(StrEnum):
    CHANGE = "change"
    DELETION = "deletion"
    MERGE = "merge"
    ELSEWHERE = "elsewhere"
    """It acts outside any repository that it names."""
    UNCLASSIFIED = "unclassified"


class WriteRule(Entry):
    effect: Effect
    head: str = ""
    """The argument that names a branch whose head must not move."""
    creates_branch: str = ""
    numbered: bool = False
    """It creates something whose number a later step may use."""
    makes: str = ""
    """The item that it creates, to be read back."""
    review: Literal["create", "submit", "delete"] | None = None
    files: Literal["write", "delete"] | None = None
    item: str = ""
    """The existing thing that it changes."""
    watches: tuple[str, ...] = ()
    """Fields of the item that must not change, besides those that the call sets."""
    pins: dict[str, str] = Field(default_factory=dict)
    """Arguments filled from the item's fields, so that GitHub makes the check too."""
    lists: tuple[str, ...] = ()
    """Arguments that GitHub replaces whole, and that we therefore add to."""
    bodies: tuple[str, ...] = ()
    """Arguments that replace text which we cannot read exactly."""


class WatchedItem(Entry):
    """How to read the thing that a write changes."""

    keys: tuple[str, ...] = Field(min_length=1)
    tools: dict[str, dict[str, str]]
    fields: dict[str, _Path]
    branch: _Path | None = None
    """Watched together with the `head` field, which follows a push only after a while."""


class Policy(Entry):
    tools: dict[str, WriteRule] = Field(default_factory=dict)
    items: dict[str, WatchedItem] = Field(default_factory=dict)
    searches: tuple[str, ...] = ()

    def rule(self, tool: str, arguments: Mapping[str, Any]) -> WriteRule:
        """A field that an operator's rule leaves out keeps its shipped value. `effect` never does."""
        own = self._stated_rule(tool, arguments)
        shipped = _as_shipped()._stated_rule(tool, arguments)
        if own.item not in ("", shipped.item):
            return own
        return shipped.model_copy(update=own.model_dump(exclude_unset=True))

    def _stated_rule(self, tool: str, arguments: Mapping[str, Any]) -> WriteRule:
        found = self.tools.get(f"{tool}.{arguments.get('method')}") or self.tools.get(tool)
        return found or WriteRule(effect=Effect.UNCLASSIFIED)


POLICY = Kind("policy", ".yaml", yaml_parser(Policy))


def _as_shipped() -> Policy:
    return shipped_prompts().entries(POLICY)[SHIPPED]


@lru_cache(maxsize=8)
def policy_of(prompts: Prompts) -> Policy:
    """The shipped entry, with the operator's own laid over it."""
    entries = prompts.entries(POLICY)
    if SHIPPED not in entries:
        raise _invalid(f"{POLICY.path(SHIPPED)} can be edited but not removed.")
    layers = [entries[name] for name in sorted(entries, key=lambda name: (name != SHIPPED, name))]
    shipped = _as_shipped().items
    items = shipped | {name: item for layer in layers for name, item in layer.items.items()}
    for name, item in shipped.items():
        items[name] = items[name].model_copy(update={"fields": item.fields | items[name].fields})
    policy = Policy(
        tools={name: rule for layer in layers for name, rule in layer.tools.items()},
        items=items,
        searches=tuple(name for layer in layers for name in layer.searches),
    )
    for name, rule in policy.tools.items():
        if rule.item and rule.item not in policy.items:
            raise _invalid(f"The policy for {name} names the item {rule.item}, which is not defined.")
        fields = policy.items[rule.item].fields if rule.item else {}
        if missing := {*rule.watches, *rule.lists, *rule.pins.values()} - fields.keys():
            raise _invalid(f"The policy for {name} needs an item with the field {min(missing)}.")
    return policy


def _invalid(message: str) -> AskError:
    return AskError(message, Layer.CONFIGURATION, Status.INVALID)
