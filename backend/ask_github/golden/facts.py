"""Whether a template's answer says what a model's did, however each is worded."""

import re
from collections.abc import Sequence

_TABLE_HEAD = re.compile(r"^\|.*\n\|[ :|-]+$", re.MULTILINE)
_LAYOUT = re.compile(r"\]\([^)\s]*\)|^ *\d+\. |\\", re.MULTILINE)
_FRAMING = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at by for from has have here in is it its of on s the their there these they with "
        "following follows below list results top 다음과 같습니다 목록 목록입니다 결과 결과입니다",
    )
)


def difference(request: str, paid: str, replayed: str, rows: Sequence[str] = ()) -> str | None:
    """None if the model said all of the replay, in its order, and added only framing or the asker's words.

    Where the replay lists `rows`, the model need give only those, and may add what the replay says.
    """
    harmless = _FRAMING.union(_words(request))
    strictly = _first_difference(_words(paid), _words(replayed), harmless)
    if strictly and rows:
        return _first_difference(_words(paid), _words(" ".join(rows)), harmless.union(_words(replayed)))
    return strictly


def _first_difference(paid: list[str], facts: list[str], harmless: frozenset[str]) -> str | None:
    said, added = iter(paid), []
    for fact in facts:
        for word in said:
            if word == fact:
                break
            added.append(word)
        else:
            return f"its replay says “{fact}” where the paid answer does not"
    own = [word for word in (*added, *said) if word not in harmless]
    return f"the paid answer says “{' '.join(own[:8])}”, and its replay does not" if own else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _LAYOUT.sub(" ", _TABLE_HEAD.sub("", text)).casefold())
