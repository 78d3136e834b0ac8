"""The choices of model and reader, and the team's corrections to them."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from ask_github.admin.editing import amend
from ask_github.admin.routes import Author, Routes, ThePanel
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.model_choice import ModelRole
from ask_github.core.secrets import redact
from ask_github.core.settings import Settings
from ask_github.golden.match import Match
from ask_github.routing.choices import Choices
from ask_github.routing.entries import MAX_EXAMPLE_CHARS, TEAM, example_line
from ask_github.routing.lessons import CHOICES, LABELS, MODEL, READER, choice_of, parse_choices, wording
from ask_github_embeddings.corpus import Example

routes = Routes("choices")

_TEAM_CHOICES = CHOICES.path(TEAM)


class Correction(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    text: Annotated[str, Field(min_length=1, max_length=MAX_EXAMPLE_CHARS)]
    label: str = Field(description="A model's or a reader's, as GET /api/embeddings lists them.")


class ChoiceMade(BaseModel):
    name: str | None
    reason: str
    chances: dict[str, float] = Field(description="Of each label, from 0 to 1.")


def model_made(choices: Choices, match: Match | None, settings: Settings) -> ChoiceMade:
    chances = _chances(choices, MODEL)
    if match and not match.uses_model:
        return ChoiceMade(name=None, reason="A template answers.", chances=chances)
    if settings.small_model_name is None:
        return ChoiceMade(name=ModelRole.MAIN, reason="There is no small model.", chances=chances)
    reason = f"{choices.model.reason[0].upper()}{choices.model.reason[1:]}."
    if choices.rests_on_a_clause:
        reason += " One clause decided it; the scores are of the whole request."
    return ChoiceMade(name=choices.model.role, reason=reason, chances=chances)


def reader_made(choices: Choices, match: Match | None) -> ChoiceMade:
    chances = _chances(choices, READER)
    if match:
        return ChoiceMade(name=None, reason="The golden query's plan runs.", chances=chances)
    reason = (
        "It runs first, if the request gives its arguments." if choices.reader else "None runs on a guess."
    )
    return ChoiceMade(name=choices.reader, reason=reason, chances=chances)


def _chances(choices: Choices, choice: str) -> dict[str, float]:
    return choices.chances.get(choice) or dict.fromkeys(LABELS[choice], 0.0)


@routes.api.get("/choices")
async def list_corrections(panel: ThePanel) -> list[Correction]:
    """The newest first."""
    examples = (await panel.services.library.latest()).entries(CHOICES).get(TEAM, ())
    return [Correction(text=one.text, label=label) for one in reversed(examples) for label in one.tools]


@routes.api.post("/choices", status_code=204)
async def add_correction(panel: ThePanel, author: Author, correction: Correction) -> None:
    """Adds a line to `choices/team.tsv`, in place of any on the same choice for the same wording."""
    line = example_line(Example(redact(correction.text), (correction.label,)))
    await _replace(panel, author, correction, line)


@routes.api.post("/choices/remove", status_code=204)
async def remove_correction(panel: ThePanel, author: Author, correction: Correction) -> None:
    await _replace(panel, author, correction, "")


async def _replace(panel: ThePanel, author: str, correction: Correction, new_line: str) -> None:
    if (choice := choice_of(correction.label)) is None:
        known = ", ".join(label for labels in LABELS.values() for label in labels)
        raise AskError(f"The label is one of {known}.", Layer.REQUEST, Status.INVALID)
    replaced = wording(redact(correction.text))

    def without(line: str) -> str:
        for filed in parse_choices(line):
            others = tuple(label for label in filed.tools if choice_of(label) != choice)
            if wording(filed.text) == replaced and others != filed.tools:
                return example_line(Example(filed.text, others)) if others else ""
        return f"{line}\n"

    def edit(text: str) -> str:
        return "".join(map(without, filter(None, text.split("\n")))) + new_line

    await amend(panel.services.library, _TEAM_CHOICES, edit, author)
    await panel.settle()


routes.page("/embeddings/corrections", "parts/corrections.html", list_corrections)
