"""The texts inside a result: a file, a diff, the patches of a file list, or job logs."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

import orjson

from ask_github.results.cells import one_line
from ask_github.results.errors import QueryError
from ask_github.results.result import Result
from ask_github.results.text.diffs import diff_of_file, is_diff
from ask_github.results.text.invisible import remove_invisible

ALL_FILES = "*"
_TAIL = re.compile(r"-([1-9][0-9]{0,8})")
_RANGE = re.compile(r"L?([0-9]{1,9})(?:(-|–|:|\.\.)L?([0-9]{1,9})?)?")
_LOG_LINE = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ", re.MULTILINE)
_DIFF_HEADER = re.compile(r"^diff --git .* b/(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Document:
    kind: Literal["file", "diff", "log", "binary"]
    text: str
    name: str = ""
    about: str = ""
    """What GitHub said beside the text."""
    missing_lines: int = 0
    """Lines before the first that GitHub did not send."""


def documents(result: Result) -> list[Document]:
    """Empty unless the result is text, or JSON that only carries text."""
    data = result.data
    if result.parts or result.selection or not result.pages:
        return []
    if isinstance(data, dict):
        jobs = data["logs"] if isinstance(data.get("logs"), list) else [data]
        if any(isinstance(job, dict) and isinstance(job.get("logs_content"), str) for job in jobs):
            return [_job_log(job) for job in jobs if isinstance(job, dict)]
    return [_plain(result)] if data is None else []


def patches(result: Result) -> list[dict[str, Any]]:
    """The changed files of a pull request, a commit or a comparison."""
    value = result.value
    files = value.get("files") if isinstance(value, dict) else value
    if not isinstance(files, list):
        return []
    return [file for file in files if isinstance(file, dict) and isinstance(file.get("filename"), str)]


def branch_texts(result: Result) -> list[Document]:
    """The files, diffs or logs that a fan-out fetched."""
    return [document for _, branch in result.branches for document in documents(branch)]


def pick(result: Result, file: str | None) -> Document:
    """The one text that `file` names, whose lines a range counts."""
    if result.parts and file:
        return _of_branch(result, file)
    if texts := branch_texts(result):
        if len(texts) > 1:
            raise QueryError(f"This holds {len(texts)} texts. Set file to the path or id of one.")
        return texts[0]
    found = documents(result)
    if len(found) == 1 and found[0].kind == "diff" and file and file != ALL_FILES:
        if (text := diff_of_file(found[0].text, file)) is None:
            raise _no_such_file(file, _DIFF_HEADER.findall(found[0].text))
        return Document("diff", text, file)
    if len(found) == 1:
        return found[0]
    if found:
        return _of_job(found, file)
    if file:
        return _of_patches(patches(result), file)
    return Document("file", _as_lines(result))


def line_range(lines: str, text: str) -> tuple[int, int]:
    """The first and last line meant by `120-180`, `120-`, `120` or `-20`, the last 20."""
    if tail := _TAIL.fullmatch(lines.replace(" ", "")):
        lines = f"{max(count_lines(text) - int(tail[1]), 0) + 1}-"
    match = _RANGE.fullmatch(lines.replace(" ", ""))
    if not match:
        raise QueryError(f'lines must look like "120-180", not "{one_line(lines, 40)}".')
    count = count_lines(text)
    first = int(match[1])
    last = int(match[3]) if match[3] else count if match[2] else first
    first = max(first, 1)
    if first > count:
        raise QueryError(f"There is no line {first}: the text has {count}.")
    if last < first:
        raise QueryError(f"The range {first}-{last} ends before it starts.")
    return first, min(last, count)


def count_lines(text: str) -> int:
    return text.count("\n") + (bool(text) and not text.endswith("\n"))


def _plain(result: Result) -> Document:
    page, text = result.pages[0], result.text
    name = str(result.arguments.get("path") or page.uri.partition("file:")[2])
    if page.binary_type:
        return Document("binary", "", name, f"{page.binary_type}, {page.binary_size} bytes. {page.note}")
    if page.uri:
        return Document("file", text, name, page.note)
    if "log" in result.tool.replace("logs", "log").split("_") or len(_LOG_LINE.findall(text[:4000])) > 3:
        return Document("log", text)
    return Document("diff" if is_diff(text) else "file", text, name, page.note)


def _job_log(job: dict[str, Any]) -> Document:
    name = " ".join(str(job[key]) for key in ("job_id", "job_name") if job.get(key))
    text, length = job.get("logs_content"), job.get("original_length")
    if not isinstance(text, str):
        return Document("log", "", name, f"no log: {job.get('error') or job.get('message')}")
    missing = length - text.count("\n") - 1 if isinstance(length, int) else 0
    return Document("log", text, name, missing_lines=max(missing, 0))


def _of_job(jobs: list[Document], file: str | None) -> Document:
    wanted = (file or "").casefold()
    exact = [job for job in jobs if wanted in (job.name.casefold(), *job.name.casefold().split(" ", 1))]
    fitting = exact or [job for job in jobs if wanted in job.name.casefold()]
    if len(fitting) != 1:
        numbers = ", ".join(number for job in jobs[:30] if (number := job.name.split(" ")[0]).isdigit())
        raise QueryError(f"This holds the logs of {len(jobs)} jobs. Set file to one job's id: {numbers}.")
    return fitting[0]


def _of_patches(files: list[dict[str, Any]], file: str) -> Document:
    if not files:
        raise QueryError("This result holds no diff, so file does not apply. Use select, search or lines.")
    if file == ALL_FILES:
        return Document("diff", diff_from_patches(files))
    fitting = [row for row in files if file in (row["filename"], row.get("previous_filename"))]
    fitting = fitting or [row for row in files if row["filename"].endswith("/" + file)]
    if len(fitting) != 1:
        raise _no_such_file(file, [row["filename"] for row in fitting or files])
    if not isinstance(patch := fitting[0].get("patch"), str):
        raise QueryError("GitHub sent no patch for that file: it is binary, too large or only renamed.")
    return Document("diff", patch, fitting[0]["filename"])


def diff_from_patches(files: list[dict[str, Any]]) -> str:
    return "".join(map(_file_diff, files))


def _file_diff(row: dict[str, Any]) -> str:
    old, new = row.get("previous_filename") or row["filename"], row["filename"]
    header = f"diff --git a/{old} b/{new}\n"
    return f"{header}--- a/{old}\n+++ b/{new}\n{row['patch']}\n" if row.get("patch") else header


def _of_branch(result: Result, file: str) -> Document:
    """In a fan-out, `file` is a branch's argument, such as its path, or a file that one branch changed."""
    named = [branch for part, branch in result.branches if file in map(str, part.arguments.values())]
    if len(named) == 1:
        return pick(named[0], ALL_FILES if patches(named[0]) else None)
    if logs := [document for document in branch_texts(result) if document.kind == "log"]:
        return _of_job(logs, file)
    changed = [row for _, branch in result.branches for row in patches(branch) if row["filename"] == file]
    if len(changed) != 1:
        raise QueryError("Set file to the argument of one call, such as its path or number, or use select.")
    return _of_patches(changed, file)


def _no_such_file(file: str, paths: list[str]) -> QueryError:
    near = get_close_matches(file[:200], [path[:200] for path in paths[:500]], n=3, cutoff=0)
    names = remove_invisible(", ".join(f'"{one_line(path, 200)}"' for path in near))
    return QueryError(f'No one changed file is called "{one_line(file, 200)}". Nearest: {names}.')


def _as_lines(result: Result) -> str:
    if isinstance(result.value, str):
        return result.value
    try:
        return orjson.dumps(result.value, option=orjson.OPT_INDENT_2).decode()
    except orjson.JSONEncodeError:  # nested too deeply
        return result.text
