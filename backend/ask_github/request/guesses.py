"""Whether an answer rests on a result that was fetched on a guess, before the model was asked."""

import re

_WORD = re.compile(r"[A-Za-z0-9]+(?:[./_-][A-Za-z0-9]+)*")
_NAME_OR_NUMBER = re.compile(r"\d.|.\d|[./_]|[a-z][A-Z]")


def rests_on(answer: str, view: str, elsewhere: str) -> bool:
    """It does if it repeats something of the view that `elsewhere`, the request and other views, lacks."""
    shared = set(_WORD.findall(answer)).intersection(_WORD.findall(view))
    known = set(_WORD.findall(elsewhere.lower()))
    return any(_NAME_OR_NUMBER.search(word) for word in shared if word.lower() not in known)
