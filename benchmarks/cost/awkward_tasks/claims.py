"""A check that lets an answer name a misleading thing, as long as it says why that does not count."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from benchmarks.cost.checks import FactCheck

_ITEM_ADDRESS = re.compile(r"https://github\.com/[\w.-]+/[\w.-]+/(?:pull|issues)/(\d+)[\w/#-]*", re.ASCII)
_NAMED_ADDRESS = re.compile(r"https://github\.com/[\w.-]+/[\w.-]+/(?:commit|releases/tag)/", re.ASCII)
_ADDRESS = re.compile(r"https?://[\w./#?=&%+~:-]+", re.ASCII)
_MOMENT = re.compile(
    r"\d{4}-\d\d-\d\d(T[\d:]+)?|(?<![\d#])(12[/-]\d\d?|\d\d?:\d\d(:\d\d)?|\d\d?월( ?\d\d?일)?)(?!\d)"
    r"|\bDec\w*\.? \d\d?\b|(?<![\d#])\d\d? Dec(ember)?\b|\b1\dth\b|\b(Sun|Mon|Tue)\w*,? \d\d\b"
)
_ROW = re.compile(r"\s*([-•|]|\d+[.)] |#\d)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_NEW_SUBJECT = re.compile(r"#\d|\d번|^I (?!.*\b(it|that|them|those)\b)")
_SET_ASIDE = (
    r"exclud|left out|leav\w+ out|omit|ignor|(not|n't) (be )?(count|includ|list|qualif)"
    r"|제외|뺐|빼고|빠[집졌짐]|(포함|해당)\S* ?(않|안 )|미포함"
)


@dataclass(frozen=True)
class ClaimCheck(FactCheck):
    decoys: tuple[tuple[str, str], ...] = ()
    """What a careless answer names, and the words with which a careful one sets it aside."""

    def faults(self, answer: str) -> list[str]:
        text = _plain(answer)
        faults = super().faults(text)
        for decoy, reason in self.decoys:
            passages = list(_passages(decoy, text))
            if passages and not any(re.search(f"{reason}|{_SET_ASIDE}", each, re.I) for each in passages):
                faults.append(f"counts {decoy}")
        return faults


def claims(*must: str, never: Iterable[str] = (), decoys: Iterable[tuple[str, str]] = ()) -> ClaimCheck:
    return ClaimCheck(must, tuple(never), decoys=tuple(decoys))


def _plain(answer: str) -> str:
    """A link counts as what it leads to, and a date is never taken for a figure."""
    text = re.sub(r"[*`\\]", "", re.sub(r"(?m)^(\s*)\* ", r"\1- ", answer)).replace("’", "'")
    text = _ADDRESS.sub("", _NAMED_ADDRESS.sub(" ", _ITEM_ADDRESS.sub(r"#\1", text)))
    return _MOMENT.sub("(date)", text)


def _passages(pattern: str, text: str) -> Iterator[str]:
    """Each sentence that matches, with its sequel in the line, the rows under it and the heading over it."""
    lines, heading = [line for line in text.splitlines() if line.strip()], ""
    for rank, line in enumerate(lines):
        sentences = _SENTENCE_END.split(line)
        if not _ROW.match(line):
            heading = ""
        for start, sentence in enumerate(sentences):
            if re.search(pattern, sentence, re.I):
                sequel = takewhile(lambda each: not _NEW_SUBJECT.search(each), sentences[start + 1 :])
                yield " ".join([heading, sentence, *sequel, *_rows_under(line, lines[rank + 1 :])])
        if not _ROW.match(line):
            heading = sentences[-1]


def _rows_under(line: str, later: list[str]) -> Iterator[str]:
    def depth(each: str) -> int:
        return len(each) - len(each.lstrip()) + bool(_ROW.match(each))

    for each in later:
        if depth(each) <= depth(line):
            return
        yield each
