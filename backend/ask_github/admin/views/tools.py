"""The downstream's tools, and what teaches the router about each."""

from collections import Counter
from functools import partial
from typing import Annotated, Any

import orjson
from fastapi import HTTPException
from pydantic import BaseModel, ConfigDict, Field

from ask_github.admin.editing import amend, with_keys
from ask_github.admin.figures import totals
from ask_github.admin.figures.periods import Span
from ask_github.admin.figures.totals import Figures, Sums
from ask_github.admin.panel import Panel
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.agent.prefix import prefix_tools
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.secrets import redact
from ask_github.github.catalogue import Tool
from ask_github.github.notes import TOOL_NOTES
from ask_github.golden.entry import GOLDEN
from ask_github.library.library import Change, fingerprint
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.routing.entries import (
    EXAMPLES,
    MAX_EXAMPLE_CHARS,
    TEAM,
    example_line,
    filed_examples,
    parse_examples,
)
from ask_github.spend.prices import BYTES_PER_TOKEN
from ask_github_embeddings.corpus import Example

routes = Routes("tools")

TEAM_EXAMPLES = EXAMPLES.path(TEAM)


class ToolInfo(BaseModel):
    name: str
    description: str
    input_schema: dict[str, Any]
    tokens: int = Field(description="An estimate for the definition that the model sees.")
    read_only: bool
    enabled: bool
    core: bool = Field(description="In the cached prefix, and so always offered.")
    examples: int
    calls: int = Field(description="In the last 30 days.")
    failed_calls: int


class ToolList(BaseModel):
    tools: list[ToolInfo]
    live: bool = Field(description="False for the last known list, while GitHub is away.")


class FiledExample(BaseModel):
    text: str
    tools: list[str]
    path: str
    shipped: bool


class ToolDetail(ToolInfo):
    routing_text: str
    hint: str
    model_definition: dict[str, Any]
    last_30_days: Figures
    requests: list[FiledExample] = Field(description="The examples, the team's own first.")
    golden_queries: list[str] = Field(description="Those whose plans call it.")
    base: str = Field(description="The fingerprint of its entry, for the next edit.")


class ToolEdit(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    enabled: bool | None = None
    routing_text: Annotated[str, Field(max_length=4000)] | None = None
    base: str | None = Field(default=None, description="If given, a newer edit is not overwritten.")


class NewExample(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    text: Annotated[str, Field(min_length=1, max_length=MAX_EXAMPLE_CHARS)]
    tools: list[str] = Field(min_length=1, max_length=20)


class OldExample(BaseModel):
    text: str
    path: str = TEAM_EXAMPLES
    tool: str | None = Field(default=None, description="By default it goes from every tool.")


@routes.api.get("/tools")
async def list_tools(panel: ThePanel) -> ToolList:
    """The whole catalogue, with the tools that write or are switched off."""
    prompts = await panel.services.library.latest()
    catalogue = await panel.known_catalogue(prompts)
    if catalogue is None:
        return ToolList(tools=[], live=False)
    used = await _calls_in_30_days(panel)
    files = filed_examples(prompts).values()
    examples = Counter(name for file in files for example in file for name in example.tools)
    core = prefix_tools(catalogue, prompts)
    tools = [
        _info(tool, name in core, examples[name], used.get(name, Sums()))
        for name, tool in catalogue.tools.items()
    ]
    return ToolList(tools=tools, live=bool(panel.services.github.health.tools))


@routes.api.get("/tools/{name}")
async def get_tool(panel: ThePanel, name: str) -> ToolDetail:
    prompts = await panel.services.library.latest()
    tool = await _tool(panel, prompts, name)
    used = (await _calls_in_30_days(panel)).get(name, Sums())
    paths = {EXAMPLES.path(file): examples for file, examples in filed_examples(prompts).items()}
    examples = [
        FiledExample(text=one.text, tools=list(one.tools), path=path, shipped=path in shipped_prompts().files)
        for path, file in paths.items()
        for one in file
        if name in one.tools
    ]
    is_core = name in prefix_tools(await panel.catalogue(prompts), prompts)
    return ToolDetail(
        **vars(_info(tool, is_core, len(examples), used)),
        routing_text=tool.notes.routing_text,
        hint=tool.notes.hint,
        model_definition=tool.model_definition,
        last_30_days=used.figures(),
        requests=sorted(examples, key=lambda one: (one.shipped, one.path != EXAMPLES.path("en"))),
        golden_queries=[golden for golden, query in prompts.entries(GOLDEN).items() if name in query.tools],
        base=fingerprint(panel.services.library.texts.get(TOOL_NOTES.path(name))),
    )


@routes.api.patch("/tools/{name}", status_code=204)
async def edit_tool(panel: ThePanel, author: Author, name: str, edit: ToolEdit) -> None:
    """Changes the entry `tools/NAME.yaml`, and keeps the rest of it."""
    library, path = panel.services.library, TOOL_NOTES.path(name)
    prompts = await library.latest()
    await _tool(panel, prompts, name)
    given = edit.model_dump(exclude={"base"}, exclude_none=True)
    # A default is left out, so that undoing an edit brings back the shipped entry.
    values = {key: None if value in (True, "") else value for key, value in given.items()}
    if edit.base is None:
        await amend(library, path, partial(with_keys, values=values), author)
    else:
        text = with_keys(library.texts.get(path, ""), values)
        await library.save([Change(path, text or None, edit.base)], author)
    await panel.settle()


@routes.api.post("/examples", status_code=204)
async def add_example(panel: ThePanel, author: Author, example: NewExample) -> None:
    """Adds a line to `examples/team.tsv`, in place of any for the same request, and waits for the router."""
    prompts = await panel.services.library.latest()
    for name in example.tools:
        await _tool(panel, prompts, name)
    line = example_line(Example(redact(example.text), tuple(example.tools)))

    def add(text: str) -> str:
        if line in text.splitlines(keepends=True) and text.count(line.partition("\t")[2]) == 1:
            return text
        request = parse_examples(line)[0].text.casefold()
        kept = (
            one for one in text.splitlines() if [e.text.casefold() for e in parse_examples(one)] != [request]
        )
        return "".join(f"{one}\n" for one in kept) + line

    await amend(panel.services.library, TEAM_EXAMPLES, add, author)
    await panel.settle()


@routes.api.post("/examples/remove", status_code=204)
async def remove_example(panel: ThePanel, author: Author, example: OldExample) -> None:
    if not example.path.startswith(f"{EXAMPLES.folder}/"):
        raise AskError(f"Examples are kept in {EXAMPLES.folder}/.", Layer.REQUEST, Status.INVALID)

    def without(line: str) -> str:
        for filed in parse_examples(line):
            if filed.text == example.text and example.tool in (None, *filed.tools):
                others = tuple(name for name in filed.tools if example.tool not in (None, name))
                return example_line(Example(filed.text, others)) if others else ""
        return line

    def remove(text: str) -> str:
        return "".join(map(without, text.splitlines(keepends=True)))

    await amend(panel.services.library, example.path, remove, author)
    await panel.settle()


async def _tool(panel: Panel, prompts: Prompts, name: str) -> Tool:
    if tool := (await panel.catalogue(prompts)).tools.get(name):
        return tool
    raise HTTPException(404, f"GitHub's MCP server has no tool {name[:80]!r}.")


async def _calls_in_30_days(panel: Panel) -> dict[str, Sums]:
    return await panel.database.read(partial(totals.by_tool, since=panel.start_of(Span.MONTH)))


def _info(tool: Tool, core: bool, examples: int, used: Sums) -> ToolInfo:
    return ToolInfo(
        name=tool.name,
        description=tool.description,
        input_schema=dict(tool.schema),
        tokens=len(orjson.dumps(tool.model_definition)) // BYTES_PER_TOKEN,
        read_only=tool.read_only,
        enabled=tool.notes.enabled,
        core=core,
        examples=examples,
        calls=used.calls,
        failed_calls=used.failed_calls,
    )


routes.page("/tools", "tools.html", list_tools)
routes.page("/tools/{name}", "tool.html", get_tool)
