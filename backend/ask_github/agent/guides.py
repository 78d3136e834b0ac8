"""Short notes that the model reads only when their tools are in play: the entries of prompts/guides."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from pydantic import Field

from ask_github.library.kind import Kind, LineError
from ask_github.library.prompts import Prompts
from ask_github.library.yaml_entry import Entry, yaml_parser

MAX_GUIDE_CHARS = 4000
_FRONT_MATTER = re.compile(r"(\s*---[ \t]*\n.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)


class _FrontMatter(Entry):
    tools: list[str] = Field(min_length=1)


@dataclass(frozen=True)
class Guide:
    tools: tuple[str, ...]
    """Names, in which * stands for any text."""
    text: str


def _parse_guide(text: str) -> Guide:
    if not (found := _FRONT_MATTER.fullmatch(text)):
        raise LineError(1, "a guide starts with three lines: ---, tools: [a_tool, another_*], ---")
    tools, body = yaml_parser(_FrontMatter)(found[1]).tools, found[2].strip()
    if len(body) > MAX_GUIDE_CHARS:
        line = found[1].count("\n") + 2
        raise LineError(line, f"a guide is paid for on every use; keep it to {MAX_GUIDE_CHARS} characters")
    return Guide(tuple(tools), body)


GUIDES = Kind("guides", ".md", _parse_guide)


def guides_for(prompts: Prompts, tools: Iterable[str]) -> list[str]:
    names = list(tools)
    return [
        guide.text
        for guide in prompts.entries(GUIDES).values()
        if guide.text and any(fnmatchcase(name, pattern) for pattern in guide.tools for name in names)
    ]
