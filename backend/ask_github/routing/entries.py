"""What operators edit about routing: prompts/examples and prompts/routing."""

import csv
import re
from collections.abc import Sequence

from pydantic import Field

from ask_github.library.kind import Kind, LineError
from ask_github.library.prompts import Prompts
from ask_github.library.yaml_entry import Entry, yaml_parser
from ask_github_embeddings.corpus import Example

ExtraExamples = Sequence[tuple[str, Sequence[str]]]

TEAM = "team"
NO_TOOL = "none"
MAX_EXAMPLE_CHARS = 2000

_NAME = re.compile(r"[A-Za-z0-9_.-]+")


def parse_examples(text: str) -> tuple[Example, ...]:
    return tuple(example for _, example in numbered_examples(text))


def numbered_examples(text: str) -> list[tuple[int, Example]]:
    """Lines of `tool+tool<TAB>request`; blank lines and lines that start with # are skipped."""
    rows = enumerate(map(_cells, text.split("\n")), 1)
    return [(number, _parse_row(number, *cells)) for number, cells in rows if cells and cells[0][0] != "#"]


def _cells(line: str) -> list[str]:
    """A spreadsheet quotes a whole cell; a quote that someone typed is only text."""
    try:
        cells = next(csv.reader([line], "excel-tab", strict=True))
    except csv.Error:
        cells = line.split("\t")
    return [cell.strip() for cell in cells if cell.strip()]


def _parse_row(number: int, label: str, request: str = "", *others: str) -> Example:
    if others:
        raise LineError(number, "a line has two columns, the tools and the request; remove the others")
    tools = [name.strip() for name in label.split("+")]
    if not request or not all(map(_NAME.fullmatch, tools)):
        raise LineError(number, "write the tool names joined by +, then a tab (not spaces), then the request")
    if len(request) > MAX_EXAMPLE_CHARS:
        raise LineError(number, f"an example holds at most {MAX_EXAMPLE_CHARS} characters")
    return Example(" ".join(request.split()), tuple(name for name in dict.fromkeys(tools) if name != NO_TOOL))


def example_line(example: Example) -> str:
    """The line that adds an example to a file."""
    return f"{'+'.join(example.tools) or NO_TOOL}\t{' '.join(example.text.split())[:MAX_EXAMPLE_CHARS]}\n"


class RoutingEntry(Entry):
    """core.yaml sets the first four fields, and choices.yaml the rest."""

    size: int = Field(default=12, ge=0)
    tools: tuple[str, ...] = ()
    leave_to_readers: bool = False
    """Whether a tool for which a reader stands gets one line when it is likely, and no definition."""
    stand_ins: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    small_from: float = Field(default=0.8, gt=0)
    main_over: float = Field(default=0.03, ge=0)
    reader_from: float = Field(default=0.5, gt=0)
    read_code: tuple[str, ...] = ()
    readers: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    several_readers: tuple[str, ...] = ()


EXAMPLES = Kind("examples", ".tsv", parse_examples)
CORE = Kind("routing", ".yaml", yaml_parser(RoutingEntry))


def core_list(prompts: Prompts) -> RoutingEntry:
    return prompts.entries(CORE).get("core", RoutingEntry())


def choice_rules(prompts: Prompts) -> RoutingEntry:
    return prompts.entries(CORE).get("choices", RoutingEntry())


def filed_examples(prompts: Prompts) -> dict[str, list[Example]]:
    """By file. The team's word on a request replaces any other file's."""
    corrected = corrected_requests(prompts)
    return {
        name: [one for one in file if name == TEAM or one.text.casefold() not in corrected]
        for name, file in prompts.entries(EXAMPLES).items()
    }


def corrected_requests(prompts: Prompts) -> set[str]:
    return {one.text.casefold() for one in prompts.entries(EXAMPLES).get(TEAM, ())}
