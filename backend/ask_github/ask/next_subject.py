"""What a thread is about once a request has ended, whoever answered it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ask_github.answers.draft import Draft
from ask_github.core.errors import Status
from ask_github.github.names import link_pattern
from ask_github.request.context import Context
from ask_github.request.subject import LastQuery, SubjectKind, ThreadSubject
from ask_github.results.result import Result

# By the names that GitHub's tools, the readers and the slots give them. The first that is found counts.
_ARGUMENTS = {
    SubjectKind.PULL_REQUEST: ("pullNumber", "pull_number", "pull", "pull_request"),
    SubjectKind.ISSUE: ("issue_number", "number"),
    SubjectKind.BRANCH: ("branch",),
    SubjectKind.RUN: ("run_id", "run"),
    SubjectKind.COMMIT: ("sha", "commit", "ref"),
    SubjectKind.RELEASE: ("tag", "version"),
    SubjectKind.FILE: ("path",),
}
_ROWS = re.compile("pull|issue|commit|run|alert|release")
_NUMBERED_ROWS = ("pull", "issue")
_KIND_OF_ROWS = {"alert": None, "release": SubjectKind.RELEASE}
_SHA = re.compile("[0-9a-f]{7,40}")


def next_subject(context: Context, draft: Draft, repository: str | None) -> ThreadSubject:
    """`repository` is the one that the request read, if it read just one."""
    evidence, before = context.evidence, context.subject or ThreadSubject()
    query, results = _settled_query(context, draft), list(evidence.fetched.values())
    if query and draft.status is Status.NEEDS_INPUT and not context.bill.model_calls:
        return ThreadSubject(query=query, awaits_repository=True)
    if query and (inherited := evidence.inherited):
        # The checkout is looked at anew each time.
        base = ThreadSubject(repository=repository) if inherited.is_checkout else inherited
        return base.model_copy(update={"query": query, "rows": _rows(results, query)})
    if not (query or results) and draft.status is not Status.OK:
        # Nothing was read, and the request may have named another item or another list.
        return ThreadSubject(kind=SubjectKind.UNKNOWN)
    if not (query or results or context.bill.model_calls):
        return before

    rows = _rows(results, query)
    linked = _linked_items(draft.text, context.settings.web_url)
    named = _named(results, query)
    kind: SubjectKind | None
    name: str | None
    if len(linked) == 1 and (rows in _NUMBERED_ROWS or not (query or named)):
        ((repository, kind, name),) = linked
    elif not query and rows in _NUMBERED_ROWS:
        kind, name = SubjectKind.LIST, None
    elif named:
        kind, name = named
        # An issue's number may turn out to be a pull request's.
        pages = (str(each.data.get("html_url")) for each in results if isinstance(each.data, dict))
        linked |= _linked_items(" ".join(pages), context.settings.web_url)
        is_pull = any(item[1:] == (SubjectKind.PULL_REQUEST, name) for item in linked)
        kind = SubjectKind.PULL_REQUEST if is_pull and kind is SubjectKind.ISSUE else kind
    elif rows:
        kind, name = _KIND_OF_ROWS.get(rows, SubjectKind.LIST), None
    elif not (query or results):  # the model answered from the thread
        return before.model_copy(update={"query": None, "awaits_repository": False})
    else:
        kind, name = (None if query and draft.status is Status.OK else SubjectKind.UNKNOWN), None
    return ThreadSubject(kind=kind, repository=repository, name=name, rows=rows, query=query)


def _settled_query(context: Context, draft: Draft) -> LastQuery | None:
    """With the repository that it ran on, however that was found."""
    if (query := context.evidence.matched) is None:
        return None
    slots = dict(query.slots)
    if repository := context.evidence.repository:
        slots.pop("unsure", None)
        slots["repo"] = repository.full_name
    is_free = draft.status is Status.OK and not context.bill.model_calls
    return query.model_copy(update={"slots": slots, "is_free": is_free})


def _rows(results: list[Result], query: LastQuery | None) -> str | None:
    """What the first list holds, unless it belongs to one item."""
    for result in results:
        names = f"{result.arguments.get('method', '')} {result.tool} {query.name if query else ''}"
        found, named = _ROWS.search(names), _named_in([result.arguments])
        is_part = named and named[0] in (SubjectKind.PULL_REQUEST, SubjectKind.ISSUE, SubjectKind.RUN)
        if found and not is_part and (result.rows is not None or found[0] == "release"):
            return found[0]
    return None


def _named(results: list[Result], query: LastQuery | None) -> tuple[SubjectKind, str | None] | None:
    """A plan's own look-ups, such as the default branch's runs, are not what was asked about."""
    called = _named_in([leaf.arguments for result in results for leaf in result.leaves])
    if query is None:
        return called
    slots = {name: value[1] if isinstance(value, list) else value for name, value in query.slots.items()}
    if "number" in slots and "run" in query.name:
        slots["run"] = slots.pop("number")
    asked = _named_in([slots])
    is_item = called and called[0] in (SubjectKind.PULL_REQUEST, SubjectKind.ISSUE)
    return called if is_item and (asked or not _rows(results, query)) else asked


def _named_in(calls: Iterable[Mapping[str, Any]]) -> tuple[SubjectKind, str | None] | None:
    found: dict[SubjectKind, set[str]] = {}
    for arguments in calls:
        given = {**arguments, **(arguments.get("workflow_runs_filter") or {})}
        for kind, names in _ARGUMENTS.items():
            for value in (str(given[name]) for name in names if given.get(name)):
                is_branch = kind is SubjectKind.COMMIT and not _SHA.fullmatch(value)
                found.setdefault(SubjectKind.BRANCH if is_branch else kind, set()).add(value)
    if not found:
        return None
    kind = next(kind for kind in _ARGUMENTS if kind in found)
    is_numbered = kind in (SubjectKind.PULL_REQUEST, SubjectKind.ISSUE, SubjectKind.RUN)
    name, *others = found[kind]
    return (SubjectKind.UNKNOWN, None) if others or (is_numbered and not name.isdecimal()) else (kind, name)


def _linked_items(text: str, web_url: str) -> set[tuple[str, SubjectKind, str]]:
    links = re.finditer(rf"{link_pattern(web_url)}/(?P<kind>pull|issues)/(?P<number>\d{{1,9}})", text)
    kinds = {"pull": SubjectKind.PULL_REQUEST, "issues": SubjectKind.ISSUE}
    return {(f"{link['owner']}/{link['repo']}", kinds[link["kind"]], link["number"]) for link in links}
