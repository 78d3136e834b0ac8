"""The reads for what a request names or likely needs, as the entries of prompts/references describe them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import partial
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

from ask_github.github.arguments import check_arguments
from ask_github.github.catalogue import Catalogue
from ask_github.github.errors import ToolError
from ask_github.github.names import NAME, Repository, link_pattern
from ask_github.library.prompts import Prompts
from ask_github.plans.fetch_rules import FETCH_RULES, FetchRule, compiled
from ask_github.plans.fitting import FittedStep, UnsupportedStep, fittings
from ask_github.plans.runner import PLAN_FAULTS
from ask_github.plans.templates import Written
from ask_github.plans.values import Values
from ask_github.readers.tools import with_readers
from ask_github.results.result import Result

MOST_CALLS = 8
_OF_ONE_ITEM = ("item", "diff", "ci")
_LINK_REST = r"/(?P<rest>[^\s<>\"`|]{1,1000})"
# What a sentence or Markdown puts straight after a link, Korean particles included.
_LINK_TAIL = re.compile(r"(?<=[A-Za-z0-9/])[가-힣]+$")
_LINES = re.compile(r"#L(\d{1,9})(?:C\d+)?(?:-L(\d{1,9}))?")


_SHORT_FORM = r"(?:{repository}|(?<![\w/&#-]))#(?P<number>[1-9]\d{0,8})\b"
_NAME_BEFORE_NUMBER = re.compile(rf"(?<![A-Za-z0-9_./-])({NAME})(?=#\d)")


@dataclass(frozen=True)
class _Named:
    position: int
    rule: FetchRule
    groups: dict[str, str]
    link: str = ""
    is_guess: bool = False


@dataclass(frozen=True)
class LikelyReader:
    """The router's pick, with the filters that the request seems to state."""

    name: str | None = None
    said: Mapping[str, object] | None = None
    """None if the request's own words cannot give its arguments. It then only adds to what is named."""


NO_LIKELY_READER = LikelyReader()


@dataclass(frozen=True)
class NamedCall:
    """A call as it will be sent, and the step that makes it."""

    tool: str
    arguments: dict[str, Any]
    step: FittedStep = field(compare=False, repr=False)
    values: Values = field(compare=False, repr=False)
    is_guess: bool = field(compare=False, repr=False)
    """Only the router's pick calls for it."""


def named_calls(
    request: str,
    catalogue: Catalogue,
    prompts: Prompts,
    web_url: str,
    repository: Repository | None,
    zone: tzinfo,
    now: datetime,
    likely: LikelyReader = NO_LIKELY_READER,
) -> list[NamedCall]:
    """Each item's own call comes before any item's extras, so the bound cuts the extras first."""
    request = normalize("NFC", request)
    rules = sorted(prompts.entries(FETCH_RULES).values(), key=lambda one: -one.priority)
    prose = compiled(link_pattern(web_url) + _LINK_REST + r"|https?://\S+").sub(_blank, request)
    named = [*_linked(request, rules, web_url), *_mentioned(prose, rules, repository)]
    named = sorted(named, key=lambda one: one.position)[: MOST_CALLS * 4]
    named = named or [replace(one, is_guess=True) for one in _likely(prose, rules, repository, likely)]
    ranked = [
        (rank, call)
        for one in named
        for rank, call in enumerate(_calls(one, prose, likely, catalogue, web_url, zone, now))
    ]
    calls = {repr(call): call for _, call in sorted(ranked, key=lambda entry: entry[0])}
    return list(calls.values())[:MOST_CALLS]


def second_steps(
    request: str,
    results: Sequence[Result],
    catalogue: Catalogue,
    prompts: Prompts,
    zone: tzinfo,
    now: datetime,
) -> Iterator[tuple[FittedStep, Values]]:
    """The steps under `then` that follow these results, unless their tool has been read already."""
    steps = [(rule, step) for rule in prompts.entries(FETCH_RULES).values() for step in rule.then]
    for first in (result for result in results if {"owner", "repo"} <= result.arguments.keys()):
        for rule, step in steps:
            if step.after not in (first.tool, first.arguments.get("method")):
                continue
            repository = Repository(first.arguments["owner"], first.arguments["repo"])
            values = Values(rule.words_in(request), repository, zone, now)
            values.add_result("first", first, catalogue)
            values["select"] = partial(_select, values, first)
            with suppress(UnsupportedStep):
                fitted = fittings(step, catalogue)[0]
                if all(result.tool != fitted.tool for result in results):
                    yield fitted, values


def named_lines(request: str, arguments: Mapping[str, Any]) -> str | None:
    """The range, such as "10-40", that a link gives for the file which `arguments` read."""
    path, text = arguments.get("path"), unquote(normalize("NFC", request))
    found = path and re.search(rf"/{re.escape(path)}(?:\?[^\s#]*)?{_LINES.pattern}", text)
    return f"{found[1]}-{found[2] or found[1]}" if found else None


def _linked(request: str, rules: list[FetchRule], web_url: str) -> Iterator[_Named]:
    for link in compiled(link_pattern(web_url) + _LINK_REST).finditer(request):
        rest = _trimmed(link["rest"])
        for rule in rules:
            if found := next(filter(None, (compiled(one).match(rest) for one in rule.links)), None):
                values = {name: unquote(value) for name, value in found.groupdict().items() if value}
                place = {"owner": link["owner"], "repo": link["repo"]}
                yield _Named(link.start(), rule, place | values, "/" + rest[found.end() :])
                break


def _trimmed(rest: str) -> str:
    rest = rest.partition("](")[0]
    if rest.count(")") > rest.count("("):
        rest = rest[: rest.rindex(")")]
    return _LINK_TAIL.sub("", rest.rstrip(".,;:!?'*]。"))


def _mentioned(prose: str, rules: list[FetchRule], repository: Repository | None) -> Iterator[_Named]:
    patterns = [(rule, pattern) for rule in rules for pattern in rule.mentions]
    patterns += [
        (rule, _SHORT_FORM)
        for rule in rules
        if rule.short_form_words is not None and compiled(rule.short_form_words).search(prose)
    ]
    if repository:  # web#12
        prose = _NAME_BEFORE_NUMBER.sub(
            lambda name: _blank(name) if name[1].lower() == repository.name.lower() else name[0], prose
        )
    for rule, pattern in patterns:
        for found in compiled(pattern).finditer(prose):
            values = _home(repository) | {name: value for name, value in found.groupdict().items() if value}
            if "owner" in values:
                yield _Named(found.start(), rule, values)
        prose = compiled(pattern).sub(_blank, prose)


def _likely(
    prose: str, rules: list[FetchRule], repository: Repository | None, likely: LikelyReader
) -> list[_Named]:
    if likely.name is None or likely.said is None:
        return []
    if likely.name in _OF_ONE_ITEM and (number := likely.said.get("number")):  # "did omar approve 107"
        return list(_mentioned(f"{prose} #{number}", rules, repository))
    return [_Named(0, rule, _home(repository)) for rule in rules if rule.reader == likely.name]


def _home(repository: Repository | None) -> dict[str, str]:
    return {"owner": repository.owner, "repo": repository.name} if repository else {}


def _calls(
    named: _Named,
    prose: str,
    likely: LikelyReader,
    catalogue: Catalogue,
    web_url: str,
    zone: tzinfo,
    now: datetime,
) -> Iterator[NamedCall]:
    rule, groups = named.rule, named.groups
    given: dict[str, object] = {
        **dict.fromkeys(rule.groups),
        **groups,
        **rule.words_in(f"{prose} {named.link}"),
    }
    given["group"] = lambda name: Written(groups.get(name, ""))
    given |= {"reader": likely.name, "said": lambda name: (likely.said or {}).get(name)}
    repository = Repository(groups["owner"], groups["repo"]) if "owner" in groups else None
    for step in rule.plan:
        values = Values(given, repository, zone, now)
        with suppress(UnsupportedStep, *PLAN_FAULTS):
            for fitted in fittings(step, catalogue) if step.applies(values) else ():
                if fitted.implied and not repository:
                    continue
                is_guess = named.is_guess or not step.applies(values | {"reader": None})
                with suppress(ToolError):  # what the request gives may suit the next read
                    tool = with_readers(catalogue).tools[fitted.tool]
                    arguments = check_arguments(tool, values.arguments(fitted), zone=zone, web_url=web_url)
                    yield NamedCall(tool.name, arguments, fitted, values, is_guess)
                    break


def _select(values: Values, result: Result, expression: str) -> list[Any]:
    return values.selected(result, expression).rows or []


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
