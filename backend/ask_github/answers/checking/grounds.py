"""What an answer may rest on, arranged by what each line is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ask_github.answers.checking.mentions import Key, KnownNames, Mention, Sort, scale_of, words_in
from ask_github.answers.checking.seen import Seen
from ask_github.answers.checking.senses import Sense
from ask_github.answers.checking.shown_lines import ShownLine, ViewReader
from ask_github.core.allowance import checkpoint

_DEEPEST_PATH = 16
_PERSON = re.compile(
    r'"(?:login|user|author|actor|reviewer|assignee|(?:merged|closed)_by)": ?"([\w-]{1,39})(?:\[bot\])?"'
    r'|"(?:assignees|requested_reviewers)": ?\[("[^{}]{1,500}?")\]'
)
_NAMED = re.compile(r"(?:(?<![\w/])@|\bby )([\w-]{1,39})(?=\[bot\]|[,)]| ·| @|$)", re.MULTILINE | re.ASCII)
_REPOSITORY_ROW = re.compile(r"^- ([\w-]+/([\w-]+)): \d", re.MULTILINE)
_LOGIN = re.compile(r"[a-z0-9_][a-z0-9_-]*")
_OF_THE_ASKER = re.compile(r"\b(?:i|me|my|mine|we|our|you|your)\b|(?<![가-힣])[내나제저]|본인", re.IGNORECASE)


class Holdings:
    """What some lines state."""

    def __init__(self, lines: Iterable[ShownLine]) -> None:
        self.lines = list(dict.fromkeys(lines))
        self._senses: dict[Sort, dict[Any, set[Sense]]] = {}

    @cached_property
    def places(self) -> dict[Key, list[tuple[ShownLine, Mention]]]:
        places = defaultdict(list)
        for line in self.lines:
            for mention in line.mentions:
                places[mention.key].append((line, mention))
        return dict(places)

    @cached_property
    def scaled(self) -> set[float]:
        """The values of figures such as "90 million"."""
        numbers = ((each, line) for line in self.lines for each in line.mentions if each.sort is Sort.NUMBER)
        return {each.value * scale for each, line in numbers if (scale := scale_of(each, line.text)) > 1}

    @cached_property
    def items(self) -> list[Key]:
        return [key for key in self.places if key[0] is Sort.ITEM]

    @cached_property
    def words(self) -> set[str]:
        return {word for line in self.lines for word in line.words}

    def values(self, sort: Sort) -> dict[Any, set[Sense]]:
        """Each with what it is said to be. A number in code counts none of GitHub's things."""
        if sort not in self._senses:
            self._senses[sort] = {
                value: {_in_code(line.sense(each)) if line.is_code else line.sense(each) for line, each in at}
                for (its_sort, value), at in self.places.items()
                if its_sort is sort
            }
        return self._senses[sort]

    @cached_property
    def roles(self) -> set[tuple[Sort, Sense]]:
        sorts = (Sort.NAME, Sort.DAY, Sort.NUMBER)
        return {(sort, sense) for sort in sorts for senses in self.values(sort).values() for sense in senses}

    @cached_property
    def paths(self) -> set[str]:
        """Every run of a path's parts, so that a tail or a folder is found."""
        split = (path.split("/")[-_DEEPEST_PATH:] for sort, path in self.places if sort is Sort.PATH)
        return {
            "/".join(parts[start:end])
            for parts in split
            for start in range(len(parts))
            for end in range(start + 1, len(parts) + 1)
        }

    @cached_property
    def versions(self) -> set[str]:
        """With 3.8 for 3.8.1."""
        whole = {value for sort, value in self.places if sort is Sort.VERSION}
        decimals = {at[0][1].detail for (sort, _), at in self.places.items() if sort is Sort.NUMBER}
        return (
            whole
            | {".".join(each.split(".")[:size]) for each in whole for size in (1, 2)}
            | {each for each in decimals if "." in each}
        )

    @cached_property
    def phrases(self) -> dict[tuple[str, ...], list[tuple[ShownLine, int]]]:
        """Where each pair of words stands."""
        phrases = defaultdict(list)
        for line in self.lines:
            checkpoint()
            for at in range(len(line.words) - 1):
                phrases[tuple(line.words[at : at + 2])].append((line, at))
        return dict(phrases)


class Grounds:
    def __init__(self, seen: Seen, answer: str) -> None:
        self.now, self.request = seen.now, seen.request
        self.names = KnownNames()
        reader = ViewReader(self.names)
        for call, view in seen.views:
            reader.read(call, view)
        shown = len(reader.lines)
        is_of_asker = _OF_THE_ASKER.search(seen.request) or _OF_THE_ASKER.search(answer)
        reader.read("", "\n".join((seen.request, *seen.told, seen.asker if is_of_asker else "")))
        self.told = Holdings(reader.lines[shown:])
        self.all = Holdings(reader.lines)
        text = "\n".join(line.text for line in reader.lines)
        self.tokens = set(_LOGIN.findall(text.lower()))
        self.names.people = {seen.asker.lower(), *_people_in(seen, text)} & self.tokens
        self.names.add([*sorted(self.names.people), *(line.label for line in reader.lines if line.label)])
        self.names.repositories = {name: full for full, name in _REPOSITORY_ROW.findall(text.lower())}
        self.has_code = any(line.is_code for line in reader.lines)
        self.has_diff = any(line.is_diff for line in reader.lines)
        self.has_korean = bool(re.search("[가-힣]", text))
        self._about: dict[Key, Holdings] = {}
        self._naming: dict[Key, Holdings] = {}
        self._rows: dict[Key, Holdings] = {}
        self._common: dict[Sort, Holdings] = {}

    @cached_property
    def owners(self) -> set[Key]:
        """The things that have a row or a view of their own."""
        return {owner for line in self.all.lines for owner in line.owners}

    @cached_property
    def tables(self) -> list[list[ShownLine]]:
        tables = defaultdict(list)
        for line in self.all.lines:
            if line.table is not None:
                tables[line.table].append(line)
        return list(tables.values())

    @cached_property
    def request_words(self) -> set[str]:
        return set(words_in(self.request))

    def about(self, owner: Key) -> Holdings:
        """Its own lines and those that mention it, with their headings."""
        if owner not in self._about:
            lines = [*self._owned.get(owner, ()), *(line for line, _ in self.all.places.get(owner, ()))]
            self._about[owner] = Holdings(each for line in lines for each in (line, *line.under))
        return self._about[owner]

    def without_headings(self, owner: Key) -> Holdings:
        if owner not in self._naming:
            self._naming[owner] = Holdings(line for line, _ in self.all.places.get(owner, ()))
        return self._naming[owner]

    def row_of(self, owner: Key) -> Holdings:
        """The rows that begin with it."""
        if owner not in self._rows:
            self._rows[owner] = Holdings(
                line for line in self._owned.get(owner, ()) if line.table is not None
            )
        return self._rows[owner]

    def common(self, sort: Sort) -> Holdings:
        """The lines that belong to no one thing of this sort."""
        if sort not in self._common:
            lines = (line for line in self.all.lines if all(owner[0] is not sort for owner in line.owners))
            self._common[sort] = Holdings(lines)
        return self._common[sort]

    @cached_property
    def _owned(self) -> dict[Key, list[ShownLine]]:
        owned = defaultdict(list)
        for line in self.all.lines:
            for owner in line.owners:
                owned[owner].append(line)
        return owned


def _in_code(sense: Sense) -> Sense:
    return sense if sense.unit or sense.role else Sense("literal")


def _people_in(seen: Seen, shown: str) -> Iterator[str]:
    for text in seen.raw:
        checkpoint()
        for one, several in set(_PERSON.findall(text)):
            yield from _LOGIN.findall((one or several.replace("[bot]", "")).lower())
    yield from map(str.lower, _NAMED.findall(shown))
