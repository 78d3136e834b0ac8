"""What GitHub's MCP server cannot do, with the command that can: the entries of prompts/unsupported."""

import re

from ask_github.github.catalogue import Catalogue
from ask_github.library.kind import Kind
from ask_github.library.prompts import Prompts
from ask_github.library.yaml_entry import Entry, yaml_parser


class Unsupported(Entry):
    task: str
    command: str
    words: re.Pattern[str]
    """Finds the task in lower-case text."""
    unless_tools: tuple[str, ...] = ()
    """A catalogue with one of these can do it after all."""

    @property
    def advice(self) -> str:
        return f"No tool can {self.task}; the user can run `{self.command}`."


UNSUPPORTED = Kind("unsupported", ".yaml", yaml_parser(Unsupported))


def unsupported(catalogue: Catalogue, prompts: Prompts) -> list[Unsupported]:
    entries = prompts.entries(UNSUPPORTED).values()
    return [entry for entry in entries if catalogue.tools.keys().isdisjoint(entry.unless_tools)]


def unsupported_summary(catalogue: Catalogue, prompts: Prompts) -> str:
    """A line for each task, for the system prompt."""
    return "\n".join(f"- {entry.task}: `{entry.command}`" for entry in unsupported(catalogue, prompts))


def advice_for(text: str, catalogue: Catalogue, prompts: Prompts) -> str:
    """What to say about the impossible tasks that a query or a tool's name asks for; often empty."""
    words = text[:500].lower().replace("_", " ")
    return " ".join(entry.advice for entry in unsupported(catalogue, prompts) if entry.words.search(words))
