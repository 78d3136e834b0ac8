"""What the words round a mention say that it is: a count of comments, the day of a merge, the author."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ask_github.answers.checking.mentions import Mention, Sort


class Sense(NamedTuple):
    unit: str = ""
    role: str = ""


class _Vocabulary:
    def __init__(self, words: Mapping[str, str]) -> None:
        groups = "|".join(f"(?P<{meaning}>{pattern})" for meaning, pattern in words.items())
        self._pattern = re.compile(f"(?<![a-z])(?:{groups})(?![a-z])")

    def all_in(self, text: str) -> list[str]:
        return [found.lastgroup or "" for found in self._pattern.finditer(text)]

    def at_start_of(self, text: str) -> str:
        found = self._pattern.match(text)
        return (found and found.lastgroup) or ""

    def at_end_of(self, text: str) -> str:
        return next(
            (each.lastgroup or "" for each in self._pattern.finditer(text) if each.end() == len(text)), ""
        )


SECONDS = {"ms": 0.001, "second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
SECONDS |= {"month": 2_630_016, "year": 31_557_600}
BYTES = {"byte": 1, "kb": 1024, "mb": 1024**2, "gb": 1024**3}

_MEASURES = _Vocabulary(
    {
        "percent": "%|percent|퍼센트",
        "ms": "ms|milliseconds?|밀리초",
        "second": "s|secs?|seconds?|초",
        "minute": "m|mins?|minutes?|분",
        "hour": "h|hrs?|hours?|시간",
        "day": "d|days?|일",
        "week": "weeks?|주(?!요|석)",
        "month": "months?|개월|달",
        "year": "years?|년",
        "byte": "bytes?|바이트",
        "kb": "ki?b",
        "mb": "mi?b",
        "gb": "gi?b",
        "ordinal": "st|nd|rd|th|번째|위|단계|차",
    }
)
_THINGS = _Vocabulary(
    {
        "comment": "comments?|댓글|코멘트",
        "check": "checks?|jobs?|체크|검사",
        "test": "tests?|테스트",
        "file": "files?|파일",
        "line": "(?<![a-z]-)lines?|additions?|deletions?|줄|라인",
        "commit": "commits?|커밋",
        "item": "issues?|prs?|pull requests?|bugs?|이슈|버그",
        "approval": "approvals?|승인",
        "alert": "alerts?|알림|경고",
        "run": "runs?",
    }
)
THINGS = frozenset({"comment", "check", "test", "file", "line", "commit", "item", "approval", "alert", "run"})
_OUTCOMES = _Vocabulary(
    {
        "passed": "pass(?:ed|es|ing)?|succe(?:ss|ssful|eded)|green|통과|성공",
        "failed": "fail(?:ed|s|ing|ures?)?|실패",
        "skipped": "skipped",
        "pending": "pending|running|unfinished|queued|progress|진행|대기",
        "added": "add(?:s|ed|itions?)|insertions?|추가",
        "removed": "remove[sd]|delet(?:es|ed|ions?)|삭제",
    }
)
_DEEDS = _Vocabulary(
    {
        "opened": "opened|created(?:_at)?|authored|author|filed|user|작성|생성|등록|올[렸린려]|열[었렸린]",
        "closed": "closed(?:_at|_by)?|닫[았혔은힌]",
        "merged": "merged(?:_at|_by)?|머지|병합",
        "updated": "updated(?:_at)?",
        "assigned": "assigned|assignees?|담당|할당",
        "asked": "review(?: is| was)? (?:requested|awaited)"
        "|(?:requested|asked)[ _](?:reviewers?|to review)|리뷰 (?:요청|대기)",
        "approved": "approved|승인",
        "objected": "changes[ _]requested|requested changes|변경 요청",
    }
)
_STATES = _Vocabulary(
    {
        "draft": "drafts?|초안|드래프트",
        "open": "open|열린|열려",
        "closed": "closed|닫힌|닫혔",
        "merged": "merged|머지|병합",
        "bot": "bots?|dependabot|봇",
        "bug": "bugs?|버그",
    }
)
_REACH = 60
_PHRASE_END = re.compile(r"[,;·()|.]\s|[()]| (?:and|but|with|while|so) |(?<=[고며만]) ")
_COUNTER = re.compile(r"[개건명]\S*")
_WHOLE_BEFORE = re.compile(
    r"[\d%](?: of| out of|/) ?$|out of $|\b(?:of|among|across) (?:the|all|its|\S+'s) $"
)
_PART_AFTER = re.compile(r"(?: of| out of| of the|/) ?\d[\d,]*")
_WHOLE_AFTER = re.compile(r"[개건]? ?(?:중|가운데)")
_LABEL = re.compile(r"([a-z_가-힣]+)(?: ?[:=] ?|(?<=[가-힣]) )$")
_DAY = r"(?:\d[\d:-]+|[a-z]{3,9} \d\d?|\d\d? [a-z]{3,9})"
_LEADS_TO_PERSON = re.compile(
    rf"(?:(?: on)?(?: {_DAY})? (?:by|to|from):?|:|=| is| are|자[는:]?(?= ))"
    r" ?(?:@?[\w\[\]-]+(?:, ?| and |, and ))*$"
)
_LEADS_TO_DAY = re.compile(r"(?: it| #\d+)?(?: into \S+)?(?: by [\w@\[\]-]+)?(?: on| at|:|=|일[은:]?)? ?$")
_ACTS = re.compile(r"(?:,(?= opened)|:| has| had)? (?=\w)(?!\w+ (?:by|to)\b)")
_IS = re.compile(r" (?:is|are|was|were|ha(?:s|ve) been) (?:the |an? )?(?=assign|author|requested|asked)")
_KOREAN_SUBJECT = re.compile(r" ?님?(?:이|가|은|는|에게) ")
_KOREAN_WHEN = re.compile(r"(?: \d\d:\d\d)?(?:에 | (?=[가-힣]{2}(?:[,)]|$)))")
_KOREAN_ACTIVE = re.compile(r"(?:머지|병합|승인|작성|생성)(?![했한하함])")
_WHO = re.compile(r"^who (?!should|can|could)|누가|누구")


def sense_of(mention: Mention, text: str) -> Sense:
    before = text[max(0, mention.start - _REACH) : mention.start].lower()
    after = text[mention.end : mention.end + _REACH].lower()
    match mention.sort:
        case Sort.NUMBER:
            suffix = text[mention.start : mention.end].lstrip("0123456789,._") if mention.detail else ""
            return _of_number(before, after if suffix in ("k", "K", "M") else suffix.lower() + after)
        case Sort.NAME:
            is_subject = after.startswith(", opened") or not before.endswith(("by ", "from ", "to ", "of "))
            return Sense(role=_deed_before(before, _LEADS_TO_PERSON) or _deed_of_person(after) * is_subject)
        case Sort.DAY:
            return Sense(role=_deed_before(before, _LEADS_TO_DAY) or _korean_deed(after, _KOREAN_WHEN))
    return Sense()


def fits(said: Sense, shown: Sense) -> bool:
    """Whether a number that was shown in one sense may be said in the other."""
    if shown.unit == "literal":
        return said.unit not in THINGS - {"item", "line"}
    units, roles = {said.unit, shown.unit} - {""}, {said.role, shown.role} - {""}
    return (len(units) < 2 or units <= {"check", "test", "run"}) and len(roles) < 2


def role_asked_for(request: str) -> str:
    """As in "who merged it?", to which a bare login is the answer."""
    deeds = set(_DEEDS.all_in(request.lower())) if _WHO.search(request.lower()) else set()
    return deeds.pop() if len(deeds) == 1 else ""


def states_in(text: str) -> set[str]:
    """By which rows are counted, in either language."""
    verdicts = {"approved", "objected"}.intersection(_DEEDS.all_in(text.lower()))
    return {*_STATES.all_in(text.lower()), *_OUTCOMES.all_in(text.lower()), *verdicts}


def _of_number(before: str, after: str) -> Sense:
    if measure := _MEASURES.at_start_of(after[1:] if after[:1] in (" ", "-") else after):
        return Sense(measure)
    if re.search(r"(?<![\w+−-])[+−-]$", before):
        return Sense("line", "added" if before.endswith("+") else "removed")
    if re.match("(?![개건명줄])[가-힣]", after):  # with no counter, it counts nothing
        return Sense()
    is_whole = _WHOLE_BEFORE.search(before) or _WHOLE_AFTER.match(after)
    after = after[part.end() :] if (part := _PART_AFTER.match(after)) else after
    lead, tail = _PHRASE_END.split(before)[-1], re.split(r"\d", _PHRASE_END.split(after + " ")[0])[0]
    label = found[1] if (found := _LABEL.search(lead)) else ""
    near = re.split(r" (?:of|in|on|for|to|from|by|at|across) ", tail)[0].split()[:3]
    if _COUNTER.match(tail):  # the noun comes first, or straight after 의
        units = _THINGS.all_in(" ".join(near[:2]) if "의" in near[0] else "".join(lead.split()[-1:]))
    else:
        units = _THINGS.all_in(" ".join(near)) or _THINGS.all_in(label)
    roles = _OUTCOMES.all_in(" ".join(tail.split()[:5])) or _OUTCOMES.all_in("".join(lead.split()[-1:]))
    is_denied = re.search(r"\bnot\b|n't|않|못|\bto pass", tail)
    return Sense(
        units[0] if units else "", "whole" if is_whole else "" if is_denied or not roles else roles[0]
    )


def _deed_before(before: str, leads_to: re.Pattern[str]) -> str:
    link = leads_to.search(before)
    return _DEEDS.at_end_of(before[: link.start()]) if link else ""


def _deed_of_person(after: str) -> str:
    if (link := _IS.match(after) or _ACTS.match(after)) and (deed := _DEEDS.at_start_of(after[link.end() :])):
        return deed
    return _korean_deed(_KOREAN_ACTIVE.sub(",", after), _KOREAN_SUBJECT)


def _korean_deed(after: str, particle: re.Pattern[str]) -> str:
    """The verb ends the phrase."""
    deeds = _DEEDS.all_in(_PHRASE_END.split(after)[0]) if particle.match(after) else []
    return deeds[0] if deeds else ""
