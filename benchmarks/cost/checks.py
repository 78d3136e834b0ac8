"""What a right answer must and must not say, whatever its layout or language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_ADDRESS = re.compile(r"https?://[\w./#?=&%+~:-]+", re.ASCII)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_REFERENCE = re.compile(r"#(\d+)|(?<!\d)(\d+)번|^\| *(\d{2,}) *\|", re.MULTILINE)


@dataclass(frozen=True)
class FactCheck:
    must: tuple[str, ...] = ()
    must_not: tuple[str, ...] = ()
    items: frozenset[int] = frozenset()
    """The issues or pull requests of a list. All must be named."""
    others: frozenset[int] = frozenset()
    """Those that do not belong. One may be named in passing, and one more for every ten items."""

    def faults(self, answer: str) -> list[str]:
        text = _ADDRESS.sub("", re.sub(r"[*`\\]", "", answer)).replace("−", "-").replace("’", "'")
        texts = (text, _THOUSANDS.sub("", text))

        def says(pattern: str) -> bool:
            return any(re.search(pattern, each, re.IGNORECASE | re.MULTILINE) for each in texts)

        faults = [f"lacks {pattern}" for pattern in self.must if not says(pattern)]
        faults += [f"says {pattern}" for pattern in self.must_not if says(pattern)]
        faults += [f"lacks #{item}" for item in sorted(self.items) if not says(number(item))]
        strays = self.others & {int("".join(groups)) for groups in _REFERENCE.findall(text)}
        if len(strays) > 1 + len(self.items) // 10:
            faults.append(f"also lists {sorted(strays)}")
        return faults


def facts(*must: str, never: Iterable[str] = ()) -> FactCheck:
    return FactCheck(must, tuple(never))


def number(value: int) -> str:
    return rf"(?<!\d)(?<!\d\.){value}(?!\.?\d)"


def beside(name: str, value: int) -> str:
    """A name and its figure on one line, in either order."""
    return rf"^(?=.*(?:{name}))(?=.*{number(value)})"
