"""A request as the models read it: names and numbers masked, long text cut into clauses."""

import re
import unicodedata

MAX_CHARS = 12_000
MAX_CLAUSE_CHARS = 300

_NOISE = re.compile(
    r"""
      (?P<url>https?://[!-~]+)
    | (?<![a-z0-9_./-])(?:
        (?P<advisory>ghsa(?:-[a-z0-9]{4}){3})
      | (?P<path>[a-z0-9_.-]+(?:/[a-z0-9_.-]+)+)
      | (?P<sha>(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{6,40}(?![a-z0-9]))
    )""",
    re.VERBOSE,
)
# A quoted title or comment is content, and may be about anything.
_QUOTED = re.compile(r"""(?<=[ :(])["“'‘](?=[^\s"”'’]{1,40} )[^"”'’\n]{10,300}["”'’](?![a-z])""")
_NUMBER = re.compile(r"[0-9]+")
_FILE = re.compile(r"\.[a-z]{1,5}$")
_BRANCH_PREFIXES = frozenset(["feat", "feature", "fix", "bugfix", "hotfix", "release", "chore", "refactor"])

_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_SENTENCE_END = re.compile(r"\n|[.!?;:](?=\s)|[。!?;]")
_NEXT_STEP = re.compile(
    r",\s|[、，]|\s(?:and|then|y|luego|und|dann|그리고)\s|(?<=[가-힣]고)\s|(?<=[가-힣]서)\s|然后|并且?|(?<=して)"
)


def mask(text: str) -> str:
    """Keep the kind of each name and number, since only that says which tool is wanted."""
    text = unicodedata.normalize("NFKC", text[:MAX_CHARS]).encode(errors="replace").decode().lower()
    text = _NUMBER.sub(_mask_number, _NOISE.sub(_mask_name, _QUOTED.sub('"x"', text)))
    return " ".join(text.replace("_", " ").split())


def _mask_number(number: re.Match[str]) -> str:
    # Runs, jobs and notifications have long ids; issues and pull requests have short ones.
    return "11111" if len(number[0]) > 4 else "1"


def _mask_name(match: re.Match[str]) -> str:
    text = match[0].rstrip(".")
    if match.lastgroup == "url":
        return f" {_url_kind(text)} "
    if match.lastgroup == "advisory":
        return "ghsa-id"
    if match.lastgroup == "sha":
        return "sha-id"
    first, *_, last = text.split("/")
    if first in _BRANCH_PREFIXES:
        return "branch/x"
    if _FILE.search(last) and not last.endswith(".js"):
        return f"dir/{last}"
    return text if first in ("pull", "issues", "projects") else "o/r"


def _url_kind(url: str) -> str:
    host, *path = re.split(r"[/#?]", url)[2:]
    if host.startswith("gist."):
        return "gist sha-id" if len(path) > 1 else "gists"
    if path[:1] == ["advisories"]:
        return "ghsa-id"
    return " ".join(["o/r", *path[2:4]] if path[2:3] in (["blob"], ["tree"]) else ["o/r", *path[2:7]])


def sentences(text: str) -> list[str]:
    """Code blocks are content to be written or explained, and say nothing about tools."""
    prose = _CODE_BLOCK.sub("\n", text[:MAX_CHARS])
    found = (part.strip() for part in _SENTENCE_END.split(prose))
    return [
        part[start : start + MAX_CLAUSE_CHARS]
        for part in found
        for start in range(0, len(part), MAX_CLAUSE_CHARS)
    ]


def clauses(text: str) -> list[str]:
    """The masked sentences and steps of a request, each once, without the request as a whole."""
    whole = sentences(text)
    steps = (step for sentence in whole for step in _NEXT_STEP.split(sentence))
    masked = dict.fromkeys(mask(part) for part in (*whole, *steps))
    return [part for part in masked if len(part.encode()) >= 8]
