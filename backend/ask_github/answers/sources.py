"""Which addresses trace to something fetched or said. Others were invented, or planted to leak data."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from ask_github.answers.markdown import URL_CHAR, links_in
from ask_github.request.context import Context
from ask_github.results.links import item_url
from ask_github.results.result import Result

_ANSWERS_READ = 10
_URL = re.compile(rf"https?://(?:{URL_CHAR}|\({URL_CHAR}{{0,100}}\))+")
_PAGE = re.compile(r"/([^/]+/[^/]+)/(?:(?:pull|issues|discussions)/(\d+)|commit/([0-9a-f]{7,40}))(/.*)?")
_NAMING_FIELDS = (
    "id|run_id|job_id|sha|head_sha|ref|head_branch|default_branch|tag|tag_name|name|path|filename"
)
_NAMING_FIELD = re.compile(rf'"(?:{_NAMING_FIELDS})": ?(?:"([^"\\]{{1,500}})"|(\d+))')
_SHA = re.compile("[0-9a-f]{7,40}")
_ROUTE = re.compile(
    "pulls?|issues|discussions|commits?|compare|tree|actions|runs|jobs?|workflows|releases|tags?|latest"
    "|security|dependabot|code-scanning|secret-scanning|advisories|labels|branches|files|checks|main|master|HEAD"
)


class Sources:
    def __init__(
        self, results: Sequence[Result], said: Sequence[str], web_url: str, answered: Sequence[str] = ()
    ) -> None:
        """`said` is what the caller wrote, and `answered` the thread's earlier answers."""
        self._results = [leaf for result in results for leaf in result.leaves]
        self._asked = said
        self._answered = answered
        self._web_url = web_url

    def item(self, repository: str | None, number: str) -> str | None:
        """The page of a fetched issue or pull request, if only one has that number."""
        pages = self._pages.get(number, {})
        if repository:
            return pages.get(repository.lower())
        return next(iter(pages.values())) if len(pages) == 1 else None

    def commit(self, sha: str) -> str | None:
        url = next(iter(self._pages.get(sha[:7], {}).values()), "")
        return f"{url.rpartition('/')[0]}/{sha}" if f"/commit/{sha}" in url and not sha.isdigit() else None

    def traces(self, url: str) -> bool:
        return self._is_sourced(url) or any(f"]({url})" in page for page in self._reported)

    def _is_sourced(self, url: str) -> bool:
        if url.startswith("mailto:"):
            return "?" not in url
        address = self._plain(f"https://{url}" if url.startswith("www.") else url)
        path = address.removeprefix(self._web_url)
        page = _PAGE.fullmatch(path)
        if page and page[1].lower() in self._pages.get(page[2] or page[3][:7], {}):
            return all(map(_ROUTE.fullmatch, (page[4] or "").split("/")[1:])) or address in self._urls
        if address in self._urls:
            return True
        if not address.startswith(self._web_url + "/") or "?" in address or path.count("/") < 2:
            return False
        _, owner, name, *rest = path.split("/")
        if not self._knows(f"{owner}/{name}"):
            return False
        if page and page[2]:
            return not page[4] and self._mentions(f"#{page[2]}")
        return self._is_file(rest[1:]) if rest[:1] in (["blob"], ["tree"], ["blame"]) else self._is_page(rest)

    def _is_file(self, parts: list[str]) -> bool:
        """A branch's name may hold slashes, so every split into ref and path is tried."""
        splits = (("/".join(parts[:at]), "/".join(parts[at:])) for at in range(1, min(len(parts), 4) + 1))
        return any(
            self._is_page([ref])
            and (not path or path in self._names or ("." in path and self._mentions(path)))
            for ref, path in splits
        )

    def _is_page(self, parts: list[str]) -> bool:
        def known(part: str) -> bool:
            if _ROUTE.fullmatch(part) or part in self._names:
                return True
            return bool(_SHA.fullmatch(part)) and any(name.startswith(part) for name in self._names)

        return all(known(side) for part in parts for side in part.split("..."))

    def _knows(self, repository: str) -> bool:
        called = (
            f"{result.arguments.get('owner')}/{result.arguments.get('repo')}" for result in self._results
        )
        return repository.lower() in map(str.lower, called) or self._mentions(repository)

    def _mentions(self, text: str) -> bool:
        """As a whole, so that #1 is not found in #12."""
        wanted = re.compile(re.escape(text) + "(?![A-Za-z0-9])")
        return any(text in source and wanted.search(source) for source in self._texts)

    def _plain(self, url: str) -> str:
        """A fragment on GitHub only scrolls; anywhere else a script could read it."""
        on_github = url.startswith(self._web_url + "/")
        return unquote(url.partition("#")[0] if on_github else url).rstrip("/.,;:!?*")

    @cached_property
    def _said(self) -> list[str]:
        """Only an answer's live links were checked: its code and its words may hold anything."""
        return [*self._asked, *(link for answer in self._answered for link in sorted(links_in(answer)))]

    @cached_property
    def _reported(self) -> list[str]:
        """The pages that readers wrote, whose links the server made."""
        reports = (result.report for result in self._results if result.report)
        return [page for report in reports for page in report.pages]

    @cached_property
    def _texts(self) -> list[str]:
        # A selection is left out: the model can make it hold any text that it likes.
        pages = (page for result in self._results if not result.selection for page in result.pages)
        return [*self._said, *(page.text.replace("\\u0026", "&") for page in pages)]

    @cached_property
    def _urls(self) -> set[str]:
        return set(map(self._plain, {url for text in self._texts for url in _URL.findall(text)}))

    @cached_property
    def _names(self) -> set[str]:
        """The ids, refs, tags and paths that results hold, or that a call which succeeded was given."""
        held = {"".join(found) for text in self._texts for found in _NAMING_FIELD.findall(text)}
        keys = (*_NAMING_FIELDS.split("|"), "resource_id")
        given = {
            str(result.arguments[key]) for result in self._results for key in keys if key in result.arguments
        }
        notes = {sha for result in self._results for page in result.pages for sha in _SHA.findall(page.uri)}
        return {name.removeprefix("refs/heads/").strip("/") for name in held | given} | notes

    @cached_property
    def _pages(self) -> dict[str, dict[str, str]]:
        """The address of each number and short SHA, by repository."""
        pages: dict[str, dict[str, str]] = defaultdict(dict)
        for url in self._item_urls():
            path = url.partition("#")[0].rstrip(".,;:!?*").removeprefix(self._web_url)
            if found := _PAGE.fullmatch(path):
                address = self._web_url + path.removesuffix(found[4] or "")
                pages[found[2] or found[3][:7]].setdefault(found[1].lower(), address)
        return pages

    def _item_urls(self) -> Iterator[str]:
        for result in self._results:
            rows: list[Any] = result.rows if result.rows is not None else [result.data]
            if result.selection and not result.selection.whole_rows:
                rows = []  # its source is among the results too
            yield from filter(
                None, (item_url(result, row, self._web_url) for row in (*rows, result.arguments))
            )
        for text in self._said:
            yield from _URL.findall(text)


def sources_of(context: Context) -> Sources:
    exchanges, repository = context.thread.exchanges, context.evidence.repository
    said = [context.question.request, *(exchange.request for exchange in exchanges)]
    said += [exchange.repository for exchange in exchanges if exchange.repository]
    said += [repository.full_name] if repository else []
    answered = [exchange.answer for exchange in exchanges[-_ANSWERS_READ:]]
    return Sources(context.evidence.results, said, context.settings.web_url, answered)
