"""What a plan's templates can read, and the ways in which a plan gives up."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ask_github.core.errors import AskError, Status
from ask_github.github.catalogue import Catalogue
from ask_github.github.repositories import Repository
from ask_github.golden.arguments import filled
from ask_github.golden.entry import Step
from ask_github.golden.helpers import Helpers
from ask_github.golden.queries import Match
from ask_github.golden.slots import ME
from ask_github.golden.support import repository_arguments
from ask_github.golden.templates import TEMPLATE_FAULTS

ResolveRepository = Callable[[str | None], Awaitable[Repository]]


class PlanFailed(Exception):
    """The agent takes over. With no agent to be had, `error` is what to tell the caller, if it is set."""

    def __init__(self, reason: str, error: AskError | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.error = error


@contextmanager
def handing_over(what: str) -> Iterator[None]:
    try:
        yield
    except AskError as error:
        raise PlanFailed(f"{what}: {error.message}", error) from error
    except TEMPLATE_FAULTS as error:
        raise PlanFailed(f"{what}: {type(error).__name__}: {error}") from error


@dataclass(frozen=True)
class RepositoryName:
    owner: str
    name: str

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"


async def repository_of(match: Match, resolve: ResolveRepository) -> Repository | None:
    if not match.needs_repository:
        return None
    try:
        return await resolve(match.slots.get("repo"))
    except AskError as error:
        # A bare word may be no repository at all, and the agent can follow a person across repositories.
        if error.status is Status.NEEDS_INPUT and not match.slots.keys() & {"unsure", "user", "question"}:
            raise
        raise PlanFailed(error.message, error) from error


def needs_login(match: Match) -> bool:
    return "me" in match.query.variables or ME in _slots(match).values()


def _slots(match: Match) -> dict[str, Any]:
    return {**match.query.defaults, **match.slots}


class Scope:
    def __init__(
        self, match: Match, catalogue: Catalogue, repository: Repository | None, login: str | None
    ) -> None:
        self._catalogue = catalogue
        self._repository = repository and RepositoryName(repository.owner, repository.name)
        self.helpers = Helpers(match, str(self._repository) if repository else None)
        self.values: dict[str, Any] = {
            **dict.fromkeys(match.slot_names),
            **{name: login if value == ME else value for name, value in _slots(match).items()},
            **self.helpers.functions,
            "repo": self._repository,
            "me": login,
        }

    def arguments(self, step: Step, waiting: frozenset[str] = frozenset(), **more: Any) -> dict[str, Any]:
        tool = self._catalogue.tools[step.tool]
        arguments: dict[str, Any] = filled(step.arguments, tool.schema, self.values | more, waiting) or {}
        if self._repository is None:
            return arguments
        implied = {"owner": self._repository.owner, "repo": self._repository.name}
        return {name: implied[name] for name in sorted(repository_arguments(step, tool))} | arguments
