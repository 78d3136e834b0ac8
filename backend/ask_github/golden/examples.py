"""A verified plan as a worked example, for a request that nearly matches it."""

from collections.abc import Mapping
from typing import Any

import orjson

from ask_github.github.catalogue import Catalogue
from ask_github.golden.arguments import filled
from ask_github.golden.entry import GoldenQuery


def worked_example(request: str, query: GoldenQuery, slots: Mapping[str, Any], catalogue: Catalogue) -> str:
    """The calls for one of the query's own test requests. What depends on the run stays a placeholder."""
    values = {**dict.fromkeys(query.variables), **query.defaults, **slots}
    dated = {name for name, value in slots.items() if not isinstance(value, str | int)}
    waiting = frozenset({"repo", "me", "item", *dated, *(step.id for step in query.plan)})
    lines = [
        f'Verified calls for the simpler request "{request}". The repository arguments (owner, repo) are '
        "implied here, so add them. Adapt the calls, or search if a listing cannot apply what is added:"
    ]
    for step in query.plan:
        arguments = filled(step.arguments, catalogue.tools[step.tool].schema, values, waiting) or {}
        lines.append(f"- {step.id} = {step.tool}({orjson.dumps(arguments).decode()})")
    return "\n".join(lines)
