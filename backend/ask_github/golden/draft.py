"""Turns what the agent computed into a golden query, or says why it cannot. A replay then proves it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import yaml

from ask_github.github.arguments import without_blanks
from ask_github.github.catalogue import Catalogue
from ask_github.golden.draft_slots import DraftSlots, refusal
from ask_github.golden.entry import GOLDEN
from ask_github.golden.queries import GITHUB, MAX_CHARS, MAX_TOKENS
from ask_github.golden.tokens import tokenise
from ask_github.golden.vocabulary import VOCABULARY, Vocabulary
from ask_github.library.prompts import Prompts
from ask_github.readers.tools import with_readers


@dataclass(frozen=True)
class Computation:
    """How one of a run's results was made."""

    tool: str
    arguments: Mapping[str, Any]
    rows: int | str | None = None
    selects: tuple[str, ...] = ()
    """Applied one after another."""
    for_each: "Computation | None" = None

    def selecting(self, expression: str | None) -> "Computation":
        return self if expression in (None, "@") else replace(self, selects=(*self.selects, str(expression)))


def draft_from_run(
    request: str,
    shown: list[Computation],
    prompts: Prompts,
    catalogue: Catalogue,
    *,
    asked_at: datetime,
    web_url: str = GITHUB,
) -> str:
    """YAML that answers this request with no model call. `shown` are the results that the answer holds."""
    tokens = tokenise(request, web_url)
    if not tokens or len(request) > MAX_CHARS or len(tokens) > MAX_TOKENS:
        raise refusal(f"a golden query takes at most {MAX_CHARS} characters and {MAX_TOKENS} words")
    if not shown:
        raise refusal("the model called no GitHub tool, so there is no plan to keep")
    slots = DraftSlots(tokens, Vocabulary(prompts.entries(VOCABULARY).values()), asked_at)
    plan: list[dict[str, Any]] = []
    names = [_add_step(plan, one, slots, with_readers(catalogue)) for one in shown]
    slots.check()
    repo = {"repo": slots.repository} if slots.repository else {}
    entry = {
        "description": " ".join(request.split()),
        "priority": 1,
        "patterns": [slots.pattern()],
        "repository": "required" if slots.repository else "optional",
        "plan": plan,
        "answer": "\n\n".join(f"{{{{ embed({name}) }}}}" for name in names),
        "tests": [{"request": request, **repo, "calls": [step["tool"] for step in plan], "max_cost_usd": 0}],
    }
    text = yaml.safe_dump(entry, allow_unicode=True, sort_keys=False, width=110)
    GOLDEN.parse("draft", text)
    return text


def _add_step(
    plan: list[dict[str, Any]],
    made: Computation,
    slots: DraftSlots,
    catalogue: Catalogue,
    feeds: bool = False,
) -> str:
    tool = catalogue.tools.get(made.tool)
    if tool is None or not tool.read_only:
        raise refusal(f"a golden query only reads, and this run called {made.tool}")
    given = without_blanks(tool, made.arguments)
    given = {name: value for name, value in given.items() if name not in tool.server_arguments}
    if (made.selects or feeds) and given.get("limit") and not slots.is_asked(given["limit"]):
        del given["limit"]  # it may have held every row here, and would silently cut a longer list
    step: dict[str, Any] = {"tool": made.tool, "arguments": slots.arguments(given, tool.properties)}
    if made.for_each:
        step["for_each"] = _add_step(plan, made.for_each, slots, catalogue, feeds=True)
    if isinstance(made.rows, int) and slots.is_asked(made.rows):
        step["rows"] = slots.fixed(made.rows)
    elif (made.selects or feeds) and not made.for_each:
        step["rows"] = "all"  # a page that held every row here would not in a larger repository
    elif made.rows:
        step["rows"] = str(made.rows)
    if made.selects:
        step["select"] = " | ".join(map(slots.selection, made.selects))
    plan.append({"id": f"result{len(plan) + 1}", **step})
    return f"result{len(plan)}"
