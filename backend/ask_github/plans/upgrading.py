"""Reads a rule for fetching ahead that has version 0.1's `fetch` as one that has steps.

The stored text stays as its author wrote it, so its comments, history and pulled folders hold.
"""

import re
from typing import Any

from pydantic import ConfigDict, Field

from ask_github.library.yaml_entry import Entry

_REPOSITORY = {"owner": "{{ repo.owner }}", "repo": "{{ repo.name }}"}
_GROUP_OR_BRACE = re.compile(r"\{(?:(\w+)\})?")


class _OldFetch(Entry):
    words: str = ""
    tools: dict[str, dict[str, str]]
    optional: tuple[str, ...] = ()


class _OldThen(Entry):
    after: str
    words: str = ""
    tool: str
    for_each: str


class _OldRule(Entry):
    model_config = ConfigDict(extra="allow")

    fetch: tuple[_OldFetch, ...] = Field(min_length=1)
    then: tuple[_OldThen, ...] = ()


def upgraded(fields: dict[str, Any]) -> dict[str, Any]:
    old = _OldRule.model_validate(fields)
    words: dict[str, str] = {}
    plan: list[dict[str, object]] = []
    then: list[dict[str, object]] = []
    for fetch in (fetch for fetch in old.fetch if fetch.tools):
        first, *others = (
            {"tool": tool, "arguments": _REPOSITORY | _templates(given), "optional": fetch.optional}
            for tool, given in fetch.tools.items()
        )
        name = f"fetch_{len(plan) + 1}"
        words[f"{name}_words"] = fetch.words
        plan.append({"id": name, "when": f"{name}_words", **first, "otherwise": others})
    for second in old.then:
        name = f"then_{len(then) + 1}"
        words[f"{name}_words"] = second.words
        expression = second.for_each.encode("unicode_escape").decode()
        expression = re.sub("['{}]", lambda sign: f"\\x{ord(sign[0]):x}", expression)
        step = {"id": name, "when": f"{name}_words", "after": second.after, "tool": second.tool}
        then.append(step | {"arguments": _REPOSITORY, "for_each": f"select('{expression}')"})
    if mixed := {"plan", "words"} & fields.keys():
        raise ValueError(f"{min(mixed)} cannot stand beside fetch; write the fetches as steps of plan")
    return {**(old.model_extra or {}), "words": words, "plan": plan, "then": then}


def _templates(arguments: dict[str, str]) -> dict[str, str]:
    def template(found: re.Match[str]) -> str:
        return f"{{{{ group('{found[1]}') }}}}" if found[1] else "{% raw %}{{% endraw %}"

    return {name: _GROUP_OR_BRACE.sub(template, text) for name, text in arguments.items()}
