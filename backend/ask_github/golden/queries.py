"""Matches a request against the golden queries, without guessing."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cached_property, lru_cache, partial
from typing import Any

from ask_github.core.clock import utc_now
from ask_github.core.language import language_of
from ask_github.github.catalogue import Catalogue
from ask_github.golden.doubts import FIELD, FROM_THE_RESULTS, MARKS, doubts
from ask_github.golden.entry import GOLDEN, GoldenQuery
from ask_github.golden.examples import worked_example
from ask_github.golden.helpers import HELPER_NAMES
from ask_github.golden.patterns import Node, Rule, leaves, parse_pattern
from ask_github.golden.reading import FRAME_RULES, QUESTION_RULES, Reader
from ask_github.golden.support import repository_arguments, unsupported
from ask_github.golden.templates import MACROS, TEMPLATE_FAULTS, as_template, variables
from ask_github.golden.tokens import Token, spelled, tokenise
from ask_github.golden.vocabulary import VOCABULARY, Needs, RuleError, Vocabulary, slot_names
from ask_github.library.prompts import Prompts

MAX_CHARS = 500
MAX_TOKENS = 80
_NEAR = 0.75  # below this share of a request, a plan is more often noise than help
GITHUB = "https://github.com"
_MACRO_NAME = re.compile(r"\{%[-+]?\s*macro\s+(\w+)")


@dataclass(frozen=True)
class Match:
    name: str
    query: GoldenQuery
    slots: Mapping[str, Any]
    slot_names: frozenset[str]
    """Every slot that the query reads, filled or not."""
    needs_repository: bool
    """Whether the plan runs on one repository, named in the request or not."""
    doubts: tuple[str, ...]
    """Why no template may answer, in sentences to the model."""
    language: str
    now: datetime
    zone: tzinfo
    web_url: str
    prompts: Prompts

    @property
    def uses_model(self) -> bool:
        return self.query.answer is None or "summary" in self.slots or bool(self.doubts)

    @property
    def instruction(self) -> str:
        is_own = self.query.answer is None or "summary" in self.slots
        return " ".join([(is_own and self.query.instruction) or FROM_THE_RESULTS, *self.doubts])

    @property
    def slot_texts(self) -> dict[str, str]:
        """As a test case gives them."""
        return {name: str(self.slots[name]) for name in sorted(self.slots)}

    def applies(self, condition: str) -> bool:
        """A filter on a slot that the request left empty is no filter."""
        read = variables(as_template(condition)) & self.slot_names
        return not read or not read.isdisjoint({*self.slots, *self.query.defaults})


@dataclass(frozen=True)
class Explanation:
    match: Match | None
    reason: str
    nearest: str | None = None
    """The query that came closest, when none matched."""
    accounted: float = 1
    """The share of the request that it accounts for."""


@dataclass(frozen=True, eq=False)
class _Pattern:
    name: str
    node: Node
    needs: Needs
    is_open: bool
    """Whether it takes any question, and so is tried only when nothing else fits."""


class GoldenQueries:
    def __init__(self, prompts: Prompts, catalogue: Catalogue) -> None:
        self.entries = prompts.entries(GOLDEN)
        self.vocabulary = Vocabulary(prompts.entries(VOCABULARY).values())
        self.disabled: dict[str, str] = {}
        """Why each query that cannot run here cannot."""
        self._prompts = prompts
        self._catalogue = catalogue
        macros = {name for text in prompts.entries(MACROS).values() for name in _MACRO_NAME.findall(text)}
        self._builtins = HELPER_NAMES | macros | {"repo", "me"}
        patterns = [pattern for name in self.entries for pattern in self._load(name)]
        self._index = _index_by_rarest_need(patterns)

    @staticmethod
    @lru_cache(maxsize=8)
    def of(prompts: Prompts, catalogue: Catalogue) -> "GoldenQueries":
        return GoldenQueries(prompts, catalogue)

    def match(
        self, request: str, *, now: datetime, zone: tzinfo, repo: str | None = None, web_url: str = GITHUB
    ) -> Match | None:
        """`repo` is the tool's argument of that name."""
        return self.explain(request, now=now, zone=zone, repo=repo, web_url=web_url).match

    def explain(
        self, request: str, *, now: datetime, zone: tzinfo, repo: str | None = None, web_url: str = GITHUB
    ) -> Explanation:
        if len(request) > MAX_CHARS or len(tokens := tokenise(request, web_url)) > MAX_TOKENS:
            return Explanation(None, "The request is longer than any golden query.")
        if not (patterns := self._candidates(tokens)):
            return Explanation(None, "No pattern has the words of this request.")
        reader = Reader.of(tokens, self.vocabulary, now, zone)
        language = language_of(request)
        matching = partial(
            Match, language=language, now=now, zone=zone, web_url=web_url, prompts=self._prompts
        )
        matches: list[Match] = []
        refusal = closest = None
        for pattern in patterns:
            reached, name = reader.furthest, pattern.name
            if pattern.is_open and any("question" not in match.slots for match in matches):
                break
            for slots in reader.readings(pattern.node):
                if slots.pop("language", language) != language:
                    continue
                if "ambiguous" in slots:
                    return Explanation(None, "The vocabulary marks this wording as ambiguous.", name)
                if why := self._refusal(name, slots, repo):
                    refusal = refusal or Explanation(None, why, name)
                    if pattern.is_open and _is_other_repository(slots, repo):
                        return refusal
                    continue
                query = self.entries[name]
                kept = {slot: value for slot, value in slots.items() if not slot.startswith(FIELD)}
                reads = self._reads(name, slots, repo)
                matches.append(matching(name, query, kept, *reads, doubts(slots, query.shows, repo)))
            if pattern.is_open:
                reader.furthest = reached
            closest = name if reader.furthest > reached else closest
        return _best(matches) if matches else refusal or _unaccounted(tokens, reader.furthest, closest)

    def worked_example(self, request: str) -> str | None:
        """The plan of the query that accounts for part of the request, for the agent. It triggers nothing."""
        explain = partial(self.explain, now=utc_now(), zone=UTC)
        near = explain(request)
        query = self._runnable.get(near.nearest or "") if _NEAR <= near.accounted < 1 else None
        if query and query.tests and (match := explain(query.tests[0].request).match):
            with suppress(*TEMPLATE_FAULTS):
                return worked_example(query.tests[0].request, query, match.slots, self._catalogue)
        return None

    @cached_property
    def routing_examples(self) -> list[tuple[str, tuple[str, ...]]]:
        return [
            (case.request, tuple(case.route or case.calls or query.tools))
            for query in self._runnable.values()
            for case in query.tests
        ]

    @cached_property
    def _runnable(self) -> dict[str, GoldenQuery]:
        entries = self.entries.items()
        return {name: query for name, query in entries if query.enabled and name not in self.disabled}

    def _load(self, name: str) -> list[_Pattern]:
        """A disabled query keeps its patterns, so that `explain` can say why it did not run."""
        query = self.entries[name]
        if not query.enabled:
            return []
        nodes = [parse_pattern(text) for text in query.patterns]
        try:
            for rule in self.vocabulary.rules.keys() & {*FRAME_RULES, *QUESTION_RULES}:
                self.vocabulary.needs(Rule(rule))
            patterns = [
                _Pattern(name, node, self.vocabulary.needs(node), "question" in slot_names(leaves(node)))
                for node in nodes
            ]
        except RuleError as error:
            self.disabled[name] = f"{self._place(name, f'<{error.rule}>')}: {error}"
            return []
        own_slots = slot_names(leaf for node in nodes for leaf in leaves(node))
        if unknown := min(
            query.variables - self._builtins - self.vocabulary.slot_names - own_slots - query.defaults.keys(),
            default=None,
        ):
            self.disabled[name] = f"{self._place(name, unknown)}: {unknown} is no slot, step, helper or macro"
        elif why := next(filter(None, (unsupported(step, self._catalogue) for step in query.plan)), None):
            self.disabled[name] = why
        return patterns

    def _place(self, name: str, text: str) -> str:
        """The file and line at which the text stands: in the query, or else in the vocabulary."""
        files = self._prompts.files
        wanted = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
        for path in (GOLDEN.path(name), *(path for path in files if path.startswith(VOCABULARY.folder))):
            for number, line in enumerate(files[path].splitlines(), 1):
                if wanted.search(line):
                    return f"{path}, line {number}"
        return GOLDEN.path(name)

    def _candidates(self, tokens: list[Token]) -> list[_Pattern]:
        texts = {token.text for token in tokens}
        indexed = {pattern for text in (None, *texts) for pattern in self._index.get(text, ())}
        fitting = (pattern for pattern in indexed if not any(map(texts.isdisjoint, pattern.needs)))
        return sorted(fitting, key=lambda pattern: (pattern.is_open, pattern.name))

    def _reads(self, name: str, slots: Mapping[str, Any], repo: str | None) -> tuple[frozenset[str], bool]:
        """The slots that a query reads, and whether this request runs it on one repository."""
        query = self.entries[name]
        scoped = bool(repo or "repo" in slots) and "repo" in query.variables
        return query.variables - self._builtins, scoped or self._implies_repository(query)

    def _implies_repository(self, query: GoldenQuery) -> bool:
        tools = self._catalogue.tools
        return query.repository == "required" or any(
            repository_arguments(step, tools[step.tool]) for step in query.plan
        )

    def _refusal(self, name: str, slots: Mapping[str, Any], repo: str | None) -> str | None:
        """The words fit; a slot that the plan would ignore still leaves the request unaccounted for."""
        query = self.entries[name]
        if name in self.disabled:
            return f"{name} fits but is disabled: {self.disabled[name]}."
        used = query.variables | MARKS | ({"summary"} if query.instruction else set())
        if self._implies_repository(query):
            used |= {"repo"}
        if ignored := min((slot for slot in slots.keys() - used if not slot.startswith(FIELD)), default=None):
            return f"{name} would ignore {ignored} = {slots[ignored]}."
        if _is_other_repository(slots, repo):
            return f"“{slots.get('repo')}” may be a topic within {repo} and not another repository."
        return None


def _is_other_repository(slots: Mapping[str, Any], repo: str | None) -> bool:
    """Whether a bare name was read as a repository that is not the `repo` argument."""
    name = str(slots.get("repo")).lower()
    return bool("unsure" in slots and repo and name != repo.lower().rpartition("/")[2])


def _index_by_rarest_need(patterns: list[_Pattern]) -> dict[str | None, list[_Pattern]]:
    uses = Counter(need for pattern in patterns for need in pattern.needs)
    index: dict[str | None, list[_Pattern]] = defaultdict(list)
    for pattern in patterns:
        for token in min(pattern.needs, key=uses.__getitem__, default=(None,)):
            index[token].append(pattern)
    return index


def _best(matches: list[Match]) -> Explanation:
    """By priority, then the fewest slots, then one that a model reads. A tie would be a guess."""

    def rank(match: Match) -> tuple[int, bool, int, bool]:
        # A question may have passed over the repository's name.
        unplaced = "question" in match.slots and "repo" not in match.slots
        return -match.query.priority, unplaced, len(match.slots), not match.uses_model

    best = min(matches, key=rank)
    for other in matches:
        if rank(other) == rank(best) and (other.name, other.slots) != (best.name, best.slots):
            readings = " and as ".join(f"{match.name} {match.slot_texts}" for match in (best, other))
            return Explanation(None, f"The request can be read as {readings}.", best.name)
    return Explanation(best, f"{best.name} accounts for the whole request.")


def _unaccounted(tokens: list[Token], reached: int, closest: str | None) -> Explanation:
    rest = tokens[reached:]
    if closest is None or not rest:
        return Explanation(None, "No pattern fits the start of this request.")
    words = spelled(rest)
    return Explanation(None, f"{closest} does not account for “{words}”.", closest, reached / len(tokens))
