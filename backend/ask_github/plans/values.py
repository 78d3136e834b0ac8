"""What a plan's templates can read."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from ask_github.github.catalogue import Catalogue
from ask_github.github.names import Repository
from ask_github.plans.arguments import filled
from ask_github.plans.fitting import FittedStep
from ask_github.plans.rows import value_of
from ask_github.results.query import Query, query
from ask_github.results.result import Result


@dataclass(frozen=True)
class RepositoryName:
    owner: str
    name: str

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"


class Values(dict[str, Any]):
    """By name: what the request gives, `repo`, and the result of each step that has run."""

    def __init__(
        self, given: Mapping[str, object], repository: Repository | None, zone: tzinfo, now: datetime
    ) -> None:
        super().__init__(given, repo=repository and RepositoryName(repository.owner, repository.name))
        self._zone = zone
        self.now = now
        self._sources: dict[int, Result] = {}

    def add_result(self, name: str, result: Result, catalogue: Catalogue) -> None:
        tool = catalogue.tools.get(result.tool)
        self[name] = value_of(result, exact=not (tool and tool.caveats))
        self._remember(self[name], result)

    def source_of(self, value: object) -> Result | None:
        """The result that a step's value, or one of its rows, came from."""
        return self._sources.get(id(value))

    def selected(self, result: Result, expression: str) -> Result:
        return query(result, Query(expression), zone=self._zone, now=self.now)

    def arguments(self, step: FittedStep, waiting: frozenset[str] = frozenset()) -> dict[str, Any]:
        """A template that reads a name in `waiting` stays as it is."""
        implied = {
            name: self["repo"].owner if name == "owner" else self["repo"].name for name in step.implied
        }
        return implied | filled(step.arguments, self, waiting)

    def _remember(self, value: object, result: Result) -> None:
        self._sources[id(value)] = result
        if isinstance(value, list):
            self._sources.update(dict.fromkeys(map(id, value), result))
            for inner, part in zip(value, result.parts, strict=False):
                if part.result:
                    self._remember(inner, part.result)
