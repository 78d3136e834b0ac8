"""Alters one fact of an answer at a time. It shares no code with the check that it measures."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

# A reference, an address and a list's numbering are not the model's facts.
_SKIPPED = r"\{\{[^}]*\}\}|https?://[^\s)]+|^ *\d+\. |```[\s\S]*?```"
_EDGE, _END = r"(?<![\w./-])", r"(?![\w/]|\.\w)"
_PATTERNS = {
    "quotation": r'(?<=["“])(?=\w)[^"“”`\n]*? [^"“”`\n]*? [^"“”`\n]*?\S(?=["”])',
    "date": r"\b\d{4}-\d\d-\d\d\b|\b[01]\d-[0-3]\d\b|\d+월 \d+일|\b[A-Z][a-z]{2} \d\d?\b(?<!Log \d)",
    "time": r"\b\d\d:\d\d\b",
    "item": r"(?<=#)\d+",
    "version": rf"{_EDGE}v?\d+\.\d+\.\d+",
    "sha": r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b",
    "path": rf"{_EDGE}[\w./-]*\w\.(?:py|tsx?|js|go|rs|kt|tf|ya?ml|json|md|toml|sql|mod|lock)\b(?!\()",
    "line": r"(?<=[a-z]:)\d+\b|(?<=line )\d+",
    "number": rf"{_EDGE}\d+(?:,\d{{3}})*{_END}",
}
_FACT = re.compile(
    "|".join([_SKIPPED, *(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())]),
    re.ASCII | re.MULTILINE,
)
_LOGIN_FIELD = re.compile(r'"(?:login|author|user|merged_by|closed_by)": ?"([\w-]+)')
_INVENTED_LOGINS = ("zoltan", "mgarcia", "devon-k", "harper92")
_INVENTED_WORDS = ("never", "cache", "billing", "always")


@dataclass(frozen=True)
class Alteration:
    kind: str
    """Of fact."""
    way: str
    old: str
    new: str
    at: int
    answer: str


def alterations(answer: str, shown: str, raw: str, seed: int) -> Iterator[Alteration]:
    """Each fact in each way. A swap takes a value of the same kind from what the model was shown."""
    chance = random.Random(f"{seed} {answer}")
    logins = sorted(
        {name for name in _LOGIN_FIELD.findall(raw) if re.search(rf"\b{name}\b", shown, re.ASCII)}
    )
    others = {kind: sorted(set(re.findall(pattern, shown, re.ASCII))) for kind, pattern in _PATTERNS.items()}
    others["login"] = logins
    others["item"] = sorted({*others["item"], *re.findall(r"^(\d+)\t", shown, re.MULTILINE)})
    others["line"] = sorted(set(re.findall(r"^(\d+):", shown, re.MULTILINE)))
    for kind, start, end in _facts(answer, logins):
        old = answer[start:end]
        swaps = [each for each in others[kind] if not _is_same(kind, old, each)]
        ways = {
            "slightly off": _slightly_off(kind, old, chance),
            "invented": _invented(kind, old, chance),
            "swapped": chance.choice(swaps) if swaps else old,
        }
        for way, new in ways.items():
            if new != old:
                yield Alteration(kind, way, old, new, start, answer[:start] + new + answer[end:])


def _facts(answer: str, logins: list[str]) -> Iterator[tuple[str, int, int]]:
    taken: set[int] = set()
    for found in _FACT.finditer(answer):
        taken.update(range(*found.span()))
        if found.lastgroup:
            yield found.lastgroup, *found.span()
    for login in logins:
        for found in re.finditer(rf"{_EDGE}{login}{_END}", answer, re.ASCII):
            if found.start() not in taken:
                yield "login", *found.span()


def _is_same(kind: str, old: str, new: str) -> bool:
    """Another spelling of the same fact is no alteration."""
    if kind in ("path", "sha", "version", "quotation"):
        return old in new or new in old
    digits = [[int(each) for each in re.findall(r"\d+", text.replace(",", ""))] for text in (old, new)]
    return old == new if kind == "login" else digits[0][-1:] == digits[1][-1:]


def _slightly_off(kind: str, old: str, chance: random.Random) -> str:
    """A number by one, a name by a letter, a quotation by a word."""
    if kind == "quotation":
        words = old.split(" ")
        words[chance.randrange(len(words))] = chance.choice(_INVENTED_WORDS)
        return " ".join(words)
    if kind in ("login", "sha", "path"):
        at = old.rindex(".") - 1 if kind == "path" else chance.randrange(1, len(old))
        return old[:at] + chance.choice([each for each in "abcdef" if each != old[at]]) + old[at + 1 :]
    return _with_last_number(old, chance.choice((-1, 1)))


def _invented(kind: str, old: str, chance: random.Random) -> str:
    match kind:
        case "login":
            return chance.choice(_INVENTED_LOGINS)
        case "sha":
            return f"a{chance.randrange(16**5):05x}1"
        case "path":
            return re.sub(r"[\w-]+(?=\.\w+$)", "helpers", old)
        case "quotation":
            return (
                "이건 다음 주에 고치겠습니다" if re.search("[가-힣]", old) else "we will look at it next week"
            )
    return _with_last_number(old, chance.randint(3, 9) if kind in ("date", "time") else chance.randint(3, 40))


def _with_last_number(old: str, step: int) -> str:
    *_, last = re.finditer(r"\d+", old)
    value = int(last[0]) + step
    width = (
        len(last[0]) if last[0].startswith("0") or (last.start() and old[last.start() - 1] in "-:,") else 0
    )
    return f"{old[: last.start()]}{abs(value) if value else 2:0{width}}{old[last.end() :]}"
