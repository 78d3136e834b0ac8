"""Words that stand where a login would, and that were never shown."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from ask_github.answers.checking.grounds import Grounds
from ask_github.answers.checking.mentions import Sort
from ask_github.answers.checking.ordinary_words import is_ordinary
from ask_github.answers.checking.statements import Statement

_REACH = 60
_SHORTEST_TO_MISSPELL = 4
_TOKEN = re.compile(
    r"(?<![\w./@#'’-])[A-Za-z][\w-]{1,38}(?![\w/-]|\.\w|\((?![\d가-힣])|['’](?!s\b))", re.ASCII
)
_DEEDS = "opened|created|authored|filed|closed|merged|approved|reviewed|reported|written|published|committed"
_CREDITS = re.compile(
    rf"(?:(?:{_DEEDS}|#\d+|\)|\ba PR|\ba commit)(?: on)?(?: \d\S+)?,? by|\((?:by|per)"
    r"|--(?:author|assignee)|assigned to|(?:requested|awaited|approval) from"
    r"|(?:author|assignee|reviewer|owner|user|login)s?:|(?:author|assignee|reviewer)s? (?:is|are)"
    r"|(?:작성자|담당자?|리뷰어|승인자|사람)[은는:]?) $",
    re.IGNORECASE,
)
_ACTS = re.compile(
    rf" (?:{_DEEDS}|said|says|wrote|asked|commented|requested|has \d"
    r"|objected|agreed|argued|replied|suggested|proposed|noted|confirmed"
    r"|recorded|pointed|explained|mentioned|owns|shipped|pushed)\b"
    r"|['’]s (?:review|approval|comment|PR|pull|commit|change request|#)| ?님"
    r"|의 (?:열린 )?(?:PR|커밋|리뷰|이슈|댓글)| (?:리뷰|작성)"
    r"|[이가은는] (?![a-z][\w-]*[이가] )[^,.]{0,40}(?:올[렸린]|작성|닫았"
    r"|머지[했한]|커밋[했한]|승인[했하]|리뷰[했하]|요청했|변경 요청"
    r"|담당|겠다고|제안[했하]|반대[했하]|설명했|말했|고 했)"
)
_BEGINS_A_CLAUSE = re.compile(
    r"^\W*$|\($|(?:[,:;—–가-힣]|\b(?i:and|but|as|that|while|then|after|when|which|so)) $"
)
_AFTER_A_FIGURE = re.compile(r"\d[건개]? ?\($")
_IS_A_SUBJECT = re.compile(r" (?:is|has|was|did|[a-z]{2,}ed)\b|['’]s ")
_IS_DESCRIBED = re.compile(r"\b(?:the|an?|its|this|each|every|one|was|were|is|are|been|\d+) $", re.IGNORECASE)
_IS_OWNED = re.compile(r"\w['’]s $")
_ENDS_A_SLOT = re.compile(r"[,.;:()가-힣]|$| (?:and|are|have|were|both|each|with|on)\b| [(·]")
_LEADS_A_ROW = re.compile(r"[:(]| [(—]|,? (?:has|is|with)\b|\.?$")
_JOINS = re.compile(r"(?: ?\(\d+\))?(?:, | and |, and |[와과] )")


class Strangers:
    def __init__(self, grounds: Grounds, statements: Sequence[Statement]) -> None:
        self._grounds, self._statements = grounds, statements

    def found_in(self, statement: Statement) -> Iterator[str]:
        taken = {
            at
            for each in statement.mentions
            if each.sort is not Sort.CODE
            for at in range(each.start, each.end)
        }
        for found in _TOKEN.finditer(statement.text):
            lower = found[0].lower()
            is_known = found.start() in taken or lower in self._grounds.tokens
            if not (is_known or is_ordinary(found[0])) and self._stands_for_a_person(found, statement):
                yield found[0]

    def _stands_for_a_person(self, found: re.Match[str], statement: Statement) -> bool:
        word, text, people = found[0], statement.text, self._grounds.names.people
        before, after = text[: found.start()][-_REACH:], text[found.end() :][:_REACH]
        if _CREDITS.search(before) and (
            _ENDS_A_SLOT.match(after) or re.match(r" (?:in |at |about |\d|--)", after)
        ):
            return True
        if word[0].isupper() or not people or _IS_OWNED.search(before):
            return False
        if (
            _ACTS.match(after)
            and not statement.is_code_at(found.start())
            and (_BEGINS_A_CLAUSE.search(before) or not after.startswith(" "))
            and not _IS_DESCRIBED.search(before)
        ):
            return True
        # An ordinary word that begins a sentence has a capital.
        goes_on = (
            statement.is_row
            or statement.head
            or (statement.previous and statement.previous.text.endswith("; "))
        )
        if not (before or goes_on or statement.is_code_at(0)) and _IS_A_SUBJECT.match(after):
            return True
        if not before and statement.is_row and self._rows_begin_with_people and _LEADS_A_ROW.match(after):
            return not statement.is_code_at(0)
        named = [each for each in statement.mentions if each.value in people]
        is_listed = any(
            _JOINS.fullmatch(text, each.end, found.start()) or _JOINS.fullmatch(text, found.end(), each.start)
            for each in named
        )
        is_bracketed = (
            _AFTER_A_FIGURE.search(before) or (statement.is_row and not named and before.endswith("("))
        ) and self._brackets_hold_people
        # Too many short words differ from a short login by a letter.
        may_be_misspelt = (
            len(word) > _SHORTEST_TO_MISSPELL
            or not before
            or before.endswith(("by ", "("))
            or after.startswith("'s")
        )
        is_misspelt = (
            may_be_misspelt
            and not _IS_DESCRIBED.search(before)
            and not self._misspellings.isdisjoint(_shortened(word))
        )
        return is_misspelt or bool((is_listed or is_bracketed) and _ENDS_A_SLOT.match(after))

    @cached_property
    def _misspellings(self) -> set[str]:
        return {each for name in self._grounds.names.people for each in _shortened(name)}

    @cached_property
    def _brackets_hold_people(self) -> bool:
        return any(before.endswith("(") for before in self._before_people(self._statements))

    @cached_property
    def _rows_begin_with_people(self) -> bool:
        return "" in self._before_people([each for each in self._statements if each.is_row])

    def _before_people(self, statements: Sequence[Statement]) -> Iterator[str]:
        for row in statements:
            yield from (
                row.text[: each.start][-_REACH:]
                for each in row.mentions
                if each.value in self._grounds.names.people
            )


def _shortened(word: str) -> set[str]:
    """Two words that differ by one letter share one of these."""
    return (
        {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))}
        if len(word) >= _SHORTEST_TO_MISSPELL
        else set()
    )
