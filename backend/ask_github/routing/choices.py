"""From the chances of the labels to a model and a reader. Doubt means the main model, and no reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ask_github.core.model_choice import ModelChoice, ModelRole
from ask_github.library.prompts import Prompts
from ask_github.routing.entries import RoutingEntry, choice_rules
from ask_github.routing.lessons import (
    FOLLOW_UP,
    LABELS,
    MAIN,
    MODEL,
    NO_READER,
    READER,
    SMALL,
    WRITE,
    corrections,
    wording,
)

if TYPE_CHECKING:
    from ask_github_embeddings.labelling import Labelling

# A clause is read without the rest, so it counts only when it is plain: "... and merge it".
_PLAIN_CLAUSE = 0.95
# In a long task, the steps that only read outweigh the one that writes.
_STEP_OF_A_TASK = 0.5
_LIKELY = 0.5
_MAY_FOLLOW_UP = 0.2
_PLAINLY_CI = 0.9
_REASONS = {SMALL: "a look-up", MAIN: "a review or an open question", WRITE: "a write"}


@dataclass(frozen=True)
class Choices:
    model: ModelChoice
    reader: str | None = None
    """To run before the model is asked."""
    chances: dict[str, dict[str, float]] = field(default_factory=dict)
    """Of each label, by choice, for the request without its thread."""
    used_encoder: bool = False

    @property
    def is_look_up(self) -> bool:
        return self.model.role is ModelRole.SMALL

    @property
    def chance_of_write(self) -> float:
        return self.chances.get(MODEL, {}).get(WRITE, 0)

    @property
    def wants_opinion(self) -> bool:
        return self.model.reason == _REASONS[MAIN]

    @property
    def rests_on_a_clause(self) -> bool:
        whole = self.chances.get(MODEL, {})
        return any(
            self.model.reason == _REASONS[one] and whole.get(one, 1) < _LIKELY for one in (WRITE, MAIN)
        )

    @property
    def follows_up(self) -> bool:
        """The request says little without the one before it."""
        return self.chances.get(MODEL, {}).get(FOLLOW_UP, 0) >= _MAY_FOLLOW_UP


IN_DOUBT = Choices(ModelChoice(ModelRole.MAIN, "in doubt"))


def choices_from(
    prompts: Prompts,
    request: str,
    labelling: "Labelling | None",
    before: Choices | None,
    *,
    used_encoder: bool,
) -> Choices:
    """Without `labelling` the router is broken, and only corrections are known."""
    chances = {choice: labelling.chances(choice) for choice in LABELS} if labelling else {}
    taught = {choice: corrections(prompts).get((choice, wording(request))) for choice in LABELS}
    for choice, label in taught.items():
        if label:
            chances[choice] = [{other: float(other == label) for other in LABELS[choice]}]
    rules = choice_rules(prompts)
    model = ModelChoice(ModelRole.MAIN, "the router is unavailable")
    if MODEL in chances:
        clause_from = _STEP_OF_A_TASK if labelling and labelling.is_long else _PLAIN_CLAUSE
        model = _model(chances[MODEL], before, rules, clause_from)
        if model is IN_DOUBT.model and _asks_what_failed(chances, rules):
            model = ModelChoice(ModelRole.SMALL, _REASONS[SMALL])
    is_write = model.reason == _REASONS[WRITE]
    if taught[MODEL]:
        model = ModelChoice(model.role, "an example of the team's")
    wholes = {choice: each[0] for choice, each in chances.items()}
    # What a request has read decides whether its writes may run unattended, so nothing is read on a guess.
    reader = None if is_write else _reader(wholes.get(READER, {}), rules.reader_from)
    return Choices(model, reader, wholes, used_encoder)


def _asks_what_failed(chances: dict[str, list[dict[str, float]]], rules: RoutingEntry) -> bool:
    """Such a request sounds like an open question, but a log answers it and code can check the answer."""
    model, reader = chances[MODEL][0], chances.get(READER, [{}])[0]
    is_read = model[SMALL] + model[MAIN] >= rules.small_from
    return is_read and model[SMALL] > model[MAIN] and reader.get("ci", 0) >= _PLAINLY_CI


def _reader(chances: dict[str, float], reader_from: float) -> str | None:
    best = max(chances, key=chances.__getitem__, default=NO_READER)
    return best if best != NO_READER and chances[best] >= reader_from else None


def _model(
    chances: Sequence[dict[str, float]], before: Choices | None, rules: RoutingEntry, clause_from: float
) -> ModelChoice:
    whole, *clauses = chances
    for label in (WRITE, MAIN):
        if whole[label] >= _LIKELY or any(clause[label] >= clause_from for clause in clauses):
            return ModelChoice(ModelRole.MAIN, _REASONS[label])
    if whole[MAIN] > rules.main_over:
        return IN_DOUBT.model
    if whole[SMALL] >= rules.small_from:
        return ModelChoice(ModelRole.SMALL, _REASONS[SMALL])
    if before and not before.is_look_up:
        return ModelChoice(ModelRole.MAIN, "a follow-up to a request for the main model")
    if whole[SMALL] + whole[FOLLOW_UP] >= rules.small_from:
        return ModelChoice(ModelRole.SMALL, "a follow-up to a look-up" if before else _REASONS[SMALL])
    return IN_DOUBT.model
