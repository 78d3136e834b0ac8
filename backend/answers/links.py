"""Links in the model's text. One that traces to nothing was invented, or planted to carry data away."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from urllib.parse import quote, unquote

from backend.answers.markdown import live_addresses, rewrite_prose
from backend.results.embed import escape
from backend.results.links import item_url
from backend.results.result import Result

GAP = "\ufffc"
"""Stands for a reference while the text round it is checked."""

_URL_CHAR = rf"[^\s<>()\[\]\"'`|{GAP}\u1100-\u11ff\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]"
_MARKS = re.compile(
    r"(?P<image>!?)\[(?P<label>[^\[\]\n]{0,500})\]"
    r"\(\s{0,3}<?(?P<target>[^\s<>()]{0,2000})>?(?: \"[^\"\n]{0,200}\")?\)"
    rf"|(?P<url>(?:(?i:https?|ftp)://|(?<![a-z0-9.])www\.){_URL_CHAR}*(?<![.,;:!?*_]))"
    r"|(?<![A-Za-z0-9_&/\\.!-])(?P<repository>[A-Za-z0-9_-]{1,39}/[A-Za-z0-9_.-]{1,100})?#(?P<number>\d{1,9})(?![A-Za-z0-9])"
    r"|(?<![A-Za-z0-9_/.!-])(?P<sha>[0-9a-f]{7,40})(?![A-Za-z0-9_/-])"
    # Whatever else could make an image, a link or an element; escaping it changes nothing visible.
    r"|(?P<escaped>\\[\\<])|(?P<markup>!(?=\[)|(?<=\])[(:]|<(?=(?i:img|a|picture|source|video|audio|iframe|svg|image"
    r"|object|embed|link|style|script|input|form|meta|base)\b|[A-Za-z][\w-]{0,30}\s[^>\n]{0,200}=))"
)
_THEN_A_GAP = re.compile(rf"\S{{0,200}}{GAP}")
_PAGE = re.compile(r"/([^/]+/[^/]+)/(?:(?:pull|issues|discussions)/(\d+)|commit/([0-9a-f]{7,40}))(/.*)?")
_ROUTE = re.compile(
    "pulls?|issues|discussions|commits?|compare|blob|tree|raw|blame|actions|runs|jobs?|workflows|releases"
    "|tags?|latest|security|dependabot|code-scanning|secret-scanning|advisories|labels|branches|files|checks"
    "|attempts|notifications|main|master|HEAD"
)


class Sources:
    """What was fetched, and what the caller and earlier answers said."""

    def __init__(self, results: Sequence[Result], said: Sequence[str], web_url: str) -> None:
        self._results = [leaf for result in results for leaf in _leaves(result)]
        self._said = said
        self._web_url = web_url
        self._added: set[str] = set()

    def check(self, text: str) -> str:
        """Removes untraceable links and all images, and links #12 and commits that were fetched."""
        checked = rewrite_prose(text, lambda prose: _MARKS.sub(self._rewrite, prose))
        addresses = live_addresses(checked)
        if all(address and self._traces(address) for address in addresses):
            return checked
        # Odd markup got past the patterns, so none of it is trusted.
        return "\n".join(map(escape, text.split("\n")))

    def _rewrite(self, found: re.Match[str]) -> str:
        if (label := found["label"]) is not None:
            label = _MARKS.sub(
                lambda inner: self._rewrite(inner) if inner["url"] or inner["markup"] else inner[0], label
            )
            target = found["target"]
            if GAP in target or not self._traces(target):
                return label + GAP * found[0].count(GAP, len(found["label"]) + 2)
            return f"[{label or 'image'}]({target})" + GAP * found[0].count(
                GAP, found.end("target") - found.start()
            )
        if url := found["url"]:
            # A reference that touched the address would become part of it.
            apart = " " if _THEN_A_GAP.match(found.string, found.end()) else ""
            return url + apart if self._traces(url) else "(link removed)"
        if found["markup"]:
            return "\\" + found[0] if found[0] != "!" else "! "
        url = (
            self._numbered(found["repository"], found["number"])
            if found["number"]
            else self._commit(found["sha"])
        )
        if url is None:
            return found[0]
        self._added.add(url)
        return f"[{found[0]}]({url})"

    def _numbered(self, repository: str | None, number: str) -> str | None:
        pages = self._pages.get(number, {})
        if repository:
            return pages.get(repository.lower())
        return next(iter(pages.values())) if len(pages) == 1 else None

    def _commit(self, sha: str | None) -> str | None:
        pages = self._pages.get(sha[:7], {}) if sha and not sha.isdigit() else {}
        url = next(iter(pages.values()), None)
        return url.rpartition("/")[0] + f"/{sha}" if url and f"/commit/{sha}" in url else None

    def _traces(self, url: str) -> bool:
        if url in self._added:
            return True
        if not url.lower().startswith(("http://", "https://", "www.")):
            return False
        on_github = url.startswith(self._web_url + "/")
        address = url.partition("#")[0] if on_github else url
        if self._mentions(address) or self._mentions(quote(address, safe="%/:?=&#@+,;~")):
            return True
        if not on_github or "?" in address:
            return False
        path = unquote(address.removeprefix(self._web_url)).rstrip("/")
        if (page := _PAGE.fullmatch(path)) and page[2]:
            known = page[1].lower() in self._pages.get(page[2], {}) or self._mentions(f"{page[1]}#{page[2]}")
            return known and all(map(_ROUTE.fullmatch, (page[4] or "").split("/")[1:]))
        owner, name, *rest = [*path.split("/")[1:], ""] if path.count("/") > 1 else ["", ""]
        in_repository = f"{owner}/{name}".lower() in self._repositories or self._mentions(f"{owner}/{name}")
        words = (word for word in rest if word and not _ROUTE.fullmatch(word))
        return (
            bool(owner)
            and in_repository
            and all(self._mentions(word, whole="commit" not in rest) for word in words)
        )

    def _mentions(self, text: str, *, whole: bool = True) -> bool:
        """Whole, so that /pull/1 is not found in /pull/12."""
        wanted = re.compile(re.escape(text) + ("(?![A-Za-z0-9])" if whole else ""))
        return any(wanted.search(source) for source in self._texts)

    @cached_property
    def _texts(self) -> list[str]:
        # A selection is left out: the model can make it hold any text that it likes.
        pages = (page for result in self._results if not result.selection for page in result.pages)
        paths = (
            str(result.arguments.get(name, ""))
            for result in self._results
            for name in ("path", "ref", "run_id", "job_id")
        )
        return [
            *self._said,
            *paths,
            *(text.replace("\\u0026", "&") for page in pages for text in (page.text, page.uri)),
        ]

    @cached_property
    def _repositories(self) -> set[str]:
        return {f"{r.arguments.get('owner')}/{r.arguments.get('repo')}".lower() for r in self._results}

    @cached_property
    def _pages(self) -> dict[str, dict[str, str]]:
        """The address of each number and short SHA, by repository."""
        pages: dict[str, dict[str, str]] = defaultdict(dict)
        for url in self._addresses():
            path = url.partition("#")[0].removeprefix(self._web_url)
            if found := _PAGE.fullmatch(path):
                address = self._web_url + path.removesuffix(found[4] or "")
                pages[found[2] or found[3][:7]].setdefault(found[1].lower(), address)
        return pages

    def _addresses(self) -> Iterator[str]:
        for result in self._results:
            rows: list[Any] = result.rows if result.rows is not None else [result.data]
            if result.selection and not result.selection.whole_rows:
                rows = []  # its source is among the results too
            urls = (item_url(result, row, self._web_url) for row in (*rows, result.arguments))
            yield from filter(None, urls)
        own_host = re.compile(re.escape(self._web_url) + f"/{_URL_CHAR}+")
        for text in self._said:
            yield from own_host.findall(text)


def _leaves(result: Result) -> list[Result]:
    return [part.result for part in result.parts if part.result] or [result]
