"""Reads a git diff as one change per file, and tells source from what a reviewer reads last."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

FILE_HEADER = "diff --git "
_HEADER_CHARS = 4096
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TWO_PATHS = re.compile(rf"({_QUOTED}|.+?) ({_QUOTED}|b/.*)")
_MOVE = re.compile(r"\n(rename|copy) from (.*)\n\1 to (.*)")
_HUNK = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@")
_HUNK_SIZES = re.compile("\n" + _HUNK.pattern)
_NEXT_COMMIT = re.compile(r"\n(?:-- \n\d\S*+[^\n]*+\s*+(?=\Z|From )|\n?(?=(?:From|commit) [0-9a-f]{40}\b))")
_MODES = {"100644": "", "100755": "executable", "120000": "symbolic link", "160000": "submodule"}
_OTHER_HEADER_CHARS = 120


class FileKind(IntEnum):
    """In the order in which files get space."""

    SOURCE = 0
    SUPPORT = 1  # tests, prose, translations
    GENERATED = 2  # lock files, build output, vendored code, recorded data


_GENERATED_FOLDERS = {
    *("vendor", "vendored", "node_modules", "third_party", "third-party", ".yarn", "pods"),
    *("dist", "gen", "generated", "__generated__"),
    *("snapshots", "__snapshots__", "testdata", "fixtures", "__fixtures__", "cassettes"),
}
_GENERATED_ENDINGS = (
    *(".lock", ".lockb", ".lockfile", "-lock.json", ".lock.json", "-lock.yaml", ".lock.hcl"),
    *("shrinkwrap.json", "go.sum", "go.work.sum", "package.resolved", "pylock.toml"),
    *(".min.js", ".min.css", ".bundle.js", ".map", ".pnp.cjs", ".pbxproj", ".svg"),
    *(".pb.go", ".pb.cc", ".pb.h", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", "_pb.js", "_pb.ts"),
    *(".g.dart", ".freezed.dart", ".g.cs", ".designer.cs"),
    *(".snap", ".ambr", ".golden", ".csv", ".tsv", ".jsonl", ".log"),
)
_GENERATED_NAME = re.compile(r"[._-]gen(?:erated)?\.|^(?:zz_)?generated[._]")
_GENERATED_BANNER = re.compile(
    r"\n[ +]\W{1,8}(?:Code generated |@generated|(?:This file (?:is|was) )?[Aa]uto-?generated)"
)
_SUPPORT_FOLDERS = {
    *("test", "tests", "__tests__", "__mocks__", "spec", "e2e"),
    *("doc", "docs", "examples", "locales", "i18n", ".changeset"),
}
_SUPPORT_ENDINGS = (".md", ".mdx", ".rst", ".adoc", ".po", ".pot", ".xlf")
_TEST_NAME = re.compile(r"^test_|^conftest\.|[._-](?:tests?|spec)\.|[a-z](?:Tests?|Spec)\.")


@dataclass(slots=True)
class FileChange:
    path: str
    hunks: str
    additions: int
    deletions: int
    remark: str = ""
    old_path: str = ""
    folded: int = 0
    """How many changed lines the notes in `hunks` stand for."""
    next_commit: str = ""
    """In a series of patches, the next one's author and message."""

    def kind(self) -> FileKind:
        *folders, name = self.path.lower().split("/")
        if (
            name.endswith(_GENERATED_ENDINGS)
            or not _GENERATED_FOLDERS.isdisjoint(folders)
            or ("gen" in name and _GENERATED_NAME.search(name))
            or ("enerated" in self.hunks[:400] and _GENERATED_BANNER.search(self.hunks, 0, 400))
        ):
            return FileKind.GENERATED
        if (
            name.endswith(_SUPPORT_ENDINGS)
            or not _SUPPORT_FOLDERS.isdisjoint(folders)
            or (("test" in name or "spec" in name) and _TEST_NAME.search(self.path.rpartition("/")[2]))
        ):
            return FileKind.SUPPORT
        return FileKind.SOURCE


def sections(diff: str) -> Iterator[str]:
    """Each file's part of the diff, exactly as it is."""
    boundary = "\n" + FILE_HEADER
    start = 0 if diff.startswith(FILE_HEADER) else diff.find(boundary) + 1 or len(diff)
    while start < len(diff):
        end = diff.find(boundary, start) + 1 or len(diff)
        yield diff[start:end]
        start = end


def read_change(section: str) -> FileChange:
    ending = _NEXT_COMMIT.search(section, max(len(section) - _HEADER_CHARS * 4, 0))
    section, next_commit = (
        (section[: ending.start() + 1], section[ending.end() :]) if ending else (section, "")
    )
    body = section.find("\n@@ ") + 1 or len(section)
    header, hunks = section[: min(body, _HEADER_CHARS)].replace("\r\n", "\n"), section[body:]
    change = FileChange("", hunks, hunks.count("\n+"), hunks.count("\n-"), next_commit=next_commit)
    title, *lines = header.split("\n")
    remarks = []
    if " from " in header and (move := _MOVE.search(header)):
        change.old_path, change.path = _unquoted(move[2]), _unquoted(move[3])
        remarks.append(f"{'renamed' if move[1] == 'rename' else 'copied'} from {change.old_path}")
    else:
        change.path = _path(title[len(FILE_HEADER) :])
    change.remark = ", ".join(dict.fromkeys(filter(None, (*remarks, *_header_remarks(lines, change)))))
    return change


def _header_remarks(lines: list[str], change: FileChange) -> Iterator[str]:
    """Whatever the header says that the path and the changed lines do not."""
    for line in lines:
        match line.split(" "):
            case ["new" | "deleted" as event, "file", "mode", mode]:
                yield from (event, _MODES.get(mode, f"mode {mode}"))
            case ["old", "mode", mode]:
                yield "" if mode in ("100644", "100755") else f"was mode {mode}"
            case ["new", "mode", mode]:
                yield f"mode {mode}"
            case ["index", _, *mode]:
                yield _MODES[mode[0]] if mode in (["120000"], ["160000"]) else ""
            case ["similarity" | "dissimilarity" as measure, "index", share]:
                yield f"{share} {'similar' if measure == 'similarity' else 'rewritten'}"
            case ["Binary", "files", *_] | ["GIT", "binary", "patch"]:
                yield "binary"
                return
            case ["---" | "+++" as side, *_]:
                named = _unquoted(line[4:].partition("\t")[0])
                if named == "/dev/null":
                    yield "new" if side == "---" else "deleted"
                elif not named.endswith(change.old_path or change.path if side == "---" else change.path):
                    yield line[:_OTHER_HEADER_CHARS]
            case ["rename" | "copy", "from" | "to", *_] if change.old_path:
                pass
            case _:
                yield line[:_OTHER_HEADER_CHARS]


def miscount(hunks: str) -> str:
    """A remark, if the hunks' headers and their lines disagree."""
    sizes = _HUNK_SIZES.findall("\n" + hunks)
    old, new = (sum(int(size[side] or 1) for size in sizes) for side in (0, 1))
    context = hunks.count("\n ")
    blank = hunks.count("\n") - 1 - sum(hunks.count("\n" + mark) for mark in " +-@\\") + (hunks[-1:] != "\n")
    had, has = context + hunks.count("\n-"), context + hunks.count("\n+")
    # A blank line is context whose space was trimmed, or only the end of the text.
    if old - had == new - has and 0 <= old - had <= blank:
        return ""
    return f"its hunk headers count {old} old and {new} new lines, but it has {had} and {has}"


def ends_early(hunks: str) -> bool:
    """Whether the last hunk has fewer lines than its header promises."""
    start = hunks.rfind("\n@@ ") + 1
    header = _HUNK.match(hunks, start)
    if header is None:
        return bool(hunks)
    context = hunks.count("\n ", start) + hunks.count("\n\n", start)
    old, new = int(header[1] or 1), int(header[2] or 1)
    return context + hunks.count("\n-", start) < old or context + hunks.count("\n+", start) < new


def _path(both: str) -> str:
    # Unless the file moved, both halves name it, which settles paths that contain " b/".
    middle = len(both) // 2
    if both.startswith("a/") and both[2:middle] == both[middle + 3 :]:
        return both[2:middle]
    paths = _TWO_PATHS.match(both)
    return _unquoted(paths[2] if paths else both).removeprefix("b/")


def _unquoted(path: str) -> str:
    """Undo git's C-style quoting, in which other scripts are octal UTF-8."""
    if not path.startswith('"'):
        return path
    try:
        return codecs.escape_decode(path[1:-1].encode())[0].decode(errors="replace")
    except ValueError:
        return path
