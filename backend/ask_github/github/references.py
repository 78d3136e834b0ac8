"""The reads for what a request plainly names, as the entries of prompts/references describe them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC
from functools import lru_cache
from typing import Annotated, Any
from unicodedata import normalize
from urllib.parse import unquote

from pydantic import AfterValidator, Field

from ask_github.github.arguments import check_arguments
from ask_github.github.catalogue import Catalogue
from ask_github.github.errors import ToolError
from ask_github.github.names import NAME, OWNER, Repository, link_pattern
from ask_github.library.kind import Kind
from ask_github.library.prompts import Prompts
from ask_github.library.yaml_entry import Entry, yaml_parser

MOST_CALLS = 8
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_REPOSITORY = rf"(?<![A-Za-z0-9_./-])(?P<owner>{OWNER})/(?P<repo>{NAME})"
_LINK_REST = r"/(?P<rest>[^\s<>\"`|]{1,1000})"
# What a sentence or Markdown puts straight after a link, Korean particles included.
_LINK_TAIL = re.compile(r"(?<=[A-Za-z0-9/])[가-힣]+$")
_LINES = re.compile(r"#L(\d{1,9})(?:C\d+)?(?:-L(\d{1,9}))?")


def _compile(pattern: str) -> re.Pattern[str]:
    """ASCII classes, so that \\b holds before a Korean particle."""
    return re.compile(pattern.replace("{repository}", _REPOSITORY), re.IGNORECASE | re.ASCII)


def _checked(pattern: str) -> str:
    try:
        _compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_checked)]


class Fetch(Entry):
    words: Pattern = ""
    """Must be in the request, or in the link itself."""
    tools: dict[str, dict[str, str]]
    """Alternatives: the first that the catalogue has is called, with `{group}` filled in."""
    optional: tuple[str, ...] = ()
    """Arguments that are left out where a server's version of the tool lacks them."""


class Then(Entry):
    """A second read, whose arguments are in the result of a first."""

    after: str
    """The first read's tool or method."""
    words: Pattern = ""
    tool: str
    for_each: str
    """Selects a list of arguments from the first read's result."""


class Reference(Entry):
    links: tuple[Pattern, ...] = ()
    """Matched against what follows owner/name/ in a link."""
    mentions: tuple[Pattern, ...] = ()
    """Searched for in the rest of the request. `{repository}` stands for owner/name."""
    short_form_words: Pattern | None = None
    """It takes a plain `#12` if these words are in the request."""
    priority: int = 0
    """Decides between entries that could take the same text."""
    fetch: tuple[Fetch, ...] = Field(min_length=1)
    then: tuple[Then, ...] = ()


REFERENCES = Kind("references", ".yaml", yaml_parser(Reference))

_SHORT_FORM = r"(?:{repository}|(?<![\w/&#-]))#(?P<number>[1-9]\d{0,8})\b"
_NAME_BEFORE_NUMBER = re.compile(rf"(?<![A-Za-z0-9_./-])({NAME})(?=#\d)")


@dataclass(frozen=True)
class _Named:
    position: int
    reference: Reference
    values: dict[str, str]
    link: str = ""


def named_calls(
    request: str, catalogue: Catalogue, prompts: Prompts, web_url: str, repository: Repository | None
) -> list[tuple[str, dict[str, Any]]]:
    """Each item's own call comes before any item's extras, so the bound cuts the extras first."""
    request = normalize("NFC", request)
    references = sorted(prompts.entries(REFERENCES).values(), key=lambda one: -one.priority)
    prose = _pattern(link_pattern(web_url) + _LINK_REST + r"|https?://\S+").sub(_blank, request)
    named = [*_linked(request, references, web_url), *_mentioned(prose, references, repository)]
    named = sorted(named, key=lambda one: one.position)[: MOST_CALLS * 4]
    ranked = [
        (rank, call)
        for one in named
        for rank, call in enumerate(_calls(one, f"{prose} {one.link}", catalogue, web_url))
    ]
    calls = {repr(call): call for _, call in sorted(ranked, key=lambda entry: entry[0])}
    return list(calls.values())[:MOST_CALLS]


def second_reads(request: str, tool: str, arguments: dict[str, Any], prompts: Prompts) -> list[Then]:
    return [
        then
        for reference in prompts.entries(REFERENCES).values()
        for then in reference.then
        if then.after in (tool, arguments.get("method")) and _pattern(then.words).search(request)
    ]


def named_lines(request: str, arguments: dict[str, Any]) -> str | None:
    """The range, such as "10-40", that a link gives for the file which `arguments` read."""
    path, text = arguments.get("path"), unquote(normalize("NFC", request))
    found = path and re.search(rf"/{re.escape(path)}(?:\?[^\s#]*)?{_LINES.pattern}", text)
    return f"{found[1]}-{found[2] or found[1]}" if found else None


def _linked(request: str, references: list[Reference], web_url: str) -> Iterator[_Named]:
    for link in _pattern(link_pattern(web_url) + _LINK_REST).finditer(request):
        rest = _trimmed(link["rest"])
        for reference in references:
            if found := next(filter(None, (_pattern(one).match(rest) for one in reference.links)), None):
                values = {name: unquote(value) for name, value in found.groupdict().items() if value}
                place = {"owner": link["owner"], "repo": link["repo"]}
                yield _Named(link.start(), reference, place | values, "/" + rest[found.end() :])
                break


def _trimmed(rest: str) -> str:
    rest = rest.partition("](")[0]
    if rest.count(")") > rest.count("("):
        rest = rest[: rest.rindex(")")]
    return _LINK_TAIL.sub("", rest.rstrip(".,;:!?'*]。"))


def _mentioned(prose: str, references: list[Reference], repository: Repository | None) -> Iterator[_Named]:
    patterns = [(reference, pattern) for reference in references for pattern in reference.mentions]
    patterns += [
        (reference, _SHORT_FORM)
        for reference in references
        if reference.short_form_words is not None and _pattern(reference.short_form_words).search(prose)
    ]
    home = {"owner": repository.owner, "repo": repository.name} if repository else {}
    if repository:  # web#12
        prose = _NAME_BEFORE_NUMBER.sub(
            lambda name: _blank(name) if name[1].lower() == repository.name.lower() else name[0], prose
        )
    for reference, pattern in patterns:
        for found in _pattern(pattern).finditer(prose):
            values = home | {name: value for name, value in found.groupdict().items() if value}
            if "owner" in values:
                yield _Named(found.start(), reference, values)
        prose = _pattern(pattern).sub(_blank, prose)


def _calls(
    named: _Named, words: str, catalogue: Catalogue, web_url: str
) -> Iterator[tuple[str, dict[str, Any]]]:
    values = named.values
    for fetch in named.reference.fetch:
        if not _pattern(fetch.words).search(words):
            continue
        for name, template in fetch.tools.items():
            tool = catalogue.tools.get(name)
            if tool is None or not tool.read_only or not tool.notes.enabled:
                continue
            filled = {
                key: _PLACEHOLDER.sub(lambda group: values.get(group[1], ""), text)
                for key, text in template.items()
            }
            arguments = {"owner": values["owner"], "repo": values["repo"]}
            arguments |= {
                key: text
                for key, text in filled.items()
                if key in tool.properties or key not in fetch.optional
            }
            try:
                yield name, check_arguments(tool, arguments, zone=UTC, web_url=web_url)
                break
            except ToolError:
                continue  # another server's version of the tool


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


_pattern = lru_cache(maxsize=512)(_compile)
