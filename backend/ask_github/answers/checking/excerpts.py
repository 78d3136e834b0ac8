"""Whether a quotation, a piece of code or a line's number is as it was shown."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from ask_github.answers.checking.grounds import Grounds, Holdings
from ask_github.answers.checking.mentions import FILE_NAME, Mention, Sort, words_in
from ask_github.answers.checking.shown_lines import ShownLine
from ask_github.answers.checking.statements import DENIES, MASK, ONE_TOKEN, Excerpt, Statement
from ask_github.core.allowance import checkpoint

_MOST_PLACES = 50
_SHORTEST_QUOTE = 3
"""In words. Fewer, in quotation marks, are as often a term as a quotation."""
_ELLIPSIS = re.compile(r"…|\.\.\.")
_LEFT_OUT = re.compile(rf"{_ELLIPSIS.pattern}|\[[^\]]{{0,40}}\]")
_OF_A_LOG = re.compile(r"\b[Ll]og(?:'s)? lines?|of the log|로그")
_PUTS = re.compile(r"[ ,(:]*(?:is )?(?:(?:on|at|in|의|에서) )?")
_DIGITS = re.compile(r"\d+")
_AT_LOGIN = re.compile(r"(?<= @)[a-z0-9-]+(?= |$)")
_HANGUL = re.compile("[가-힣]")
_NOT_ENGLISH = re.compile(r"[^\W\x00-\x7f]")
_PROSE = re.compile(r"(?!gh |git |npm |npx |pip |go |cargo )[A-Za-z][\w',:.-]*(?: [A-Za-z\d'][\w',:.-]*){3,}")


class Excerpts:
    def __init__(self, grounds: Grounds) -> None:
        self._grounds = grounds

    def traces(self, excerpt: Excerpt, statement: Statement) -> bool:
        """Code that was not shown is a suggestion, unless it is a shown line with something changed."""
        checkpoint()
        words = words_in(excerpt.text)
        if ONE_TOKEN.fullmatch(excerpt.text) or len(words) < 2:
            return True
        if statement.advises_at(excerpt.start):
            return True
        if self.is_in(excerpt, self._grounds.all):
            return excerpt.is_code or self._is_rightly_credited(excerpt, statement)
        if self._differs_in_digits(words):
            return False
        is_near_copy = self._is_near_copy(words)
        if excerpt.is_code:
            has_stranger = not self._grounds.tokens.issuperset(_AT_LOGIN.findall(excerpt.text.lower()))
            return not (is_near_copy and (has_stranger or _PROSE.fullmatch(excerpt.text)))
        if len(words) < _SHORTEST_QUOTE:
            return True
        may_be_translated = _NOT_ENGLISH.search(excerpt.text) or (
            self._grounds.has_korean and not _HANGUL.search(self._grounds.request)
        )
        return bool(may_be_translated) and not is_near_copy

    def is_in(self, excerpt: Excerpt, holdings: Holdings) -> bool:
        gaps = _ELLIPSIS if excerpt.is_code else _LEFT_OUT
        pieces = (words_in(piece) for piece in gaps.split(excerpt.text))
        return all(_is_quoted(words, holdings) for words in pieces) or _is_quoted(
            words_in(excerpt.text), holdings
        )

    def _is_rightly_credited(self, quotation: Excerpt, statement: Statement) -> bool:
        """It does not stand only in the row of a person or an item that the sentence does not name."""
        grounds = self._grounds
        for sort in (Sort.NAME, Sort.ITEM):
            named = [
                each.key for each in statement.mentions if each.sort is sort and each.key in grounds.owners
            ]
            places = (grounds.common(sort), *map(grounds.about, named))
            if named and not any(self.is_in(quotation, each) for each in places):
                return False
        return True

    def has_line(self, line: Mention, statement: Statement) -> bool:
        """It was named or shown in its file, and the code that the sentence puts there is not next to it."""
        paths = (each.value for each in statement.mentions if each.sort is Sort.PATH)
        files = [each for each in paths if FILE_NAME.search(each) and each in self._grounds.all.paths]
        file = (line.detail or (files[0] if len(files) == 1 else "")).rpartition("/")[2]
        if any(at == line.value and (not (file and name) or name == file) for name, at in self._locations):
            return True
        quoted = [words_in(each.text) for each in statement.excerpts if _is_put_at(each, line, statement)]
        in_logs = self._numbered.get(line.value, ())[:_MOST_PLACES]
        if any(_is_quoted(words, Holdings(in_logs)) for words in quoted if len(words) > 1):
            return True
        # A log that quotes source does not head it with the file's name.
        is_in_a_log = _OF_A_LOG.search(statement.text) or (
            not line.detail and any(not each.is_diff and line.value in each.numbers[1:] for each in in_logs)
        )
        here, above, below = (
            self._shown_at(line.value + by, "" if is_in_a_log else file) for by in (0, -1, 1)
        )
        is_range = re.search(r"\d\D+\d", statement.text[line.start : line.end])
        if not here or is_range or any(_is_quoted(words, Holdings(here)) for words in quoted):
            return bool(here)
        # A sentence often names the function or the block in which a line stands.
        beside = Holdings([*below, *(each for each in above if not each.text.endswith(("{", ":", "(")))])
        return not any(words and _is_quoted(words, beside) for words in quoted)

    def _shown_at(self, number: int, file: str) -> list[ShownLine]:
        return [line for line in self._numbered.get(number, ())[:_MOST_PLACES] if _is_of(line, file)]

    def _differs_in_digits(self, words: list[str]) -> bool:
        shape = _shape(words)
        return shape != words and any(
            _shape(line.words[at : at + len(words)]) == shape
            for line, at in self._shapes.get(tuple(shape[:2]), ())[:_MOST_PLACES]
        )

    def _is_near_copy(self, words: list[str]) -> bool:
        pairs = list(pairwise(words))
        phrases = self._grounds.all.phrases
        return sum(pair in phrases for pair in pairs) >= max(1, (len(pairs) - 2) * 0.6)

    @cached_property
    def _shapes(self) -> dict[tuple[str, ...], list[tuple[ShownLine, int]]]:
        shapes: dict[tuple[str, ...], list[tuple[ShownLine, int]]] = defaultdict(list)
        for pair, places in self._grounds.all.phrases.items():
            shapes[tuple(_shape(list(pair)))] += places
        return shapes

    @cached_property
    def _numbered(self) -> dict[int, list[ShownLine]]:
        numbered = defaultdict(list)
        for line in self._grounds.all.lines:
            for number in line.numbers:
                numbered[number].append(line)
        return numbered

    @cached_property
    def _locations(self) -> set[tuple[str, int]]:
        """The lines that a log, a review or the request names, each with its file's name."""
        return set(self._named_lines())

    def _named_lines(self) -> Iterator[tuple[str, int]]:
        for line in self._grounds.all.lines:
            for each in line.mentions:
                is_field = each.sort is Sort.NUMBER and line.text.endswith(("line: ", "line="), 0, each.start)
                if each.sort is Sort.LINE or is_field:
                    yield "" if is_field else each.detail.rpartition("/")[2], int(each.value)


def _is_put_at(code: Excerpt, line: Mention, statement: Statement) -> bool:
    """As in "`x = 1` is on line 4" or "4행의 `x = 1`"."""
    end = code.start + (len(code.text) if ONE_TOKEN.fullmatch(code.text) else len(MASK) * 3)
    between = (
        statement.text[end : line.start] if code.start < line.start else statement.text[line.end : code.start]
    )
    return (
        code.is_code and not FILE_NAME.search(code.text.partition(":")[0]) and bool(_PUTS.fullmatch(between))
    )


def _is_of(line: ShownLine, file: str) -> bool:
    return not file or any(file in heading.text.lower() for heading in line.under[-2:])


def _shape(words: list[str]) -> list[str]:
    return [_DIGITS.sub("#", word) for word in words]


def _is_quoted(words: list[str], holdings: Holdings) -> bool:
    """It may run over several lines. Within one, it may skip words, but no denial and no figure."""
    if len(words) < 2:
        return holdings.words.issuperset(words)
    at, ends_a_line = 0, True
    while at < len(words) - 1 and ends_a_line:
        places = holdings.phrases.get((words[at], words[at + 1]), ())[:_MOST_PLACES]
        matched, ends_a_line = max(
            (_match(words[at:], line.words[start:]) for line, start in places), default=(0, False)
        )
        at += matched
    return at == len(words) or (
        at == len(words) - 1 and ends_a_line and words[-1].isalpha() and words[-1] in holdings.words
    )


def _match(words: list[str], shown: list[str]) -> tuple[int, bool]:
    """How many of `words` follow each other in `shown`, and whether they reach its end."""
    matched = skipped = 0
    for word in shown:
        if matched == len(words):
            break
        wanted = words[matched]
        if word == wanted or (
            _HANGUL.match(wanted) and matched == len(words) - 1 and word.startswith(wanted)
        ):
            matched, skipped = matched + 1, 0
        elif word.isdigit() or DENIES.fullmatch(word) or (skipped := skipped + 1) > _SHORTEST_QUOTE:
            return matched, False
    return matched, not skipped
