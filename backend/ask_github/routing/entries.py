"""What operators edit about routing: prompts/examples and prompts/routing."""

import csv
import re
from collections.abc import Sequence

from pydantic import Field

from ask_github.github.catalogue import Catalogue, Tool
from ask_github.library.kind import Kind, LineError
from ask_github.library.prompts import Prompts
from ask_github.library.yaml_entry import Entry, yaml_parser
from ask_github_embeddings.corpus import Corpus, Example, ToolText

ExtraExamples = Sequence[tuple[str, Sequence[str]]]

TEAM = "team"
NO_TOOL = "none"
MAX_EXAMPLE_CHARS = 2000

_NAME = re.compile(r"[A-Za-z0-9_.-]+")


def parse_examples(text: str) -> tuple[Example, ...]:
    """Lines of `tool+tool<TAB>request`; blank lines and lines that start with # are skipped."""
    rows = enumerate(map(_cells, text.split("\n")), 1)
    return tuple(_parse_row(number, *cells) for number, cells in rows if cells and cells[0][0] != "#")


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


class CoreList(Entry):
    size: int = Field(default=12, ge=0)
    tools: tuple[str, ...] = ()
    leave_to_readers: bool = False
    """Whether a tool for which a reader stands gets one line when it is likely, and no definition."""
    stand_ins: dict[str, tuple[str, ...]] = Field(default_factory=dict)


EXAMPLES = Kind("examples", ".tsv", parse_examples)
CORE = Kind("routing", ".yaml", yaml_parser(CoreList))


def core_list(prompts: Prompts) -> CoreList:
    return prompts.entries(CORE).get("core", CoreList())


def filed_examples(prompts: Prompts) -> dict[str, list[Example]]:
    """By file. The team's word on a request replaces any other file's."""
    corrected = _corrected(prompts)
    return {
        name: [one for one in file if name == TEAM or one.text.casefold() not in corrected]
        for name, file in prompts.entries(EXAMPLES).items()
    }


def _corrected(prompts: Prompts) -> set[str]:
    return {one.text.casefold() for one in prompts.entries(EXAMPLES).get(TEAM, ())}


def corpus_of(catalogue: Catalogue, prompts: Prompts, extra_examples: ExtraExamples = ()) -> Corpus:
    filed = (example for file in filed_examples(prompts).values() for example in file)
    corrected = _corrected(prompts)
    extra = (
        Example(text, tuple(tools))
        for text, tools in extra_examples
        if tools and text.casefold() not in corrected
    )
    stand_ins = (
        (name, present)
        for name, others in core_list(prompts).stand_ins.items()
        if name not in catalogue.tools and (present := tuple(filter(catalogue.tools.__contains__, others)))
    )
    return Corpus(tuple(map(_tool_text, catalogue.tools.values())), (*filed, *extra), tuple(stand_ins))


def _tool_text(tool: Tool) -> ToolText:
    method = tool.properties.get("method")
    methods = method.get("enum", ()) if isinstance(method, dict) else ()
    return ToolText(tool.name, tool.description, tuple(map(str, methods)), tool.notes.routing_text)
