"""The format of a rule for fetching ahead: the entries of prompts/references."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from ask_github.github.names import NAME, OWNER
from ask_github.library.kind import Kind
from ask_github.library.yaml_entry import Entry, yaml_parser
from ask_github.plans.steps import Step
from ask_github.plans.upgrading import upgraded
from ask_github.readers.registry import READERS

REPOSITORY = rf"(?<![A-Za-z0-9_./-])(?P<owner>{OWNER})/(?P<repo>{NAME})"


@lru_cache(maxsize=512)
def compiled(pattern: str) -> re.Pattern[str]:
    """ASCII classes, so that \\b holds before a Korean particle."""
    return re.compile(pattern.replace("{repository}", REPOSITORY), re.IGNORECASE | re.ASCII)


def _checked(pattern: str) -> str:
    try:
        compiled(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


Regex = Annotated[str, AfterValidator(_checked)]


class SecondStep(Step):
    after: str
    """A tool or method. The step runs for each result of it, whichever entry read that, as `first`."""


class FetchRule(Entry):
    links: tuple[Regex, ...] = ()
    """Matched against what follows owner/name/ in a link."""
    mentions: tuple[Regex, ...] = ()
    """Searched for in the rest of the request. `{repository}` stands for owner/name."""
    short_form_words: Regex | None = None
    """It takes a plain `#12` if these words are in the request."""
    reader: str | None = None
    """It takes a request that names nothing, if the router picks this reader for it."""
    priority: int = 0
    """Decides between entries that could take the same text."""
    words: dict[str, Regex] = Field(default_factory=dict)
    """In a step, each of these names is true if its words are in the request, or in the link itself."""
    plan: tuple[Step, ...]
    """One call each. They read the patterns' groups by name, or unquoted in a search as `group(name)`.

    They also read `reader`, the router's pick, and `said(name)`, a slot of the vocabulary's <said>.
    """
    then: tuple[SecondStep, ...] = ()
    """They read `first`, and `select(expression)`, a list that JMESPath selects from it."""

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, fields: Any) -> Any:
        return upgraded(fields) if isinstance(fields, dict) and "fetch" in fields else fields

    @model_validator(mode="after")
    def _check_steps(self) -> Self:
        """The calls of `plan` are counted before any is made, so none can depend on another."""
        if self.reader not in (None, *READERS):
            raise ValueError(f"reader is one of {', '.join(READERS)}")
        if any(step.for_each for step in self.plan):
            raise ValueError("a step with for_each belongs under then")
        for steps, known in (
            (self.plan, {"group", "reader", "said", *self.groups}),
            (self.then, {"first", "select"}),
        ):
            for step in steps:
                if unknown := step.variables - known - self.words.keys() - {"repo", step.id}:
                    raise ValueError(f"{step.id} reads {min(unknown)}, which is no group and not in words")
        return self

    @cached_property
    def groups(self) -> frozenset[str]:
        named = (compiled(pattern).groupindex for pattern in (*self.links, *self.mentions))
        return frozenset({"number"}).union(*named)

    def words_in(self, text: str) -> dict[str, bool]:
        return {name: bool(compiled(words).search(text)) for name, words in self.words.items()}


FETCH_RULES = Kind("references", ".yaml", yaml_parser(FetchRule))
