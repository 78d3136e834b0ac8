"""Facts that were shown, but of which the rest of the sentence says that another was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from ask_github.answers.checking.grounds import Grounds
from ask_github.answers.checking.mentions import PLAIN_WORDS, Key, Mention, Sort, words_in
from ask_github.answers.checking.shown_lines import ShownLine
from ask_github.answers.checking.statements import DENIES, Statement
from ask_github.core.allowance import checkpoint

_NAMING = (Sort.ITEM, Sort.SHA, Sort.PATH, Sort.VERSION, Sort.NAME)
_LEAD = 2
_NEARBY = 3
_MOST_COMPARED = 200
_MOST_OF = 0.4
_LEAD_IN_WORDS = {Sort.VERSION: 2, Sort.NUMBER: 3}
_ITEM_LINK = re.compile(
    r"\[[^\[\]#]{0,100}(#(\d+))\]\(https?://[^\s)]{1,300}?/(?:pull|issues|discussions)/(\d+)"
)
_MOST_PLACES = 20
_IS_SET = re.compile(r"\b([A-Z]\w+[A-Z])(?: is(?: set to)?| =|[은는]) $", re.ASCII)
_CALLED = {
    "Issue,": re.compile(r"(?:\bPR|pull request) #?\d+$", re.IGNORECASE),
    "Pull request,": re.compile(r"(?:\bissue|이슈) #?\d+$", re.IGNORECASE),
}


def mislabelled_links(answer: str) -> Iterator[str]:
    return (found[1] for found in _ITEM_LINK.finditer(answer) if found[2] != found[3])


class MixUps:
    def __init__(self, grounds: Grounds) -> None:
        self._grounds = grounds

    def found_in(self, statement: Statement) -> Iterator[str]:
        for group in statement.groups:
            for at, fact in enumerate(group):
                checkpoint()
                is_repeated = fact.sort in (Sort.NAME, Sort.ITEM) and any(
                    (each.key, each.detail) == (fact.key, fact.detail) for each in group[:at]
                )
                if is_repeated or self._is_mixed_up(fact, statement):
                    yield statement.text[fact.start : fact.end]

    def _is_mixed_up(self, fact: Mention, statement: Statement) -> bool:
        if fact.sort in _LEAD_IN_WORDS and self._breaks_a_copied_phrase(fact, statement):
            return True
        if fact.key not in self._grounds.all.places:
            return False
        if fact.sort is Sort.ITEM and self._is_miscalled(fact, statement):
            return True
        if fact.sort in _NAMING and self._has_the_words_of_another(fact, statement):
            return True
        return fact.sort is Sort.NUMBER and self._is_value_of_another(fact, statement)

    def _is_miscalled(self, item: Mention, statement: Statement) -> bool:
        """An issue that is called a pull request, or the reverse."""
        if DENIES.search(statement.text) or str(item.value) in self._grounds.request_words:
            return False
        lines = (
            line for line in self._grounds.about(item.key).lines[:_MOST_PLACES] if item.key in line.owners
        )
        kinds = {start for line in lines for start in _CALLED if line.text.startswith(start)}
        return len(kinds) == 1 and bool(_CALLED[kinds.pop()].search(statement.text[: item.end][-30:]))

    def _has_the_words_of_another(self, fact: Mention, statement: Statement) -> bool:
        """What is said of it was shown of another thing of its sort, which the sentence does not name."""
        alike = [each for each in statement.mentions if each.sort is fact.sort]
        span = range(len(statement.text)) if len(alike) == 1 else statement.part_at(fact.start)
        if sum(each.start in span for each in alike) > 1 or statement.advises_at(fact.start):
            return False
        code = {
            word
            for each in statement.excerpts
            if each.start in span and each.start != fact.start
            for word in words_in(each.text)
        }
        words = {
            *words_in(statement.text[span.start : fact.start]),
            *words_in(statement.text[fact.end : span.stop]),
            *code,
        }
        words = (
            {word for word in words if len(word) > 1 and not word.isdigit()}
            - PLAIN_WORDS
            - self._grounds.names.people
        )
        tail = f"/{fact.value}"
        own = [
            its
            for (sort, value), its in self._words_round.items()
            if sort is fact.sort
            and (value == fact.value or (sort is Sort.PATH and f"/{value}".endswith(tail)))
        ]
        held = sum(any(word in its for its in own) for word in words)
        needed = max(held + _LEAD, 2 * held, len(words) * _MOST_OF)
        votes = Counter(line for word in words for line in self._lines_with[word][:_MOST_COMPARED])
        return bool(own) and any(
            count >= needed and any(key[0] is fact.sort for key in _things_of(line))
            for line, count in votes.most_common(_MOST_PLACES)
        )

    def _breaks_a_copied_phrase(self, fact: Mention, statement: Statement) -> bool:
        """As in "localdb from 2.5.1", where only "localdb from 2.5.0" was shown."""
        shown = self._phrase_ends.get(_lead_in(fact, statement.text), ())
        return bool(shown) and fact.value not in shown and not statement.advises_at(fact.start)

    def _is_value_of_another(self, number: Mention, statement: Statement) -> bool:
        """As in "`TIMEOUT` is 3", where the line that sets TIMEOUT has 8."""
        setting = _IS_SET.search(statement.text[: number.start][-80:])
        if (
            not setting
            or statement.advises_at(number.start)
            or statement.supposes
            or statement.senses[number].unit
        ):
            return False
        lines = self._lines_with[words_in(setting[1])[-1]][:_MOST_PLACES]
        values = {
            each.value
            for line in lines
            if line.is_code and f"{setting[1]} = " in line.text
            for each in line.mentions
            if each.sort is Sort.NUMBER
        }
        return len(values) == 1 and number.value not in values

    @cached_property
    def _phrase_ends(self) -> dict[tuple[object, ...], set[object]]:
        ends = defaultdict(set)
        for line in self._grounds.all.lines:
            checkpoint()
            for each in line.mentions:
                if each.sort in _LEAD_IN_WORDS and (lead_in := _lead_in(each, line.text)):
                    ends[lead_in].add(each.value)
        return ends

    @cached_property
    def _lines_with(self) -> dict[str, list[ShownLine]]:
        lines = defaultdict(list)
        for line in self._grounds.all.lines:
            for word in set(line.words):
                lines[word].append(line)
        return lines

    @cached_property
    def _words_round(self) -> dict[Key, set[str]]:
        """The words of each thing's lines and their headings. In a log, a message runs over several."""
        words: dict[Key, set[str]] = defaultdict(set)
        lines = self._grounds.all.lines
        for at, line in enumerate(lines):
            checkpoint()
            near = lines[max(0, at - _NEARBY) : at + _NEARBY + 1] if line.is_code else [line]
            for key in _things_of(line):
                words[key].update(*(each.words for each in (*near, *line.under)))
        return words


def _things_of(line: ShownLine) -> set[Key]:
    """A row is of its own item, and not of the one that heads its list."""
    above = (each for one in line.under for each in one.mentions[:_MOST_PLACES])
    things = (
        *line.mentions[:_MOST_PLACES],
        *(each for each in above if not (line.lead and line.lead[0] is each.sort is Sort.ITEM)),
    )
    return {each.key for each in things if each.sort in _NAMING}


def _lead_in(fact: Mention, text: str) -> tuple[object, ...]:
    """The words that run up to it. A label with a colon is used again for other figures."""
    before, size = text[max(0, fact.start - 80) : fact.start], _LEAD_IN_WORDS[fact.sort]
    words = words_in(before)[-size:]
    is_phrase = len(words) == size and re.search(r"\w $", before) and not PLAIN_WORDS.issuperset(words[:-1])
    return (fact.sort, *words) if is_phrase else ()
