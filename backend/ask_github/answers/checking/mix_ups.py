"""Facts that were shown, but of which the rest of the sentence says that another was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from ask_github.answers.checking.grounds import Grounds
from ask_github.answers.checking.mentions import FILE_NAME, PLAIN_WORDS, Key, Mention, Sort, words_in
from ask_github.answers.checking.shown_lines import ShownLine
from ask_github.answers.checking.statements import DENIES, Statement
from ask_github.core.allowance import checkpoint

_RARE = 8
_MOST_RIVALS = 3
_MOST_OF = 0.6
_LEAD_IN_WORDS = {Sort.VERSION: 2, Sort.NUMBER: 3}
_ITEM_LINK = re.compile(
    r"\[[^\[\]#]{0,100}(#(\d+))\]\(https?://[^\s)]{1,300}?/(?:pull|issues|discussions)/(\d+)"
)
_MOST_PLACES = 20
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
        if fact.sort in (Sort.ITEM, Sort.SHA) and fact.key in self._grounds.owners:
            return self._is_miscalled(fact, statement) or self._has_the_words_of_another(fact, statement)
        if fact.sort is Sort.PATH:
            return self._has_the_code_of_another(fact, statement)
        return fact.sort in (Sort.VERSION, Sort.NUMBER) and self._is_from_another_line(fact, statement)

    def _is_miscalled(self, item: Mention, statement: Statement) -> bool:
        """An issue that is called a pull request, or the reverse."""
        if DENIES.search(statement.text) or str(item.value) in self._grounds.request_words:
            return False
        lines = (
            line for line in self._grounds.about(item.key).lines[:_MOST_PLACES] if item.key in line.owners
        )
        kinds = {start for line in lines for start in _CALLED if line.text.startswith(start)}
        return len(kinds) == 1 and bool(_CALLED[kinds.pop()].search(statement.text[: item.end][-30:]))

    def _has_the_words_of_another(self, item: Mention, statement: Statement) -> bool:
        if sum(each.sort is item.sort for each in statement.mentions) > 1:
            return False
        grounds = self._grounds
        words = {word for word in _words_of(statement) if word.isalpha()} - PLAIN_WORDS - grounds.names.people
        votes = Counter(owner for word in words for owner in self._owners_of_rare_words.get(word, ()))
        held = len(words & grounds.about(item.key).words)
        others = (other for other, _ in votes.most_common(_MOST_RIVALS) if other[0] is item.sort)
        return any(
            len(words & grounds.about(other).words) >= max(held + 2, len(words) * _MOST_OF)
            for other in others
        )

    def _has_the_code_of_another(self, path: Mention, statement: Statement) -> bool:
        """The code that the clause puts in this file was shown only in the diffs of others."""
        part, name = statement.part_at(path.start), path.value.rpartition("/")[2]
        is_alone = sum(each.sort is Sort.PATH for each in statement.mentions) == 1
        if (
            not (is_alone and FILE_NAME.search(name))
            or DENIES.search(statement.text)
            or statement.advises_at(part.stop - 1)
        ):
            return False
        spans = (
            each
            for each in statement.excerpts
            if each.is_code and each.start in part and each.start != path.start
        )
        lines = [
            line
            for span in spans
            for word in words_in(span.text)[:1]
            for line in self._lines_with[word][: _MOST_PLACES * _MOST_RIVALS]
            if span.text in line.text
        ]
        return bool(lines) and all(
            line.is_diff and not any(name in each.text.lower() for each in line.under) for line in lines
        )

    def _breaks_a_copied_phrase(self, fact: Mention, statement: Statement) -> bool:
        """As in "localdb from 2.5.1", where only "localdb from 2.5.0" was shown."""
        shown = self._phrase_ends.get(_lead_in(fact, statement.text), ())
        return bool(shown) and fact.value not in shown and not statement.advises_at(fact.start)

    def _is_from_another_line(self, fact: Mention, statement: Statement) -> bool:
        """As in "`TIMEOUT` is 3", where the line with TIMEOUT has 8 and another has 3."""
        places = self._grounds.all.places[fact.key]
        if len(places) > _MOST_PLACES or not all(
            line.is_code or line.table is not None for line, _ in places
        ):
            return False
        part = statement.part_at(fact.start)
        named = [each.text for each in statement.excerpts if each.start in part and each.start < fact.start]
        if fact.sort is Sort.VERSION:
            named = [statement.text[0 if statement.is_row else part.start : fact.start]]
        elif (
            statement.advises_at(fact.start)
            or statement.supposes
            or not re.search(r"(?:\bis|[A-Za-z] =|set to|[은는]) $", statement.text[: fact.start])
        ):
            return False
        hints = {word for text in named for word in words_in(text) if len(word) > 2} - PLAIN_WORDS
        own = [line for line, _ in places]
        held = max(len(hints.intersection(line.words)) for line in own)
        rivals = (line for word in hints for line in self._lines_with[word][:_MOST_PLACES])
        return any(
            len(hints.intersection(line.words)) > held
            and any((line.table, line.under) == (each.table, each.under) for each in own)
            and any(each.sort is fact.sort for each in line.mentions)
            for line in rivals
        )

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
    def _owners_of_rare_words(self) -> dict[str, set[Key]]:
        """The words that only a few items or commits have."""
        owners = defaultdict(set)
        for line in self._grounds.all.lines:
            checkpoint()
            for owner in (key for key in line.owners if key[0] in (Sort.ITEM, Sort.SHA)):
                for word in line.words:
                    owners[word].add(owner)
        plain = PLAIN_WORDS | self._grounds.request_words
        telling = (word for word in owners if word.isalpha() and word not in plain)
        return {word: owners[word] for word in telling if len(owners[word]) <= _RARE}


def _words_of(statement: Statement) -> set[str]:
    return {
        word
        for text in (statement.text, *(each.text for each in statement.excerpts))
        for word in words_in(text)
    }


def _lead_in(fact: Mention, text: str) -> tuple[object, ...]:
    """The words that run up to it. A label with a colon is used again for other figures."""
    before, size = text[max(0, fact.start - 80) : fact.start], _LEAD_IN_WORDS[fact.sort]
    words = words_in(before)[-size:]
    is_phrase = len(words) == size and re.search(r"\w $", before) and not PLAIN_WORDS.issuperset(words[:-1])
    return (fact.sort, *words) if is_phrase else ()
