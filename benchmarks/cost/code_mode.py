"""FastMCP's code mode, in the single-stage form of its docs: one tool, whose description lists GitHub's.

A cached definition costs less than a turn of discovery. GitHub's tools declare no output, so the description
also gives the shapes of their replies, which someone with `gh` and `jq` would know.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from fastmcp.experimental.transforms.code_mode import CodeMode, MontySandboxProvider

from benchmarks.cost.runs import Json

_PLAIN = {"owner", "repo", "page"}


def code_mode(definitions: Iterable[Json], now: datetime) -> CodeMode:
    guide = Path(__file__).with_name("code_mode.txt").read_text(encoding="utf-8")
    return CodeMode(
        sandbox_provider=RepeatableSandbox(now),
        discovery_tools=[],
        execute_description=guide + "\n".join(map(_listed, definitions)),
        max_tool_calls=None,
    )


class RepeatableSandbox(MontySandboxProvider):
    """The clock and the dice are fixed, and what the code prints is part of its output."""

    def __init__(self, now: datetime) -> None:
        super().__init__()
        self._policy = {"datetime": now, "random_start": {"seed": 0}, "sleep": "zero"}

    async def _run_monty(self, monty: Any, *, code: str, inputs: Any, external_functions: Any) -> Any:
        printed = monty.CollectString()
        async with (
            monty.AsyncMonty() as pool,
            pool.checkout(limits=self.limits, os_policy=self._policy) as session,
        ):
            returned = await session.feed_run(
                code, inputs=inputs, external_lookup=external_functions, print_callback=printed
            )
        return f"{printed.output}{'' if returned is None else returned}" if printed.output else returned


def _listed(tool: Json) -> str:
    return f"{tool['name']}({'; '.join(_parameters(tool['input_schema']))}): {tool['description']}"


def _parameters(schema: Json) -> Iterator[str]:
    for name, each in schema.get("properties", {}).items():
        star = "*" if name in schema.get("required", ()) else ""
        yield (
            name + star + ("" if name in _PLAIN else f" {_type(each)} {each.get('description', '')}".rstrip())
        )


def _type(schema: Json) -> str:
    if "enum" in schema:
        return "|".join(map(str, schema["enum"]))
    if "items" in schema:
        return f"[{_type(schema['items'])}]"
    return (
        f"{{{'; '.join(_parameters(schema))}}}" if "properties" in schema else str(schema.get("type", "any"))
    )
