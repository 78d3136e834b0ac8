"""The format of a golden query: the entries of prompts/golden."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from ask_github.golden.patterns import Slot, leaves, parse_pattern
from ask_github.golden.vocabulary import Pattern, refusing_cut_text
from ask_github.library.kind import Kind
from ask_github.library.yaml_entry import yaml_parser
from ask_github.plans.steps import Documented, Step, Template
from ask_github.plans.templates import variables
from ask_github.request.subject import SubjectKind

ANY_ROWS = "..."


class Expectation(Documented):
    """What one step of the plan must be asked, and must find."""

    arguments: dict[str, Any] | None = None
    """A reader may be given no others, apart from the repository and dates."""
    count: int | None = None
    """How many rows exist, shown or not."""
    rows: list[str | int] | None = None
    """In order, each by its number or name, as in 612, web#612 or "mina 48". `...` stands for any others."""


class Case(Documented):
    request: str
    repo: str | None = None
    """The tool's `repo` argument."""
    slots: dict[str, str] | None = None
    """Every slot that the request fills, as text."""
    route: list[str] = Field(default_factory=list)
    """Tools that the router must offer."""
    calls: list[str] | None = None
    """The tools that the plan calls, in the plan's order."""
    text: list[str] = Field(default_factory=list)
    """What the answer must hold."""
    max_cost_usd: Decimal | None = Field(default=None, ge=0)
    expect: dict[str, Expectation] = Field(default_factory=dict)
    """By the step's id. `ask-github eval --record` writes it from the present answer."""


class GoldenQuery(Documented):
    """A request whose right handling has been verified."""

    description: str = ""
    enabled: bool = True
    priority: int = 0
    """When several queries fit a request, the highest wins."""
    patterns: list[Pattern] = Field(min_length=1)
    """One of them must account for the whole request."""
    repository: Literal["required", "optional"] = "optional"
    """Whether the plan needs a repository even though none of its tools requires one."""
    subjects: list[SubjectKind] = Field(default_factory=list)
    """The kinds of subject from which a request that names none takes its `number`, `sha` or `branch`."""
    defaults: dict[str, Annotated[int | str, Field(union_mode="left_to_right")]] = Field(default_factory=dict)
    """Values for slots that the request leaves empty."""
    plan: list[Step] = Field(min_length=1)
    """Steps that do not read each other's results run in parallel."""
    answer: Template | None = None
    """The answer, with no model call."""
    instruction: str | None = None
    """For one model call over the results. Beside an answer, it serves requests for a summary."""
    shows: list[str] = Field(default_factory=list)
    """The fields that the answer shows. A request that names another is answered by one model call."""
    tests: list[Case] = Field(default_factory=list)
    """Requests that must match this query. They also teach the router."""
    near_misses: list[str] = Field(default_factory=list)
    """Requests that must not match this query."""

    @field_validator("tests", mode="before")
    @classmethod
    def _allow_bare_requests(cls, cases: Any) -> Any:
        if not isinstance(cases, list):
            return cases
        return [{"request": case} if isinstance(case, str) else case for case in cases]

    @field_validator("plan")
    @classmethod
    def _check_order(cls, plan: list[Step]) -> list[Step]:
        names = [step.id for step in plan]
        for index, step in enumerate(plan):
            if step.id in names[:index]:
                raise ValueError(f"two steps are called {step.id}")
            if later := step.variables.intersection(names[index + 1 :]):
                raise ValueError(f"{step.id} reads {min(later)}, which must come before it")
        return plan

    @model_validator(mode="after")
    def _check_ending(self) -> Self:
        if not (self.answer or self.instruction):
            raise ValueError("give an answer or an instruction")
        for kind in ("topic", "question") if self.answer else ():
            slots = (leaf for text in self.patterns if kind in text for leaf in leaves(parse_pattern(text)))
            if any(isinstance(leaf, Slot) and leaf.type == kind for leaf in slots):
                raise ValueError(
                    f"a {kind} can take words that a template would ignore; give an instruction only"
                )
        return self

    @cached_property
    def variables(self) -> frozenset[str]:
        """The slots, helpers and macros that the plan and the answer read."""
        read = variables(self.answer or "").union(*(step.variables for step in self.plan))
        return read - {step.id for step in self.plan}

    @property
    def tools(self) -> list[str]:
        return list(dict.fromkeys(step.tool for step in self.plan))


GOLDEN = Kind("golden", ".yaml", refusing_cut_text(yaml_parser(GoldenQuery)))
