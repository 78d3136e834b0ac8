"""The reader for a file or a folder, at a ref or at a pull request's head."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from ask_github.core.allowance import compute
from ask_github.core.language import Sentence
from ask_github.github.caps import ROW_LIMITS
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.replies import REDACTED
from ask_github.github.similar_paths import similar_paths
from ask_github.readers.branches import default_instead_of, lacks_branch
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InRepository
from ask_github.readers.source import Source, both
from ask_github.readers.wording import Wording
from ask_github.results.documents import count_lines, line_range
from ask_github.results.errors import QueryError
from ask_github.results.pieces import BUDGET_CHARS
from ask_github.results.result import Result
from ask_github.results.text.files import excerpt

_SHA = re.compile(r"[0-9a-f]{40}|(?=.*\d)(?=.*[a-f])[0-9a-f]{7,39}")
_SHOWN_ENTRIES = 100
# GitHub looks for these files in these folders too, in this order.
_COMMUNITY_FILES = {"CODEOWNERS", "README", "CONTRIBUTING", "SECURITY", "SUPPORT", "CODE_OF_CONDUCT"}
_COMMUNITY_FOLDERS = (".github", "docs")


class FileArguments(InRepository):
    path: str = "/"
    """A folder's ends with /"""
    ref: str | None = None
    pull: int | None = None
    lines: str | None = None


@dataclass(frozen=True)
class FolderEntry:
    name: str
    path: str
    type: str
    size: int | None
    html_url: str | None


@dataclass(frozen=True)
class _Location:
    asked: FileArguments
    ref: str | None

    def said(self, w: Wording, page: str, *others: str | None) -> str:
        asked, path = self.asked, self.asked.path.strip("/")
        name = w.link(f"{asked.place}/{path}", w.url(asked.place, page, self.ref or "HEAD", path))
        version = w.t(f"at {w.text(self.ref)}", f"{w.text(self.ref)} 기준") if self.ref else None
        if asked.pull:
            head = w.text(f"PR {asked.pull}, {(self.ref or '')[:7]}")
            version = w.t(f"at the head of {head}", f"{head} 기준")
        facts = [version or w.t("default branch", "기본 브랜치"), *others]
        return f"{name} ({', '.join(filter(None, facts))})"


async def read_file(source: Source, asked: FileArguments) -> Reading:
    ref = await _head_of(source, asked) if asked.pull else asked.ref
    arguments = asked.place.arguments(path=asked.path)
    if ref:
        names = ("sha", "ref", "branch") if _SHA.fullmatch(ref) else ("ref", "branch")
        arguments[next((name for name in names if source.has("get_file_contents", name)), "ref")] = ref
    found, is_missing = await both(
        source.read("get_file_contents", arguments), _lacks_main(source, asked, ref)
    )
    # For a folder the server does not say that it has put the default branch in place of main.
    is_missing |= any("default branch" in remark for remark in found.remarks)
    location, gaps = (
        _Location(asked, None if is_missing else ref),
        [default_instead_of("main")] if is_missing else [],
    )
    if found.pages[0].uri:
        return await _text(found, location, gaps)
    if isinstance(found.data, list):
        return _folder(found, location, gaps)
    if similar := similar_paths(found.pages[0]):
        return await read_file(source, asked.model_copy(update={"path": _meant(asked, similar)}))
    # Such as a submodule, or the link to a large file.
    raise ToolError(
        ErrorKind.NOT_FOUND, f"GitHub sent no content for {asked.path}. It said: {found.text[:600]}"
    )


def _meant(asked: FileArguments, similar: list[str]) -> str:
    """Any other file of the same name may be a dependency's or a fixture's, so it is only named."""
    path = asked.path.strip("/")
    if path in (each.rstrip("/") for each in similar):
        raise ToolError(ErrorKind.OUTAGE, f"GitHub did not return {path}. A retry may help.")
    if path.partition(".")[0].upper() in _COMMUNITY_FILES:
        for folder in _COMMUNITY_FOLDERS:
            if f"{folder}/{path}" in similar:
                return f"{folder}/{path}"
    raise ToolError(ErrorKind.NOT_FOUND, f"{asked.place} has no {path}. Similar paths: {', '.join(similar)}.")


async def _head_of(source: Source, asked: FileArguments) -> str:
    """A fork's branch is not in the repository, but its commits are."""
    arguments = asked.place.arguments(pullNumber=asked.pull)
    if source.has("pull_request_read"):
        pull = await source.read("pull_request_read", arguments | {"method": "get"})
    else:
        pull = await source.read("get_pull_request", arguments)
    return str(pull.data["head"]["sha"])


async def _lacks_main(source: Source, asked: FileArguments, ref: str | None) -> bool:
    may_be_folder = ref == "main" and not PurePosixPath(asked.path).suffix and source.has("list_commits")
    return may_be_folder and await lacks_branch(source, asked.place, "main")


async def _text(found: Result, location: _Location, gaps: list[Sentence]) -> Reading:
    page, asked = found.pages[0], location.asked
    try:
        first, last = line_range(asked.lines, page.text) if asked.lines else (1, count_lines(page.text))
    except QueryError as error:
        raise ToolError(ErrorKind.BAD_ARGUMENTS, str(error)) from None
    shortened = await compute(excerpt, page.text, BUDGET_CHARS, first, last) if page.text else ""
    if REDACTED in found.caveats:
        gaps.append(REDACTED)

    def render(w: Wording) -> str:
        heading = location.said(w, "blob", asked.lines and w.t(f"lines {first}–{last}", f"{first}–{last}행"))
        if page.binary_type:
            kind = f"{w.text(page.binary_type)}, {w.count(page.binary_size, 'byte', '바이트')}"
            return f"{heading}\n{w.t('The file cannot be shown', '표시할 수 없는 파일입니다')} ({kind})."
        if not page.text:
            return f"{heading}\n{w.t('The file is empty.', '빈 파일입니다.')}"
        if w.for_model:
            return f"{heading} {page.note.removeprefix('successfully downloaded ')}\n{shortened}"
        suffix = PurePosixPath(asked.path).suffix[1:]
        text = "\n".join(page.text.split("\n")[first - 1 : last]) + "\n"
        return f"{heading}\n{w.fence(text, suffix if suffix.isalnum() else '')}"

    return Reading(None, render, gaps, page=page)


def _folder(found: Result, location: _Location, gaps: list[Sentence]) -> Reading:
    entries = [
        FolderEntry(row["name"], row["path"], row["type"], row.get("size"), row.get("html_url"))
        for row in found.rows or ()
    ]
    most = ROW_LIMITS["get_file_contents"]
    total = len(entries) if len(entries) < most else None
    if total is None:
        gaps.append(
            Sentence(
                f"GitHub lists only the first {most:,} entries of a folder.",
                f"GitHub는 폴더의 처음 {most:,}개만 보여 줍니다.",
            )
        )

    def render(w: Wording) -> list[str]:
        lines = [w.text(entry.name + "/" * (entry.type == "dir")) for entry in entries]
        heading = w.heading(w.t("Files", "파일"), location.said(w, "tree"))
        return w.listing(heading, lines, total=total, limit=_SHOWN_ENTRIES)

    return Reading(entries, render, gaps, total=total, has_more=total is None)


FILE = Reader(
    "file",
    "A file or folder at a ref, or at a pull's head.",
    FileArguments,
    read_file,
    needs=("get_file_contents",),
)
