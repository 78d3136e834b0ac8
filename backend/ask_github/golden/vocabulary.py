"""The rules and word lists that all patterns share: the entries of prompts/vocabulary."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Annotated, TypeVar

import yaml
from pydantic import AfterValidator, Field

from ask_github.golden.patterns import (
    AnyOrder,
    Choice,
    Constant,
    Node,
    Rule,
    Series,
    Slot,
    Word,
    leaves,
    parse_pattern,
)
from ask_github.golden.slots import Reserved
from ask_github.library.kind import Kind, LineError
from ask_github.library.yaml_entry import Entry, yaml_parser
from ask_github.request.subject import SubjectKind

ANY = " "
T = TypeVar("T")
_NUMBER_SIGN = re.compile(r" #(?:\d| ?\{)")


def _checked(text: str) -> str:
    parse_pattern(text)
    return text


Pattern = Annotated[str, AfterValidator(_checked)]


class VocabularyFile(Entry):
    rules: dict[str, list[Pattern]] = Field(default_factory=dict)
    """A rule that several files define has the choices of them all."""
    about: dict[SubjectKind, dict[str, list[Pattern]]] = Field(default_factory=dict)
    """Further choices for rules, while a thread is about that kind of subject."""
    never_names: str = ""
    """Words that no slot takes unless they are quoted."""
    not_repositories: str = ""
    """Words that, like those of the rules, are no unquoted repository, user or branch; `src/` is no owner."""
    doubtful_names: str = ""
    """Words that may be a user or a branch, but too often are not for a template to answer."""
    usual_branches: str = ""
    """Names, and first parts such as `feature/`, that mean a branch without the word "branch"."""


def refusing_cut_text(parser: Callable[[str], T]) -> Callable[[str], T]:
    """YAML reads the end of an unquoted `show PR #12` as a comment, and nothing else would notice."""

    def parse(text: str) -> T:
        if _NUMBER_SIGN.search(text):
            for line, after in _after_plain_scalars(text):
                if _NUMBER_SIGN.match(after):
                    raise LineError(line, "YAML reads # as the start of a comment; put the text in quotes")
        return parser(text)

    return parse


def _after_plain_scalars(text: str) -> Iterator[tuple[int, str]]:
    lines = text.split("\n")
    with suppress(yaml.YAMLError, IndexError):  # the parser reports broken YAML
        for token in yaml.scan(text, Loader=yaml.CBaseLoader):
            if isinstance(token, yaml.ScalarToken) and token.plain and (end := token.end_mark):
                yield end.line + 1, lines[end.line][end.column :]


VOCABULARY = Kind("vocabulary", ".yaml", refusing_cut_text(yaml_parser(VocabularyFile)))


class RuleError(Exception):
    def __init__(self, rule: str, cause: str) -> None:
        super().__init__(f"<{rule}> {cause}")
        self.rule = rule


class Vocabulary:
    def __init__(self, files: Iterable[VocabularyFile], about: SubjectKind | None = None) -> None:
        files = self._files = list(files)
        self._variants: dict[SubjectKind, Vocabulary] = {}
        choices: dict[str, list[Node]] = {}
        for file in files:
            for name, patterns in (
                *file.rules.items(),
                *(file.about.get(about, {}) if about else {}).items(),
            ):
                for node in map(parse_pattern, patterns):
                    choices.setdefault(name, []).extend(node.items if isinstance(node, Choice) else [node])
        self.rules = {name: Choice(tuple(nodes)) for name, nodes in choices.items()}
        every_leaf = [leaf for node in self.rules.values() for leaf in leaves(node)]
        self.slot_names = slot_names(every_leaf)
        never = frozenset(word for file in files for word in file.never_names.lower().split())
        others = {word for file in files for word in file.not_repositories.lower().split()}
        words = {leaf.tokens[0] for leaf in every_leaf if isinstance(leaf, Word) and len(leaf.tokens) == 1}
        branches = frozenset(word for file in files for word in file.usual_branches.split())
        doubtful = frozenset(word for file in files for word in file.doubtful_names.lower().split())
        self.reserved = Reserved(never, never | others | words | branches, branches, doubtful)
        self._starts: dict[Node, frozenset[str | None]] = {}
        self._needs: dict[Node, list[frozenset[str]]] = {}
        self._sound: set[str] = set()

    def about(self, kind: SubjectKind | None) -> "Vocabulary":
        """With what can be said of a thread's subject of this kind."""
        if kind and kind not in self._variants:
            self._variants[kind] = Vocabulary(self._files, kind)
        return self._variants[kind] if kind else self

    def check(self, node: Node, within: frozenset[str] = frozenset()) -> None:
        """Raises RuleError if the pattern leads to a rule that does not exist, or that leads to itself."""
        for leaf in leaves(node):
            if isinstance(leaf, Slot) and f"{leaf.type}_phrase" in self.rules:
                leaf = Rule(f"{leaf.type}_phrase")
            if not isinstance(leaf, Rule) or leaf.name in self._sound:
                continue
            if leaf.name not in self.rules:
                raise RuleError(leaf.name, "is not a rule of the vocabulary")
            if leaf.name in within:
                raise RuleError(leaf.name, "refers to itself")
            self.check(self.rules[leaf.name], within | {leaf.name})
            self._sound.add(leaf.name)

    def needs(self, node: Node) -> list[frozenset[str]]:
        """A request can fit the pattern only if it holds a token of each of these sets."""
        if (known := self._needs.get(node)) is None:
            known = self._needs[node] = self._find_needs(node)
        return known

    def _find_needs(self, node: Node) -> list[frozenset[str]]:
        if isinstance(node, Word):
            return [frozenset(node.tokens[:1])]
        if isinstance(node, Rule):
            return self.needs(self.rules[node.name])
        if isinstance(node, Series | AnyOrder):
            return [need for item in node.items for need in self.needs(item)]
        if isinstance(node, Choice) and (each := list(map(self.needs, node.items))) and all(each):
            return each[0] if len(each) == 1 else [frozenset().union(*(min(one, key=len) for one in each))]
        return []

    def starts(self, node: Node) -> frozenset[str | None]:
        """The tokens that can come first; among them ANY for a slot, and None if it can take no token."""
        if (known := self._starts.get(node)) is None:
            known = self._starts[node] = self._find_starts(node)
        return known

    def _find_starts(self, node: Node) -> frozenset[str | None]:
        if isinstance(node, Word | Slot | Constant):
            return frozenset(
                {node.tokens[0] if isinstance(node, Word) else ANY if isinstance(node, Slot) else None}
            )
        if isinstance(node, Rule):
            return self.starts(self.rules.get(node.name, Choice(())))
        if isinstance(node, Choice):
            return frozenset().union(*map(self.starts, node.items))
        starts: set[str | None] = set()
        optional = True
        for item in node.items:
            if optional or isinstance(node, AnyOrder):
                starts |= self.starts(item) - {None}
                optional = optional and None in self.starts(item)
        return frozenset(starts | {None} if optional else starts)


def slot_names(nodes: Iterable[Node]) -> frozenset[str]:
    return frozenset(node.name for node in nodes if isinstance(node, Slot | Constant))
