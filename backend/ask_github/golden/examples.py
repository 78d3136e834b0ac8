"""A verified plan as a worked example, for a request that nearly matches it."""

from datetime import UTC

import orjson

from ask_github.github.arguments import mended
from ask_github.github.catalogue import Catalogue
from ask_github.golden.match import Match
from ask_github.plans.arguments import filled
from ask_github.readers.tools import with_readers


def worked_example(request: str, match: Match, catalogue: Catalogue) -> str:
    """The calls for one of the query's own test requests. What depends on the run stays a placeholder."""
    values = dict.fromkeys(match.query.variables) | match.slot_values
    dated = {name for name, value in match.slots.items() if not isinstance(value, str | int)}
    waiting = frozenset({"repo", "me", "item", *dated, *(step.id for step in match.steps)})
    lines = [
        f'Verified calls for the simpler request "{request}". The repository arguments (owner, repo) are '
        "implied here, so add them. Adapt the calls, or search if a listing cannot apply what is added:"
    ]
    for step in match.steps:
        arguments = mended(
            with_readers(catalogue).tools[step.tool], filled(step.arguments, values, waiting), UTC
        )
        lines.append(f"- {step.id} = {step.tool}({orjson.dumps(arguments).decode()})")
    return "\n".join(lines)
