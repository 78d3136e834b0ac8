"""Writes the cases' expectations from the present answers, leaving the rest of the entry as it was typed."""

import re
from typing import Any

import yaml

from ask_github.core.errors import AskError, Layer, Status
from ask_github.evals.expectations import expectation_of
from ask_github.evals.grounds import Grounds
from ask_github.evals.rehearsal import rehearse
from ask_github.golden.entry import GOLDEN, Case
from ask_github.library.prompts import Prompts

_WIDTH = 110
_NUMBER = re.compile(r"0|[1-9]\d*|0\.\d*[1-9]")


async def with_expectations(grounds: Grounds, prompts: Prompts, name: str) -> str:
    """The text of a golden query. Raises AskError if one of its cases has no answer to write down."""
    cases = []
    for case in prompts.entries(GOLDEN)[name].tests:
        ground = grounds.of(case)
        found = ground.explain(await ground.queries(prompts), case.request, case.repo)
        if found.match is None or found.match.name != name:
            raise _unwritten(name, case, found.reason)
        if not (rehearsal := await rehearse(ground, found.match, case.repo)).steps:
            raise _unwritten(name, case, rehearsal.text)
        is_still = ground is grounds.sample
        expect = {step: expectation_of(one, case, is_still=is_still) for step, one in rehearsal.steps.items()}
        cases.append(case.model_copy(update={"expect": expect}))
    return with_cases(prompts.files[GOLDEN.path(name)], cases)


def with_cases(text: str, cases: list[Case]) -> str:
    """`cases` take the places of the entry's own, one for one."""
    root = yaml.compose(text)
    found = [pair for pair in root.value if pair[0].value == "tests"] if root else []
    if not (cases and found):
        return text
    [(key, tests)] = found
    if tests.flow_style:
        indent = " " * (key.start_mark.column + 2)
        listed = "".join(f"\n{indent}- {_as_yaml(case, len(indent) + 2)}" for case in cases)
        return f"{text[: key.end_mark.index]}:{listed}{text[tests.end_mark.index :]}"
    for node, case in reversed(list(zip(tests.value, cases, strict=True))):
        start, last = node.start_mark, node
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:  # a block ends at the next token
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        end = len(text[: last.end_mark.index].rstrip())
        text = text[: start.index] + _as_yaml(case, start.column) + text[end:]
    return text


def _as_yaml(case: Case, column: int) -> str:
    """A line for each key, and for each step if they do not fit on one."""
    fields = case.model_dump(mode="json", exclude_defaults=True)
    lines = []
    for key, value in fields.items():
        line = f"{key}: {_flow(value, alone=True)}"
        if key == "expect" and (len(value) > 1 or column + len(line) > _WIDTH):
            lines.append("expect:")
            for step, parts in value.items():
                whole = f"  {step}: {_flow(parts)}"
                apart = [f"  {step}:", *(f"    {part}: {_flow(one)}" for part, one in parts.items())]
                lines += [whole] if column + len(whole) <= _WIDTH else apart
        else:
            lines.append(line)
    return f"\n{' ' * column}".join(lines)


def _flow(value: Any, *, alone: bool = False) -> str:
    """`alone` is outside any brackets, where less needs quoting."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if value in ("...", "true", "false") or _NUMBER.fullmatch(str(value)):
        return str(value)
    style = '"' if "\n" in str(value) else None
    listed = yaml.safe_dump(
        [value], default_flow_style=not alone, default_style=style, allow_unicode=True, width=10**6
    )
    return listed[2:-1] if alone else listed[1:-2]


def _unwritten(name: str, case: Case, why: str) -> AskError:
    message = f"{GOLDEN.path(name)}: nothing was written, since “{case.request}” has no answer. {why}"
    return AskError(message, Layer.REQUEST, Status.INVALID)
