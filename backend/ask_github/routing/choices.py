"""From the chances of the labels to a model and a reader. Doubt means the main model, and no reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ask_github.core.model_choice import ModelChoice, ModelRole
from ask_github.library.prompts import Prompts
from ask_github.routing.entries import choice_rules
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
from ask_github_embeddings.labelling import Labelling

# A clause is read without the rest, so it counts only when it is plain: "... and merge it".
_PLAIN_CLAUSE = 0.9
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
    def follows_up(self) -> bool:
        """The request says little without the one before it."""
        return self.chances.get(MODEL, {}).get(FOLLOW_UP, 0) >= 1 - _PLAIN_CLAUSE


def choices_from(
    prompts: Prompts, request: str, labelling: Labelling | None, before: Choices | None, *, used_encoder: bool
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
        model = _model(chances[MODEL], before, rules.small_from)
    if taught[MODEL]:
        model = ModelChoice(model.role, "an example of the team's")
    readers = chances[READER][0] if READER in chances else {}
    likely = (
        name for name in sorted(readers, key=readers.__getitem__, reverse=True)[:1] if name != NO_READER
    )
    reader = next((name for name in likely if readers[name] >= rules.reader_from), None)
    return Choices(model, reader, {choice: each[0] for choice, each in chances.items()}, used_encoder)


def _model(chances: Sequence[dict[str, float]], before: Choices | None, small_from: float) -> ModelChoice:
    whole, *clauses = chances
    for label in (WRITE, MAIN):
        if whole[label] >= 0.5 or any(clause[label] >= _PLAIN_CLAUSE for clause in clauses):
            return ModelChoice(ModelRole.MAIN, _REASONS[label])
    if whole[SMALL] >= small_from:
        return ModelChoice(ModelRole.SMALL, _REASONS[SMALL])
    if before and not before.is_look_up:
        return ModelChoice(ModelRole.MAIN, "a follow-up to a request for the main model")
    if whole[SMALL] + whole[FOLLOW_UP] >= small_from:
        return ModelChoice(ModelRole.SMALL, "a follow-up to a look-up" if before else _REASONS[SMALL])
    return ModelChoice(ModelRole.MAIN, "in doubt")
