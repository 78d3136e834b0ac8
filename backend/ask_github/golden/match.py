"""A golden query that fits a request, with what the request fills in."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property

from ask_github.core.language import Language
from ask_github.golden.doubts import FROM_THE_RESULTS
from ask_github.golden.entry import GoldenQuery
from ask_github.golden.slots import ME, Slots, SlotValue
from ask_github.library.prompts import Prompts
from ask_github.plans.fitting import FittedStep
from ask_github.plans.templates import expression_variables
from ask_github.request.subject import ThreadSubject


@dataclass(frozen=True)
class Match:
    name: str
    query: GoldenQuery
    plan: list[FittedStep]
    slots: Slots
    slot_names: frozenset[str]
    """Every slot that the query reads, filled or not."""
    needs_repository: bool
    """Whether the plan runs on one repository, named in the request or not."""
    doubts: tuple[str, ...]
    """Why no template may answer, in sentences to the model."""
    language: Language
    now: datetime
    zone: tzinfo
    web_url: str
    prompts: Prompts
    fields: Slots
    """The slots that name a field to show, and the hints."""
    subject: ThreadSubject | None = None
    """Set if slots came from it."""
    refines: bool = False
    """The request only changes the last one."""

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

    @property
    def slot_values(self) -> dict[str, SlotValue | None]:
        """With the defaults, and None for each slot that stays empty."""
        return {**dict.fromkeys(self.slot_names), **self.query.defaults, **self.fields, **self.slots}

    @property
    def needs_login(self) -> bool:
        return "me" in self.query.variables or ME in self.slot_values.values()

    @cached_property
    def steps(self) -> list[FittedStep]:
        """The plan for this request: a filter on a slot that it left empty is no filter."""
        return [
            step.model_copy(
                update={
                    "until": step.until if self._filters(step.until) else None,
                    "where": list(filter(self._filters, step.where)),
                }
            )
            for step in self.plan
        ]

    def _filters(self, condition: str | None) -> bool:
        read = expression_variables(condition) & self.slot_names
        return not read or not read.isdisjoint({*self.slots, *self.query.defaults})
