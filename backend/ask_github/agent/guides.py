"""Short notes that the model reads only when their tools are in play: the entries of prompts/guides."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain

from pydantic import Field

from ask_github.library.kind import Kind, LineError
from ask_github.library.prompts import Prompts
from ask_github.library.yaml_entry import Entry, yaml_parser
from ask_github.readers.registry import READERS
from ask_github.readers.tools import tools_behind
from ask_github.request.context import Context
from ask_github.results.describing import tool_described
from ask_github.results.result import Result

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


def guides_for(prompts: Prompts, tools: Iterable[str]) -> dict[str, str]:
    """Their texts by name. A reader counts as the tools that it is built on, too."""
    names = set(tools)
    names |= tools_behind(names & READERS.keys())
    return {
        name: guide.text
        for name, guide in prompts.entries(GUIDES).items()
        if guide.text and any(fnmatchcase(tool, pattern) for pattern in guide.tools for tool in names)
    }


class Guides:
    """Gives out each guide once, for one conversation."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.given: list[str] = []

    def due(self, tools: Iterable[str] = ()) -> str:
        """Those not given yet, of these tools and of all that the request has read so far."""
        evidence = self._context.evidence
        results = (*evidence.fetched.values(), *evidence.results)
        found = guides_for(self._context.prompts, chain(tools, *map(_tools_of, results)))
        new = [name for name in found if name not in self.given]
        self.given += new
        return "\n\n".join(found[name] for name in new)

    def due_at_start(self) -> str:
        """The agent is also told the thread's last answer, and may answer from that alone."""
        last = self._context.thread.last
        failed = (tool for tool, _, _ in self._context.evidence.failures)
        return self.due(chain(failed, map(tool_described, last.results.values() if last else ())))


def _tools_of(result: Result) -> list[str]:
    return [result.tool, *(tool for leaf in result.leaves if leaf.report for tool in leaf.report.tools)]
