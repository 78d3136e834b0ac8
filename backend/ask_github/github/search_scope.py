"""Where a GitHub search looks, read so strictly that none of GitHub's search syntaxes can disagree."""

import re

from ask_github.github.names import NAME, OWNER

_QUOTED = r'"[^"]*"'
_TERM = re.compile(rf'(?:{_QUOTED}|[^\s"])+')
_SCOPE = re.compile(rf"repo:({OWNER}/{NAME})|(?:org|user|owner):({OWNER})", re.IGNORECASE | re.ASCII)
_ANY_SCOPE = re.compile(r"(?<![a-z0-9_])(?:repo|org|user|owner|enterprise)\s*:", re.IGNORECASE)
_OR = re.compile(r"(?<![A-Za-z0-9])OR(?![A-Za-z0-9])")
_GROUP = re.compile(r"\([^()]*\)")
_HIDES_BRACKETS = re.compile(r"\\|(?:^|[\s:(])/")


class UnclearScope(ValueError):
    """Its message ends a sentence that has come to "because"."""


def split_scope(query: str) -> tuple[list[str], str]:
    """The places that the query names, each as `owner/name` or `owner/*`, and the rest of it.

    The rest cannot widen a search that starts with qualifiers of place.
    """
    if not " ".join(query.split()).isprintable() or query.count('"') % 2:
        raise UnclearScope("it has an open quote or a control character")
    places: list[str] = []
    others: list[str] = []
    for term in _TERM.findall(query):
        if found := _SCOPE.fullmatch(term):
            if others[-1:] == ["NOT"]:
                raise UnclearScope("it has NOT before a repository or owner")
            places.append(found[1] or f"{found[2]}/*")
        # A search by meaning drops the quotes round words, which can make them a qualifier.
        elif _ANY_SCOPE.search(term.replace('"', "")) and not (term[0] == "-" and _SCOPE.fullmatch(term[1:])):
            raise UnclearScope("a repository or owner in it is not a plain repo:OWNER/NAME or org:NAME")
        else:
            others.append(term)
    rest = " ".join(others)
    for reading in (re.sub(_QUOTED, "_", rest), rest.replace('"', "")):
        if _has_loose_or(reading):
            raise UnclearScope("it has OR outside brackets")
    return places, rest


def _has_loose_or(text: str) -> bool:
    if not _OR.search(text):
        return False
    if _HIDES_BRACKETS.search(text):
        return True
    while _GROUP.search(text):
        text = _GROUP.sub("_", text)
    return bool(_OR.search(text)) or "(" in text or ")" in text
