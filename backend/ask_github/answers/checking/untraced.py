"""The facts in an answer that do not trace to what the model was shown.

A fact is looked for in the lines about the thing that its clause speaks of, and not in another's row.
"""

import re
from collections.abc import Iterator
from itertools import chain

from ask_github.answers.checking.days import follows_from_now
from ask_github.answers.checking.excerpts import Excerpts
from ask_github.answers.checking.figures import Figures
from ask_github.answers.checking.grounds import Grounds
from ask_github.answers.checking.lookup import Lookup
from ask_github.answers.checking.mentions import Key, Mention, Sort, words_in
from ask_github.answers.checking.mix_ups import MixUps, mislabelled_links
from ask_github.answers.checking.seen import Seen
from ask_github.answers.checking.senses import Sense, fits
from ask_github.answers.checking.statements import Statement, StatementReader
from ask_github.answers.checking.strangers import Strangers
from ask_github.answers.checking.subjects import is_deed, subjects_of
from ask_github.core.allowance import checkpoint
from ask_github.results.cells import one_line

_MOST_REPORTED = 12
_REPORTED_CHARS = 80
_LARGE = 1000
_MOST_LINKED = 5
_RARE = 3
_ANY_SHA = re.compile(r"(?<= )(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[0-9a-f]{7,40}(?![\w-])", re.ASCII)
_TALLY_WORDS = 16


def untraced(answer: str, seen: Seen) -> tuple[str, ...]:
    if not words_in(answer):
        return ()
    found: dict[str, None] = {}
    for fact in chain(mislabelled_links(answer), _Tracing(answer, seen).faults()):
        found[one_line(fact, _REPORTED_CHARS)] = None
        if len(found) == _MOST_REPORTED:
            break
    return tuple(found)


class _Tracing:
    def __init__(self, answer: str, seen: Seen) -> None:
        self._answer = answer
        self._grounds = grounds = Grounds(seen, answer)
        days = {value for sort, value in grounds.all.places if sort is Sort.DAY}
        self._statements = StatementReader(grounds.names, days).read(answer)
        self._figures = Figures(grounds, self._statements)
        self._lookup = Lookup(grounds, self._statements, self._figures)
        self._excerpts = Excerpts(grounds)
        self._strangers = Strangers(grounds, self._statements)
        self._mix_ups = MixUps(grounds)

    def faults(self) -> Iterator[str]:
        for statement in self._statements:
            yield from list(self._unshown(statement)) or self._mix_ups.found_in(statement)
        # Advice is free, but a command in it cannot name a commit that nobody saw.
        yield from (sha for sha in _ANY_SHA.findall(self._answer) if not self._lookup.knows_sha(sha))

    def _unshown(self, statement: Statement) -> Iterator[str]:
        for mention in statement.mentions:
            checkpoint()
            if not self._traces(mention, statement):
                yield self._named(mention, statement)
        yield from self._strangers.found_in(statement)
        yield from (
            f'"{each.text}"' for each in statement.excerpts if not self._excerpts.traces(each, statement)
        )

    def _traces(self, fact: Mention, statement: Statement) -> bool:
        if fact.sort is Sort.LINE:
            return self._excerpts.has_line(fact, statement)
        if self._lookup.is_no_claim(fact, statement):
            return True
        groups = subjects_of(fact, statement, self._grounds)
        if any(all(self._is_said_of(each.key, fact, statement) for each in group) for group in groups):
            return True
        grounds = self._grounds
        if not groups and self._lookup.holds(grounds.all, fact, statement):
            return True
        if fact.sort is Sort.NUMBER and _is_from_code(fact, statement, grounds):
            return True
        if fact.sort is Sort.NUMBER:
            scopes = [grounds.about(each.key) for group in groups for each in group] or [grounds.all]
            is_given = any(self._is_given(each.key, fact, statement) for group in groups for each in group)
            sense = statement.senses[fact]
            is_given |= (
                not groups and sense.role not in ("", "whole") and (fact.sort, sense) in grounds.all.roles
            )
            return self._figures.is_derived(fact, statement, scopes[:_MOST_LINKED], is_given=is_given)
        return fact.sort in (Sort.DAY, Sort.TIME) and follows_from_now(fact, statement, grounds)

    def _is_said_of(self, subject: Key, fact: Mention, statement: Statement) -> bool:
        grounds = self._grounds
        own = grounds.about(subject)
        if self._has_its_figure(subject, fact, statement):
            own = grounds.without_headings(subject)
        if self._lookup.holds(own, fact, statement, is_own=True):
            return True
        if self._is_given(subject, fact, statement):
            return False
        linked = (
            own.items
            if len(own.items) <= _MOST_LINKED
            and subject[0] in (Sort.ITEM, Sort.SHA)
            and not is_deed(fact, statement)
            else []
        )
        others = [grounds.about(key) for key in linked if key in grounds.owners]
        is_of_people = fact.sort is Sort.NAME and subject[0] in (Sort.ITEM, Sort.SHA)
        if not (is_of_people and not grounds.names.people.isdisjoint(own.values(Sort.NAME))):
            others.append(grounds.common(subject[0]))
        return any(self._lookup.holds(each, fact, statement) for each in others)

    def _is_given(self, subject: Key, fact: Mention, statement: Statement) -> bool:
        """Whether the subject's lines have their own value for what the fact claims to be."""
        sense, own = statement.senses[fact], self._grounds.about(subject)
        if sense != Sense() and (fact.sort, sense) in own.roles:
            return True
        is_dated = fact.sort is Sort.DAY and subject[0] in (Sort.VERSION, Sort.SHA) and own.values(Sort.DAY)
        return bool(is_dated) or self._has_its_figure(subject, fact, statement)

    def _has_its_figure(self, subject: Key, fact: Mention, statement: Statement) -> bool:
        """A tally's row, such as "mina: 23", whose figure the sentence does not give elsewhere."""
        sense, row = statement.senses[fact], self._grounds.row_of(subject)
        if fact.sort is not Sort.NUMBER or subject[0] not in (Sort.NAME, Sort.PATH) or sense.role == "whole":
            return False
        is_tally = len(row.lines) <= _RARE and all(len(line.words) <= _TALLY_WORDS for line in row.lines)
        figures = row.values(Sort.NUMBER) if is_tally else {}
        is_alone = sum(each.sort is subject[0] for each in statement.mentions) == 1
        beside = (each for each in statement.mentions if each is not fact and is_alone)
        is_given = any(fits(sense, each) for senses in figures.values() for each in senses)
        return is_given and not any(each.sort is Sort.NUMBER and each.value in figures for each in beside)

    def _named(self, fact: Mention, statement: Statement) -> str:
        """With the thing that it is said of, since it may be true of another."""
        written = statement.text[fact.start : fact.end]
        if fact.sort is Sort.LINE and fact.detail:
            return statement.text[fact.start - len(fact.detail.rpartition("/")[2]) - 1 : fact.end]
        if fact.sort is Sort.NUMBER and (
            unit := re.match(r" [a-z]{3,}s\b|[개건명%]", statement.text[fact.end :])
        ):
            written += unit[0]
        groups = [] if fact.sort is Sort.LINE else subjects_of(fact, statement, self._grounds)
        if len(groups) == 1 and fact.key in self._grounds.all.places:
            return f"{written} ({statement.text[groups[0][0].start : groups[0][-1].end]})"
        return written


def _is_from_code(number: Mention, statement: Statement, grounds: Grounds) -> bool:
    """A large value in a file or a log belongs to no row, whatever the sentence names beside it."""
    is_value = statement.senses[number].unit == "" or statement.text.endswith(" -", 0, number.start)
    places = grounds.all.places.get(number.key, ())[:_MOST_REPORTED]
    return is_value and number.value >= _LARGE and any(line.is_code for line, _ in places)
