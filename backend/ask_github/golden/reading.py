"""Every way in which a request's tokens fit a pattern."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

from ask_github.golden.dates import date_range
from ask_github.golden.patterns import AnyOrder, Choice, Constant, Node, Rule, Series, Slot, Word
from ask_github.golden.slots import SLOT_TYPES, SlotValue, names_an_item, topics
from ask_github.golden.tokens import Token, spelled
from ask_github.golden.vocabulary import ANY, Vocabulary

Filled = frozenset[tuple[str, SlotValue]]
State = tuple[int, Filled]
"""The position of the next token, and the slots filled on the way to it."""

_WIDEST_GAP = 16  # tokens; it bounds the work on a request that is all filler
_NO_SLOTS: Filled = frozenset()
_PLACES = frozenset({"repo", "org", "everywhere"})
_NO_CHOICE = Choice(())
_CLOSING, _FAVOUR_CLOSING = Rule("closing"), Rule("favour_closing")
FRAME_RULES = ("filler", "particle", "anywhere", "opening", "closing", "favour", "favour_closing")
"""The rules that apply round and within every pattern."""
QUESTION_RULES = ("not_in_question", "in_question")


class Matcher:
    """Matches at any position, passing over what `gaps` allows before each word or slot."""

    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, now: datetime, zone: tzinfo) -> None:
        self.tokens = tokens
        self.gaps: list[set[State]] = [{(position, _NO_SLOTS)} for position in range(len(tokens) + 1)]
        self.furthest = 0
        self._texts = tuple(token.text for token in tokens)
        self._next = [self._next_tokens(position) for position in range(len(self.gaps))]
        self.vocabulary = vocabulary
        self._now = now
        self._zone = zone
        self._known: dict[tuple[str, int], set[State]] = {}

    @classmethod
    def of(cls, tokens: list[Token], vocabulary: Vocabulary, now: datetime, zone: tzinfo) -> "Matcher":
        """Fillers may stand within <anywhere>; both, and particles, within a pattern."""
        matcher = cls(tokens, vocabulary, now, zone)
        steps: list[set[State]] = [set() for _ in tokens]
        for rules in (("filler",), ("particle", "anywhere")):
            for position, token in enumerate(tokens):
                for rule in rules:
                    if token.joined or rule != "particle":
                        steps[position] |= matcher._rule(rule, position)
            for position in reversed(range(len(tokens))):
                for end, slots in steps[position]:
                    if end > position:
                        near = {state for state in matcher.gaps[end] if state[0] - position <= _WIDEST_GAP}
                        matcher.gaps[position] |= _merged(slots, near)
                matcher._next[position] = matcher._next_tokens(position)
            matcher._known.clear()
        matcher.furthest = 0
        return matcher

    def readings(self, pattern: Node) -> list[dict[str, SlotValue]]:
        """The slots of each reading that accounts for the whole request."""
        states = {(0, _NO_SLOTS)} | self._rule("opening", 0)
        states = self._follow(states, pattern)
        states |= self._follow(states, _CLOSING)
        states |= self._follow(self._follow(self._rule("favour", 0), pattern), _FAVOUR_CLOSING)
        ends = {state for position, slots in states for state in _merged(slots, self.gaps[position])}
        self.furthest = max([self.furthest, *(position for position, _ in ends)])
        return [dict(slots) for position, slots in ends if position == len(self.tokens)]

    def holds(self, rule: str) -> bool:
        """Whether the rule fits anywhere in the request."""
        return any(self._rule(rule, position) for position in range(len(self.tokens)))

    def spans(self, rule: str) -> list[tuple[int, int, dict[str, SlotValue]]]:
        """Wherever the rule fits: its first token, the one after its last, and its slots."""
        starts = range(len(self.tokens))
        return [(start, end, dict(slots)) for start in starts for end, slots in self._rule(rule, start)]

    def _next_tokens(self, position: int) -> set[str | None]:
        return {None, ANY, *(self._texts[at] for at, _ in self.gaps[position] if at < len(self._texts))}

    def _follow(self, states: Iterable[State], node: Node) -> set[State]:
        found: dict[int, set[State]] = {}
        following: set[State] = set()
        for position, slots in states:
            if position not in found:
                found[position] = self._match(node, position)
            following |= _merged(slots, found[position])
        return following

    def _match(self, node: Node, position: int) -> set[State]:
        if self._next[position].isdisjoint(self.vocabulary.starts(node)):
            return set()
        if isinstance(node, Word):
            size = len(node.tokens)
            gaps = self.gaps[position]
            return {(at + size, slots) for at, slots in gaps if self._texts[at : at + size] == node.tokens}
        if isinstance(node, Rule):
            return self._rule(node.name, position)
        if isinstance(node, Choice):
            return self._choice(node, position)
        if isinstance(node, Series):
            states = {(position, _NO_SLOTS)}
            for item in node.items:
                if not (states := self._follow(states, item)):
                    break
            return states
        if isinstance(node, Constant):
            return {(position, frozenset({(node.name, node.value)}))}
        return self._slot(node, position) if isinstance(node, Slot) else self._any_order(node, position)

    def _rule(self, name: str, position: int) -> set[State]:
        if (states := self._known.get((name, position))) is None:
            rule = self.vocabulary.rules.get(name)
            states = self._known[name, position] = self._choice(rule, position) if rule else set()
        return states

    def _choice(self, node: Choice, position: int) -> set[State]:
        states: set[State] = set()
        for first in self._next[position]:
            for item in node.by_first_token.get(first, ()):
                states |= self._match(item, position)
        return states

    def _any_order(self, node: AnyOrder, position: int) -> set[State]:
        """Parts that take tokens are tried in every order; the rest must be able to take none."""
        known: dict[int, list[set[State]]] = {}
        pending = [(position, _NO_SLOTS, frozenset(range(len(node.items))))]
        seen = set(pending)
        states: set[State] = set()
        while pending:
            at, slots, left = pending.pop()
            if at not in known:
                known[at] = [self._match(item, at) for item in node.items]
            if all((at, _NO_SLOTS) in known[at][index] for index in left):
                states.add((at, slots))
            for index in left:
                for end, more in _merged(slots, known[at][index]):
                    if end > at and (step := (end, more, left - {index})) not in seen:
                        seen.add(step)
                        pending.append(step)
        return states

    def _question(self, node: Slot, position: int) -> set[State]:
        """Any run of words that asks for no write and names no other item. Its value is the whole request."""
        pending: list[State] = [(position, frozenset({(node.name, spelled(self.tokens).lower())}))]
        states: set[State] = set()
        while pending:
            start, filled = pending.pop()
            for at, slots in _merged(filled, self.gaps[start]):
                new = {(end, slots) for end in self._question_steps(at)} - states
                states |= new
                pending += new
        return states

    def _question_steps(self, at: int) -> set[int]:
        if at == len(self.tokens):
            return set()
        barred, allowed = (self._ends_from(rule, at) for rule in QUESTION_RULES)
        return allowed if barred or names_an_item(self.tokens[at], self.vocabulary.reserved) else {at + 1}

    def _ends_from(self, rule: str, at: int) -> set[int]:
        """Where the rule ends, if it starts with this very token and passes over no repository."""
        if self._texts[at] not in self.vocabulary.starts(self.vocabulary.rules.get(rule, _NO_CHOICE)):
            return set()
        return {end for end, slots in self._rule(rule, at) if not slots}

    def _slot(self, node: Slot, position: int) -> set[State]:
        if node.type == "question":
            return self._question(node, position)
        states: set[State] = set()
        for at, slots in self.gaps[position]:
            if at < len(self.tokens):
                value = SLOT_TYPES[node.type](self.tokens[at], self.vocabulary.reserved)
                if value is not None:
                    states |= _merged(slots, {(at + 1, frozenset({(node.name, value)}))})
            if node.type == "topic":
                for size, topic in topics(self.tokens[at:], self.vocabulary.reserved):
                    states |= _merged(slots, {(at + size, frozenset({(node.name, topic)}))})
            for end, parts in self._rule(f"{node.type}_phrase", at):
                if (value := self._from_phrase(node, dict(parts))) is not None:
                    states |= _merged(slots, {(end, frozenset({(node.name, value)}))})
        return states

    def _from_phrase(self, node: Slot, parts: dict[str, SlotValue]) -> SlotValue | None:
        """A rule named after a type gives other ways to say its values: "three", "last week"."""
        if not _PLACES.isdisjoint(parts):  # "in acme/web last week" is not "in the last week"
            return None
        return date_range(parts, self._now, self._zone) if node.type == "dates" else parts.get("value")


def _merged(slots: Filled, states: set[State]) -> set[State]:
    """The states with these slots added, less those in which a slot would have two values."""
    if not slots:
        return states
    joined = ((position, slots | more) for position, more in states)
    return {state for state in joined if len(dict(state[1])) == len(state[1])}
