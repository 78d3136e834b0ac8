"""Matches a request against the golden queries, without guessing."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cached_property, partial

from ask_github.core.clock import utc_now
from ask_github.core.language import language_of
from ask_github.github.catalogue import Catalogue
from ask_github.golden.answers import MACROS
from ask_github.golden.doubts import FIELD, MARKS, doubts
from ask_github.golden.entry import GOLDEN
from ask_github.golden.examples import worked_example
from ask_github.golden.helpers import HELPER_NAMES
from ask_github.golden.match import Match
from ask_github.golden.patterns import Choice, Node, Rule, leaves, parse_pattern
from ask_github.golden.reading import FRAME_RULES, QUESTION_RULES, Matcher
from ask_github.golden.slots import Slots
from ask_github.golden.tokens import Token, spelled, tokenise
from ask_github.golden.vocabulary import VOCABULARY, RuleError, Vocabulary, slot_names
from ask_github.library.prompts import Prompts
from ask_github.plans.fitting import FittedStep, UnsupportedStep, fittings
from ask_github.plans.templates import TEMPLATE_FAULTS

MAX_CHARS = 500
MAX_TOKENS = 80
_NEAR = 0.75  # below this share of a request, a plan is more often noise than help
GITHUB = "https://github.com"
_MACRO_NAME = re.compile(r"\{%[-+]?\s*macro\s+(\w+)")


@dataclass(frozen=True)
class Explanation:
    match: Match | None
    reason: str
    nearest: str | None = None
    """The query that came closest, when none matched."""
    accounted: float = 1
    """The share of the request that it accounts for."""


@dataclass(frozen=True)
class _Pattern:
    name: str
    node: Node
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
        self._plans: dict[str, list[FittedStep]] = {}
        patterns = [pattern for name in self.entries for pattern in self._load(name)]
        self._patterns = sorted(patterns, key=lambda pattern: (pattern.is_open, pattern.name))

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
        matcher = Matcher.of(tokens, self.vocabulary, now, zone)
        language = language_of(request)
        matching = partial(
            Match, language=language, now=now, zone=zone, web_url=web_url, prompts=self._prompts
        )
        matches: list[Match] = []
        refusal = closest = None
        for pattern in self._patterns:
            reached, name = matcher.furthest, pattern.name
            if pattern.is_open and any("question" not in match.slots for match in matches):
                break
            for slots in matcher.readings(pattern.node):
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
                matches.append(
                    matching(name, query, self._plans[name], kept, *reads, doubts(slots, query.shows, repo))
                )
            if pattern.is_open:
                matcher.furthest = reached
            closest = name if matcher.furthest > reached else closest
        return _best(matches) if matches else refusal or _unaccounted(tokens, matcher.furthest, closest)

    def worked_example(self, request: str) -> str | None:
        """The plan of the query that accounts for part of the request, for the agent. It triggers nothing."""
        explain = partial(self.explain, now=utc_now(), zone=UTC)
        near = explain(request)
        query = (
            self.entries[near.nearest]
            if near.nearest in self._plans and _NEAR <= near.accounted < 1
            else None
        )
        if query and query.tests and (match := explain(query.tests[0].request).match):
            with suppress(*TEMPLATE_FAULTS):
                return worked_example(query.tests[0].request, match, self._catalogue)
        return None

    @cached_property
    def routing_examples(self) -> list[tuple[str, tuple[str, ...]]]:
        return [
            (case.request, tuple(case.route or case.calls or query.tools))
            for query in map(self.entries.__getitem__, self._plans)
            for case in query.tests
        ]

    def _load(self, name: str) -> list[_Pattern]:
        """A disabled query keeps its patterns, so that `explain` can say why it did not run."""
        query = self.entries[name]
        if not query.enabled:
            return []
        nodes = [parse_pattern(text) for text in query.patterns]
        try:
            frame = self.vocabulary.rules.keys() & {*FRAME_RULES, *QUESTION_RULES}
            self.vocabulary.check(Choice((*map(Rule, frame), *nodes)))
        except RuleError as error:
            self.disabled[name] = f"{self._place(name, f'<{error.rule}>')}: {error}"
            return []
        patterns = [_Pattern(name, node, "question" in slot_names(leaves(node))) for node in nodes]
        own_slots = slot_names(leaf for node in nodes for leaf in leaves(node))
        if unknown := min(
            query.variables - self._builtins - self.vocabulary.slot_names - own_slots - query.defaults.keys(),
            default=None,
        ):
            self.disabled[name] = f"{self._place(name, unknown)}: {unknown} is no slot, step, helper or macro"
            return patterns
        try:
            self._plans[name] = [fittings(step, self._catalogue)[0] for step in query.plan]
        except UnsupportedStep as why:
            self.disabled[name] = str(why)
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

    def _reads(self, name: str, slots: Slots, repo: str | None) -> tuple[frozenset[str], bool]:
        """The slots that a query reads, and whether this request runs it on one repository."""
        query = self.entries[name]
        scoped = bool(repo or "repo" in slots) and "repo" in query.variables
        return query.variables - self._builtins, scoped or self._implies_repository(name)

    def _implies_repository(self, name: str) -> bool:
        return self.entries[name].repository == "required" or any(step.implied for step in self._plans[name])

    def _refusal(self, name: str, slots: Slots, repo: str | None) -> str | None:
        """The words fit; a slot that the plan would ignore still leaves the request unaccounted for."""
        query = self.entries[name]
        if name in self.disabled:
            return f"{name} fits but is disabled: {self.disabled[name]}."
        used = query.variables | MARKS | ({"summary"} if query.instruction else set())
        if self._implies_repository(name):
            used |= {"repo"}
        if ignored := min((slot for slot in slots.keys() - used if not slot.startswith(FIELD)), default=None):
            return f"{name} would ignore {ignored} = {slots[ignored]}."
        if _is_other_repository(slots, repo):
            return f"“{slots.get('repo')}” may be a topic within {repo} and not another repository."
        return None


def _is_other_repository(slots: Slots, repo: str | None) -> bool:
    """Whether a bare name was read as a repository that is not the `repo` argument."""
    name = str(slots.get("repo")).lower()
    return bool("unsure" in slots and repo and name != repo.lower().rpartition("/")[2])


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
