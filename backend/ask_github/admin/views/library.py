"""Golden queries, guides, the system prompt and every other entry: edit, test, and roll back."""

from datetime import datetime
from difflib import unified_diff
from fnmatch import fnmatchcase
from functools import partial
from typing import Annotated

import anyio
from fastapi import HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

from ask_github.admin.figures import totals
from ask_github.admin.figures.periods import Span
from ask_github.admin.figures.totals import Sums
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.admin.views.evals import Report, report
from ask_github.agent.guides import GUIDES
from ask_github.ask.entry_kinds import KINDS
from ask_github.evals.comparison import compare
from ask_github.evals.effects import BEAR_ON_ANSWERS, ChangedAnswer, effects_of
from ask_github.evals.grounds import open_grounds
from ask_github.evals.runner import run_evals
from ask_github.evals.writing import with_expectations
from ask_github.github.notes import TOOL_NOTES
from ask_github.golden.entry import GOLDEN
from ask_github.golden.vocabulary import VOCABULARY
from ask_github.library.library import Change, Library, fingerprint
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.readers.registry import READERS
from ask_github.routing.entries import EXAMPLES
from ask_github.spend.prices import BYTES_PER_TOKEN
from ask_github.store.edits import Action, Edit

routes = Routes("library")

_SUFFIXES = {kind.folder: kind.suffix for kind in KINDS}
_SHIPPED = 0
"""The revision before the first edit."""


class EntrySummary(BaseModel):
    path: str
    name: str
    origin: str = Field(description="shipped, edited, added or removed")
    summary: str
    tokens: int
    problem: str | None = Field(description="Why it is not in use.")
    edited_by: str | None
    edited_at: datetime | None
    requests: int | None = Field(description="That a golden query answered in the last 30 days.")


class Folder(BaseModel):
    folder: str
    suffix: str
    sizes: dict[str, int] = Field(description="How many entries each folder has.")
    version: str
    entries: list[EntrySummary]


class Revision(BaseModel):
    revision: int = Field(description="0 is the shipped text.")
    action: str
    author: str | None
    created_at: datetime | None


class EntryDetail(BaseModel):
    path: str
    text: str | None = Field(description="None if there is no such entry in force.")
    base: str = Field(description="Send it back with an edit, so that a newer one is not overwritten.")
    origin: str
    problem: str | None
    unknown_tools: list[str] = Field(description="Those that it names and the server lacks.")
    history: list[Revision] = Field(description="Newest first.")


class Difference(BaseModel):
    path: str
    revision: int
    base: str
    text: str | None
    diff: list[str] = Field(description="From the text in force to this revision.")


class EntryEdit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    path: Annotated[str, Field(max_length=200)]
    text: str | None = Field(description="None removes the entry.")
    base: str = Field(default="", description="Empty for a new entry.")


class Rollback(BaseModel):
    path: Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
    revision: int
    base: str


class EditCheck(BaseModel):
    diff: list[str]
    added_tokens: int
    evals: Report | None = Field(description="The cases that the edit bears on, with no model call.")
    untested_because: str | None = None
    compared: int | None = Field(default=None, description="Requests that both versions were asked.")
    changed: list[ChangedAnswer] = Field(default=[], description="Those whose answers differ.")


class EntryText(BaseModel):
    text: str


@routes.api.get("/library")
async def list_entries(panel: ThePanel, folder: str = GOLDEN.folder) -> Folder:
    if folder not in _SUFFIXES:
        raise HTTPException(404, f"The folders are {', '.join(_SUFFIXES)}.")
    library = panel.services.library
    prompts = await library.latest()
    paths = sorted({*library.texts, *shipped_prompts().files})
    problems, summaries, used = dict(library.problems), {}, None
    if folder == GOLDEN.folder:
        used = await panel.database.read(partial(totals.by_golden_query, since=panel.start_of(Span.MONTH)))
        problems |= await _disabled(panel, prompts)
        summaries = {name: query.description for name, query in prompts.entries(GOLDEN).items()}

    def summary(path: str) -> EntrySummary:
        name, text = path.partition("/")[2].removesuffix(_SUFFIXES[folder]), prompts.files.get(path, "")
        edit = library.edits.get(path)
        lines = (line for line in text[:2000].split("\n") if line.strip("- "))
        return EntrySummary(
            path=path,
            name=name,
            origin=_origin(library, path),
            summary=summaries.get(name) or next(lines, "").lstrip("# ")[:200],
            tokens=_tokens(text),
            problem=problems.get(path),
            edited_by=edit.author if edit else None,
            edited_at=edit.created_at if edit else None,
            requests=None if used is None else used.get(name, Sums()).requests,
        )

    return Folder(
        folder=folder,
        suffix=_SUFFIXES[folder],
        sizes={name: sum(path.startswith(f"{name}/") for path in prompts.files) for name in _SUFFIXES},
        version=prompts.version,
        entries=[summary(path) for path in paths if path.startswith(f"{folder}/")],
    )


@routes.api.get("/library/entry")
async def get_entry(panel: ThePanel, path: Annotated[str, Query(max_length=200)]) -> EntryDetail:
    library = panel.services.library
    prompts = await library.latest()
    history = [Revision.model_validate(edit, from_attributes=True) for edit in await library.history(path)]
    if path in shipped_prompts().files:
        history.append(Revision(revision=_SHIPPED, action="shipped", author=None, created_at=None))
    if not history:
        raise HTTPException(404, f"There is no entry {path}.")
    disabled = await _disabled(panel, prompts) if path.startswith(GOLDEN.folder) else {}
    return EntryDetail(
        path=path,
        text=library.texts.get(path),
        base=fingerprint(library.texts.get(path)),
        origin=_origin(library, path),
        problem=library.problems.get(path) or disabled.get(path),
        unknown_tools=await _unknown_tools(panel, prompts, path),
        history=history,
    )


@routes.api.put("/library/entry", status_code=204)
async def save_entry(panel: ThePanel, author: Author, draft: EntryEdit) -> None:
    """Answers 409 if someone else has changed the entry since `base` was read."""
    await panel.services.library.save([Change(draft.path, draft.text, draft.base)], author)
    await panel.settle()


@routes.api.post("/library/check")
async def check_entry(panel: ThePanel, draft: EntryEdit) -> EditCheck:
    """Validates and tests an edit without saving it."""
    services = panel.services
    prompts = await services.library.preview([Change(draft.path, draft.text, draft.base)])
    before, after = services.library.texts.get(draft.path), prompts.files.get(draft.path)
    check = EditCheck(
        diff=await _diff(before, after), added_tokens=_tokens(after) - _tokens(before), evals=None
    )
    folder, _, file_name = draft.path.partition("/")
    if folder not in BEAR_ON_ANSWERS:
        return check
    if not (await panel.known_catalogue(prompts) and services.github.health.tools):
        check.untested_because = "GitHub's MCP server is away, so no case was run."
        return check
    async with open_grounds(services) as grounds:
        effects = await effects_of(grounds, await services.library.latest(), prompts)
    check.compared, check.changed = effects.compared, effects.changed
    only = {name for one in effects.changed for name in (one.query_before, one.query_after) if name}
    only |= {file_name.removesuffix(GOLDEN.suffix)} if folder == GOLDEN.folder else set()
    only &= prompts.entries(GOLDEN).keys()
    if only or folder == VOCABULARY.folder:
        check.evals = report(await compare(panel.database, await run_evals(services, prompts, only=only)))
    return check


@routes.api.post("/library/expectations")
async def write_expectations(panel: ThePanel, draft: EntryEdit) -> EntryText:
    """The text, with its cases' expectations written from the present answers. Nothing is saved."""
    prompts = await panel.services.library.preview([Change(draft.path, draft.text, draft.base)])
    name = draft.path.partition("/")[2].removesuffix(GOLDEN.suffix)
    query = prompts.entries(GOLDEN).get(name) if draft.path == GOLDEN.path(name) else None
    if not (query and query.tests):
        raise HTTPException(400, "This entry has no cases. List a request under `tests:` first.")
    async with open_grounds(panel.services) as grounds:
        return EntryText(text=await with_expectations(grounds, prompts, name))


@routes.api.get("/library/revision")
async def get_revision(panel: ThePanel, path: str, revision: int) -> Difference:
    library = panel.services.library
    await library.latest()
    current, text = library.texts.get(path), await _text_at(library, path, revision)
    diff = await _diff(current, text)
    return Difference(path=path, revision=revision, base=fingerprint(current), text=text, diff=diff)


@routes.api.post("/library/rollback", status_code=204)
async def roll_back(panel: ThePanel, author: Author, rollback: Rollback) -> None:
    """Saves an earlier text as a new revision, so a rollback can be undone too."""
    text = await _text_at(panel.services.library, rollback.path, rollback.revision)
    await save_entry(panel, author, EntryEdit(path=rollback.path, text=text, base=rollback.base))


async def _text_at(library: Library, path: str, revision: int) -> str | None:
    edits: dict[int, Edit] = {edit.revision: edit for edit in await library.history(path)}
    if revision != _SHIPPED and revision not in edits:
        raise HTTPException(404, f"{path} has no revision {revision}.")
    is_shipped = revision == _SHIPPED or edits[revision].action == Action.RESET
    return shipped_prompts().files.get(path) if is_shipped else edits[revision].text


async def _disabled(panel: ThePanel, prompts: Prompts) -> dict[str, str]:
    off = {
        name: "It has enabled: false." for name, query in prompts.entries(GOLDEN).items() if not query.enabled
    }
    if catalogue := await panel.known_catalogue(prompts):
        off |= (await panel.services.golden_queries(prompts, catalogue)).disabled
    return {GOLDEN.path(name): why for name, why in off.items()}


async def _unknown_tools(panel: ThePanel, prompts: Prompts, path: str) -> list[str]:
    """Shipped entries also name the tools of other versions of GitHub's server, so those are left out."""

    def named(within: Prompts) -> set[str]:
        folder, name = path.partition("/")[0], path.partition("/")[2].rpartition(".")[0]
        if path not in within.files:
            return set()
        if folder == GUIDES.folder:
            return set(within.entries(GUIDES)[name].tools)
        if folder == EXAMPLES.folder:
            return {tool for example in within.entries(EXAMPLES)[name] for tool in example.tools}
        return {name} if folder == TOOL_NOTES.folder else set()

    names = named(prompts) - named(shipped_prompts())
    if not names or not (catalogue := await panel.known_catalogue(prompts)):
        return []
    known = [*catalogue.tools, *READERS]
    return sorted(name for name in names if not any(fnmatchcase(tool, name) for tool in known))


async def _diff(before: str | None, after: str | None) -> list[str]:
    lines = unified_diff((before or "").splitlines(), (after or "").splitlines(), lineterm="")
    return await anyio.to_thread.run_sync(lambda: list(lines)[2:])


def _origin(library: Library, path: str) -> str:
    text, shipped = library.texts.get(path), shipped_prompts().files.get(path)
    return "removed" if text is None else "shipped" if text == shipped else "edited" if shipped else "added"


def _tokens(text: str | None) -> int:
    return len((text or "").encode()) // BYTES_PER_TOKEN


routes.page("/library", "library.html", list_entries)
routes.page("/library/entry", "entry.html", get_entry)
routes.page("/library/new", "new_entry.html", list_entries)
routes.page("/library/revision", "revision.html", get_revision)
routes.page("/library/check", "parts/check.html", check_entry, "POST")
