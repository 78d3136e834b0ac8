"""Finds repositories in the words of a request, and passes over paths, branches and "CI/CD"."""

import re
from collections.abc import Collection, Iterable

from ask_github.github.names import NAME, OWNER, Repository, link_pattern

# Classes are spelled out, since \w and \b would take in a Korean particle.
_START = r"(?<![A-Za-z0-9_./@\\-])"
_PAIR = rf"(?P<owner>{OWNER})/(?P<repo>{NAME})"
_CERTAIN = re.compile(rf"{_START}(?:repo:{_PAIR}|(?P<owner2>{OWNER})/(?P<repo2>{NAME})#\d)")
_POSSIBLE = re.compile(rf"{_START}{_PAIR}(?![A-Za-z0-9_./-])")
_WORD = re.compile(rf"{_START}[A-Za-z0-9_.-]++(?![/\\@])")

_SITE_PAGES = frozenset(
    {"orgs", "users", "settings", "advisories", "marketplace", "apps", "topics", "user-attachments"}
)
# Folders, branch prefixes, label prefixes and the first halves of set phrases. Each spares a look-up.
_NOT_AN_OWNER = re.compile(
    r"\d+|src|lib|apps?|pkg|cmd|bin|tests?|spec|docs?|scripts|config|packages|internal|examples|public|build"
    r"|dist|assets|components|utils|backend|frontend|server|client|api|web|refs|origin|upstream|heads"
    r"|feat(?:ure)?|(?:bug|hot)?fix|releases?|chore|refactor|renovate|dev|main|master|kind|area|priority"
    r"|type|status|ci|and|or|[a-z]|yes|on|open(?:ed)?|closed|read|pass|true|input|issues?|prs?|ui|tcp|http"
    r"|application|text|image",
    re.IGNORECASE,
)
_FILE = re.compile(
    r"\.(?:py|tsx?|jsx|go|rs|rb|java|kt|c|h|cpp|cs|php|sh|md|txt|json|ya?ml|toml|lock|css|html|sql|xml)$",
    re.IGNORECASE,
)
_OTHER_BEFORE = re.compile(
    r"(?:branch|file|folder|directory|path|label|tag|브랜치|파일|폴더|라벨)[ :]+[`'\"]?$", re.IGNORECASE
)
_OTHER_AFTER = re.compile(
    r"[`'\"]? ?(?:(?:branch|folder|directory|label)(?![a-z])"
    r"|(?:브랜치|폴더|디렉[터토]리|라벨)(?! ?(?:목록|리스트|들)))",
    re.IGNORECASE,
)
_CUE_BEFORE = re.compile(
    r"(?:\b(?:in|of|for|on|from|repo|repository)|저장소|레포)[ :]+[`'\"]?$", re.IGNORECASE
)
_CUE_AFTER = re.compile(r"[`'\"]?(?: ?(?:repo|저장소|레포|리포|#\d)|에서|의|에(?!러)|'s)", re.IGNORECASE)
_NEAR = 24
_MOST_LOOKUPS = 3


def repositories_in(request: str, web_url: str) -> list[Repository]:
    """Those named beyond doubt: by a link, `owner/name#12` or `repo:owner/name`."""
    links = re.finditer(link_pattern(web_url), request, re.IGNORECASE)
    pairs = [(found["owner"], found["repo"]) for found in links if found["owner"].lower() not in _SITE_PAGES]
    for found in _CERTAIN.finditer(request):
        pairs.append((found["owner"] or found["owner2"], found["repo"] or found["repo2"]))
    return _distinct(pairs)


def possible_names_in(request: str, familiar_owners: Collection[str]) -> list[Repository]:
    pairs = []
    for found in _POSSIBLE.finditer(request):
        owner, name = found["owner"], found["repo"].rstrip(".")
        unlikely = _NOT_AN_OWNER.fullmatch(owner) or _FILE.search(name) or _is_other(found)
        if owner.lower() in familiar_owners or not unlikely:
            pairs.append((owner, name))
    return _distinct(pairs)[:_MOST_LOOKUPS]


def bare_names_in(request: str, known: Collection[str], *, need_cue: bool) -> list[str]:
    """`api` and `docs` are ordinary words too, so a cue such as "in" or 에서 decides between them."""
    plain: dict[str, None] = {}
    cued: dict[str, None] = {}
    for found in _WORD.finditer(request):
        name = found[0].rstrip(".").lower()
        if name not in known:
            continue
        if not name.isalpha() or _CUE_BEFORE.search(_before(found)) or _CUE_AFTER.match(request, found.end()):
            cued[name] = None
        if not _is_other(found):
            plain[name] = None
    return [name for name in cued if name in plain] or ([] if need_cue else list(plain))


def _is_other(found: re.Match[str]) -> bool:
    return bool(_OTHER_BEFORE.search(_before(found)) or _OTHER_AFTER.match(found.string, found.end()))


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _NEAR) : found.start()]


def _distinct(pairs: Iterable[tuple[str, str]]) -> list[Repository]:
    found = (Repository(owner, name.rstrip(".").removesuffix(".git")) for owner, name in pairs)
    return list({one.full_name.lower(): one for one in found if one.name}.values())
