"""Matches a request against the golden queries, without guessing."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import cached_property, partial

from ask_github.core.clock import utc_now
from ask_github.core.language import Language, language_of
from ask_github.github.catalogue import Catalogue
from ask_github.golden.answers import MACROS
from ask_github.golden.doubts import FIELD, HINTS, MARKS, doubts
from ask_github.golden.entry import GOLDEN
from ask_github.golden.examples import worked_example
from ask_github.golden.follow_ups import (
    ITEMS,
    PLACES,
    SUBJECT,
    from_json,
    goes_against_plan,
    has_two_orders,
    inherited,
    is_refinement,
    may_keep_filters,
    refined,
    swaps_rows,
)
from ask_github.golden.helpers import HELPER_NAMES
from ask_github.golden.match import Match
from ask_github.golden.patterns import NOTHING, Choice, Node, Rule, leaves, parse_pattern
from ask_github.golden.reading import FRAME_RULES, QUESTION_RULES, Matcher
from ask_github.golden.shortlist import Shortlist
from ask_github.golden.slots import Name, Slots, SlotValue
from ask_github.golden.tokens import Token, spelled, tokenise
from ask_github.golden.vocabulary import VOCABULARY, RuleError, Vocabulary, slot_names
from ask_github.library.prompts import Prompts
from ask_github.plans.fitting import FittedStep, UnsupportedStep, fittings
from ask_github.plans.templates import TEMPLATE_FAULTS
from ask_github.request.subject import SubjectKind, ThreadSubject

MAX_CHARS = 500
MAX_TOKENS = 80
_NEAR = 0.75  # below this share of a request, a plan is more often noise than help
_WIDER = frozenset({"org", "everywhere"})
_MAYBE_LISTS = (SubjectKind.LIST, SubjectKind.UNKNOWN)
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


_AMBIGUOUS = Explanation(None, "The vocabulary marks this wording as ambiguous.")


@dataclass(frozen=True)
class _Pattern:
    name: str
    node: Node
    is_open: bool
    """Whether it takes any question, and so is tried only when nothing else fits."""


@dataclass(frozen=True)
class _Asked:
    """What matching knows of a request beside its words."""

    language: Language
    now: datetime
    zone: tzinfo
    web_url: str
    repo: str | None
    owner: str | None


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
        self._shortlists: dict[Vocabulary, Shortlist] = {}

    def match(
        self,
        request: str,
        *,
        now: datetime,
        zone: tzinfo,
        repo: str | None = None,
        web_url: str = GITHUB,
        subject: ThreadSubject | None = None,
        owner: str | None = None,
    ) -> Match | None:
        """`repo` is the tool's argument, `subject` what the thread is about, `owner` the default owner."""
        return self.explain(
            request, now=now, zone=zone, repo=repo, web_url=web_url, subject=subject, owner=owner
        ).match

    def explain(
        self,
        request: str,
        *,
        now: datetime,
        zone: tzinfo,
        repo: str | None = None,
        web_url: str = GITHUB,
        subject: ThreadSubject | None = None,
        owner: str | None = None,
    ) -> Explanation:
        if len(request) > MAX_CHARS or len(tokens := tokenise(request, web_url)) > MAX_TOKENS:
            return Explanation(None, "The request is longer than any golden query.")
        asked = _Asked(language_of(request), now, zone, web_url, repo, owner)
        alone = self._alone(Matcher.of(tokens, self.vocabulary, now, zone), asked)
        if subject is None:
            return alone
        try:
            vocabulary = self.vocabulary.about(subject.kind)
            vocabulary.check(Choice(tuple(map(Rule, vocabulary.rules))))
        except RuleError as error:
            return Explanation(None, f"No follow-up can be read: {error}.")
        matcher = Matcher.of(tokens, vocabulary, now, zone)
        if refining := self._refining(matcher, asked, subject):
            return refining
        following = self._following(matcher, asked, subject, alone)
        last = self.entries.get(subject.query.name) if subject.query else None
        named_rows = {slots["rows"] for *_, slots in matcher.spans("rows")}
        if (match := following.match) and may_keep_filters(match, subject, last, named_rows):
            return Explanation(
                None, f"{match.name} would drop filters of the last request, which may be meant."
            )
        return following

    def _alone(self, matcher: Matcher, asked: _Asked) -> Explanation:
        """The request as if it had no thread."""
        matches: list[Match] = []
        refusal = closest = None
        for pattern in self._candidates(matcher):
            reached, name = matcher.furthest, pattern.name
            if pattern.is_open and any("question" not in match.slots for match in matches):
                break
            for slots in _readings(matcher, pattern.node, asked):
                if "ambiguous" in slots:
                    return replace(_AMBIGUOUS, nearest=name)
                if why := self._refusal(name, slots, asked.repo):
                    refusal = refusal or Explanation(None, why, name)
                    if pattern.is_open and _is_other_repository(slots, asked.repo):
                        return refusal
                    continue
                matches.append(self._match(name, slots, asked))
            if pattern.is_open:
                matcher.furthest = reached
            closest = name if matcher.furthest > reached else closest
        if matches:
            return _best(matches)
        return refusal or _unaccounted(matcher.tokens, matcher.furthest, closest)

    def _candidates(self, matcher: Matcher) -> list[_Pattern]:
        if (vocabulary := matcher.vocabulary) not in self._shortlists:
            self._shortlists[vocabulary] = Shortlist((pattern.node for pattern in self._patterns), vocabulary)
        places = self._shortlists[vocabulary].places({token.text for token in matcher.tokens})
        return [self._patterns[place] for place in places]

    def _refining(self, matcher: Matcher, asked: _Asked, subject: ThreadSubject) -> Explanation | None:
        """For a request that only changes the last one: "how many", "only mina's", "what about acme/web"."""
        readings = _readings(matcher, Rule("refinement"), asked)
        changes = [change for change in readings if is_refinement(change, subject)]
        if not changes:
            if any(swaps_rows(change, subject) for change in readings):
                return Explanation(None, "The request may keep the last one's filters, for other rows.")
            return None
        if any("ambiguous" in change for change in changes):
            return _AMBIGUOUS
        last = subject.query
        if last is None or last.name not in self._plans:
            return Explanation(None, "The request changes one that no golden query answered.")
        before = from_json(last.slots)
        if any(goes_against_plan(change, before, self.entries[last.name]) for change in changes):
            return Explanation(None, f"{last.name} would give that change another meaning.")
        replies = [change for change in changes if "reply" in change]
        if replies or (len(matcher.tokens) == 1 and "repo" in changes[0]):  # a name has no language
            asked = replace(asked, language=last.language)
        matches = [
            replace(self._match(last.name, slots, replace(asked, repo=None)), subject=subject, refines=True)
            for change in replies or changes
            if (slots := refined(before, change)) is not None
            and not self._refusal(last.name, slots, asked.repo)
        ]
        return _best(matches) if matches else Explanation(None, f"{last.name} cannot be changed in that way.")

    def _following(
        self, matcher: Matcher, asked: _Asked, subject: ThreadSubject, alone: Explanation
    ) -> Explanation:
        """A request takes the subject, or plainly names another, or is left to the model."""
        own = alone.match
        if subject.kind is None or (own and (PLACES | ITEMS) & own.slots.keys()):
            return alone
        taken = inherited(subject)
        readings = [
            (pattern.name, slots)
            for pattern in self._candidates(matcher)
            if taken and not pattern.is_open
            for slots in _readings(matcher, pattern.node, asked)
            if slots.pop(SUBJECT, None) and slots.get("repo", taken["repo"]) == taken["repo"]
        ]
        if any("ambiguous" in slots for _, slots in readings):
            return _AMBIGUOUS
        if readings and any(PLACES.isdisjoint(slots) for slots in matcher.readings(NOTHING)):
            readings = []  # a greeting says nothing of the subject
        leaves_it = matcher.holds("another_subject")
        if own and taken and subject.kind in own.query.subjects and not (readings or leaves_it):
            readings = [(own.name, {**own.slots, **own.fields})]
        matches = [
            replace(self._match(name, taken | slots, asked), subject=subject)
            for name, slots in readings
            if not self._refusal(name, taken | slots, asked.repo)
        ]
        if matches:
            return _best(matches)
        if own and subject.kind in _MAYBE_LISTS and matcher.holds("narrowing"):
            return Explanation(None, f"{own.name} would drop the last list's filters, which may be meant.")
        if own is None or leaves_it or own.needs_login or not own.needs_repository:
            return alone
        return Explanation(None, f"{own.name} does not take the thread's subject, which may be meant.")

    def _match(self, name: str, slots: Slots, asked: _Asked) -> Match:
        query = self.entries[name]
        fields = {slot: value for slot, value in slots.items() if slot.startswith(FIELD) or slot in HINTS}
        return Match(
            name,
            query,
            self._plans[name],
            {slot: value for slot, value in slots.items() if slot not in fields},
            *self._reads(name, slots, asked.repo),
            doubts(slots, query.shows, asked.repo),
            asked.language,
            asked.now,
            asked.zone,
            asked.web_url,
            self._prompts,
            fields,
        )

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
        """Each case's request, with the tools and readers that answer it."""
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
            query.variables.difference(
                self._builtins, HINTS, self.vocabulary.slot_names, own_slots, query.defaults
            ),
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
        is_wider = "repo" not in slots and not _WIDER.isdisjoint(slots)
        return query.variables - self._builtins, not is_wider and (scoped or self._implies_repository(name))

    def _implies_repository(self, name: str) -> bool:
        return self.entries[name].repository == "required" or any(step.implied for step in self._plans[name])

    def _refusal(self, name: str, slots: Slots, repo: str | None) -> str | None:
        """The words fit; a slot that the plan would ignore still leaves the request unaccounted for."""
        query = self.entries[name]
        if name in self.disabled:
            return f"{name} fits but is disabled: {self.disabled[name]}."
        used = query.variables | MARKS | HINTS | ({"summary"} if query.instruction else set())
        if self._implies_repository(name):
            used |= {"repo"}
        if ignored := min((slot for slot in slots.keys() - used if not slot.startswith(FIELD)), default=None):
            return f"{name} would ignore {ignored} = {slots[ignored]}."
        if has_two_orders(slots, query):
            return f"{name} has one order, and the request gives two."
        if _is_other_repository(slots, repo):
            return f"“{slots.get('repo')}” may be a topic within {repo} and not another repository."
        return None


def _readings(matcher: Matcher, node: Node, asked: _Asked) -> list[dict[str, SlotValue]]:
    readings = matcher.readings(node)
    return [
        _with_owner(slots, asked)
        for slots in readings
        if slots.pop("language", asked.language) == asked.language
    ]


def _with_owner(slots: dict[str, SlotValue], asked: _Asked) -> dict[str, SlotValue]:
    """A bare name that is the default owner's means the owner. Any other stays in doubt."""
    owner = (asked.owner or "").strip("@/").lower()
    is_given = (asked.repo or "").lower().rpartition("/")[2] == owner
    if "unsure" in slots and "org" not in slots and str(slots.get("repo")).lower() == owner and not is_given:
        del slots["unsure"]
        slots["org"] = Name(slots.pop("repo"))
    if slots.pop("unsure_org", None) and str(slots["org"]).lower() != owner:
        slots["doubt"] = "yes"
    return slots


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

    best = min(matches, key=lambda match: (rank(match), -len(match.fields)))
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
