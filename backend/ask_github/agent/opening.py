"""The first message: everything that varies with the request, after the cached prefix."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import anyio

from ask_github.core.errors import AskError
from ask_github.github.references import named_calls, named_lines, second_reads
from ask_github.request.job import Job
from ask_github.results.handles import handle_number
from ask_github.results.query import Query
from ask_github.results.result import Result

_UNSAID = ("page", "perPage", "per_page", "after", "return_content", "tail_lines", "fields")


def opening(job: Job, default_owner: str | None, *sections: str | None) -> str:
    facts = [f"Now: {job.now:%a %Y-%m-%d %H:%M %z}."]
    if job.settings.github_host:
        facts.append(f"GitHub is at {job.settings.web_url}.")
    if job.repository:
        facts.append(f"Repository, unless the request names another: {job.repository.full_name}.")
    if default_owner:
        facts.append(f"Default owner: {default_owner}.")
    if login := job.record.caller.github_login:
        facts.append(f"The asker is {login}.")
    facts.append(f"Next handle: r{job.handles.issued + 1}.")
    parts = (" ".join(facts), *sections, f"<request>\n{job.question.request}\n</request>")
    return "\n\n".join(filter(None, parts))


async def fetch_what_is_named(job: Job) -> list[str]:
    """A pasted URL or `owner/repo#12` would be the model's first call anyway. Returns what failed."""
    failures: list[str] = []

    async def fetch(handle: str, tool: str, arguments: dict[str, object]) -> None:
        try:
            result = await job.session.read(tool, arguments)
            if lines := named_lines(request, arguments):
                result = await job.query(result, Query(lines=lines))
            job.handles.put(handle, result)
        except AskError as error:
            failures.append(f"{describe_call(tool, arguments)} failed: {error.message}")

    request = job.question.request
    calls = _named_in(job, request) or _about_the_subject(job)
    fetched = {describe_call(result.tool, result.arguments) for result in job.handles.added.values()}
    with anyio.CancelScope(deadline=job.work_deadline):
        async with anyio.create_task_group() as tasks:
            for tool, arguments in calls:
                if describe_call(tool, arguments) not in fetched:
                    tasks.start_soon(fetch, job.handles.reserve(), tool, arguments)
        await _read_on(job)
    return sorted(failures)


def _named_in(job: Job, text: str) -> list[tuple[str, dict[str, Any]]]:
    return named_calls(text, job.session.catalogue, job.prompts, job.settings.web_url, job.repository)


def _about_the_subject(job: Job) -> list[tuple[str, dict[str, Any]]]:
    """For "is it green?" after an answer about one item: the reads that those words add for that item."""
    item = re.escape(job.settings.web_url) + r"/[\w.-]+/[\w.-]+/(?:pull|issues)/\d+"
    links = set(re.findall(item, job.thread.last.answer)) if job.thread.last else set()
    if len(links) != 1:
        return []
    (link,) = links
    always = _named_in(job, link)
    return [call for call in _named_in(job, f"{job.question.request} {link}") if call not in always]


async def _read_on(job: Job) -> None:
    """Such as the logs of the checks that turned out to have failed. The model can do without."""
    first_reads = _in_order(job)
    for _, first in first_reads:
        for then in second_reads(job.question.request, first.tool, first.arguments, job.prompts):
            if any(result.tool == then.tool for _, result in first_reads):
                continue
            place = {name: first.arguments[name] for name in ("owner", "repo")}
            with suppress(AskError):
                if each := (await job.query(first, Query(then.for_each))).rows:
                    job.handles.add(await job.session.read_each(then.tool, place, each))


def _in_order(job: Job) -> list[tuple[str, Result]]:
    return sorted(job.handles.added.items(), key=lambda item: handle_number(item[0]))


async def show_fetched(job: Job) -> list[str]:
    return [f"{describe(r)} gave {await job.show(handle, r)}" for handle, r in _in_order(job)]


def describe(result: Result) -> str:
    """What a handle holds."""
    each = "; ".join(" ".join(map(str, part.arguments.values()))[:40] for part in result.parts[:4])
    branches = f" for each of {each}{'; ...' * (len(result.parts) > 4)}" if each else ""
    return (
        ("a query over " if result.selection else "")
        + describe_call(result.tool, result.arguments)
        + branches
    )


def describe_call(tool: str, arguments: Mapping[str, object]) -> str:
    said = (f"{name}={str(value)[:120]}" for name, value in sorted(arguments.items()) if name not in _UNSAID)
    return f"{tool}({', '.join(said)})"
