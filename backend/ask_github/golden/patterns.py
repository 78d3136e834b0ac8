"""The pattern syntax: `(a|b) [optional] (in; any; order) <rule> {slot} {name:type} {name=value}`.

The syntax is hassil's, but the matcher is our own: it reads Korean by syllable, so spacing does not
matter, and a slot takes one token where a wildcard would take the rest of the sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ask_github.golden.slots import SLOT_TYPES
from ask_github.golden.tokens import tokenise

_MAX_DEPTH = 20
_MAX_ANY_ORDER = 12
_PIECE = re.compile(r"<\w+>|\{[^{}]*\}|[()\[\]|;<>{}?]|[^\s()\[\]|;<>{}?]+")
_SLOT = re.compile(r"\{([a-z_]\w*)(?::(\w+)|=([^{}]+))?\}")
_SUFFIX = re.compile(r"(?<![\w-])([A-Za-z]+)\[([a-z]+(?:\|[a-z]+)*)\]")
_CLOSER = {"(": ")", "[": "]"}


@dataclass(eq=False, slots=True)
class Word:
    tokens: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Rule:
    name: str


@dataclass(eq=False, slots=True)
class Slot:
    name: str
    type: str


@dataclass(eq=False, slots=True)
class Constant:
    name: str
    value: str | int


@dataclass(eq=False, slots=True)
class Series:
    items: tuple["Node", ...]


@dataclass(eq=False, slots=True)
class AnyOrder:
    items: tuple["Node", ...]


@dataclass(eq=False)
class Choice:
    items: tuple["Node", ...]

    @cached_property
    def by_first_token(self) -> dict[str | None, list["Node"]]:
        """Under None are the choices that do not start with a word."""
        index: dict[str | None, list[Node]] = {}
        for item in self.items:
            first = item.items[0] if isinstance(item, Series) and item.items else item
            index.setdefault(first.tokens[0] if isinstance(first, Word) else None, []).append(item)
        return index


Node = Word | Rule | Slot | Constant | Series | AnyOrder | Choice
NOTHING = Series(())


@lru_cache(maxsize=16384)
def parse_pattern(text: str) -> Node:
    """Raises ValueError, naming the cause."""
    spelled_out = _SUFFIX.sub(lambda m: f"({m[1]}|{'|'.join(m[1] + end for end in m[2].split('|'))})", text)
    node = _group(iter(_PIECE.findall(spelled_out)), None, 0)
    if node is NOTHING:
        raise ValueError("the pattern is empty")
    return node


def leaves(node: Node) -> Iterator[Word | Rule | Slot | Constant]:
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, Series | AnyOrder | Choice):
            pending += node.items
        else:
            yield node


def _group(pieces: Iterator[str], closer: str | None, depth: int) -> Node:
    if depth > _MAX_DEPTH:
        raise ValueError(f"brackets are nested more than {_MAX_DEPTH} deep")
    parts: list[list[list[Node]]] = [[[]]]  # split at each ; and then at each |
    for piece in pieces:
        if piece == closer:
            break
        if piece == ";":
            parts.append([[]])
        elif piece == "|":
            parts[-1].append([])
        elif piece in _CLOSER:
            inner = _group(pieces, _CLOSER[piece], depth + 1)
            parts[-1][-1].append(inner if piece == "(" else _optional(inner))
        elif leaf := _leaf(piece):
            parts[-1][-1].append(leaf)
    else:
        if closer:
            raise ValueError(f"a bracket is not closed: {closer} is missing")
    if len(parts) > _MAX_ANY_ORDER:
        raise ValueError(f"at most {_MAX_ANY_ORDER} parts can come in any order")
    return _join(AnyOrder, [_join(Choice, list(map(_series, choices))) for choices in parts])


def _series(items: list[Node]) -> Node:
    return NOTHING if not items else items[0] if len(items) == 1 else Series(tuple(items))


def _optional(node: Node) -> Node:
    return Choice((*(node.items if isinstance(node, Choice) else (node,)), NOTHING))


def _join(kind: type[Choice | AnyOrder], items: list[Node]) -> Node:
    if len(items) > 1 and NOTHING in items:
        raise ValueError(f"nothing stands on one side of a {'|' if kind is Choice else ';'}")
    return items[0] if len(items) == 1 else kind(tuple(items))


@lru_cache(maxsize=16384)
def _leaf(piece: str) -> Node | None:
    if piece in ")]<>{}":
        raise ValueError(f"{piece} has no partner")
    if piece == "?":
        return _optional(Word(("?",)))
    if piece[0] == "<":
        return Rule(piece[1:-1])
    if piece[0] != "{":
        tokens = tuple(token.text for token in tokenise(piece))
        if "" in tokens:
            raise ValueError(f"quoted text and addresses cannot be matched as words: {piece}")
        return Word(tokens) if tokens else None
    if not (slot := _SLOT.fullmatch(piece)):
        raise ValueError(f"{piece} is not {{type}}, {{name:type}} or {{name=value}}")
    name, kind, value = slot.groups()
    if value:
        return Constant(name, int(value) if value.isdecimal() else value)
    if (kind or name) not in SLOT_TYPES:
        raise ValueError(f"{kind or name} is not a type of slot; the types are {', '.join(SLOT_TYPES)}")
    return Slot(name, kind or name)
