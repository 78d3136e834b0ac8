"""Where a reader looks: one repository, several, or all of an owner's."""

from dataclasses import dataclass
from typing import Any

from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.names import parse_repository
from ask_github.readers.reader import ReaderArguments
from ask_github.readers.source import Source
from ask_github.readers.wording import Wording

_MOST_REPOSITORIES = 1000


@dataclass(frozen=True)
class Place:
    """One repository."""

    owner: str
    name: str
    default_branch: str | None = None
    """Known if the repository was found by listing its owner's."""
    archived: bool = False
    """Likewise."""

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"

    def arguments(self, **others: Any) -> dict[str, Any]:
        return {"owner": self.owner, "repo": self.name, **others}


@dataclass(frozen=True)
class ReadScope:
    """With neither repositories nor an owner, all that the token can see."""

    places: tuple[Place, ...] = ()
    owner: str | None = None

    @property
    def only(self) -> Place | None:
        return self.places[0] if len(self.places) == 1 else None

    def said(self, w: Wording) -> str:
        if self.places:
            return w.names(self.places)
        if self.owner:
            return w.t(f"all repositories of {w.text(self.owner)}", f"{w.text(self.owner)} 전체 저장소")
        return w.t("all repositories", "전체 저장소")

    async def or_own(self, source: Source) -> "ReadScope":
        """With no place named, the default owner, or else the caller's one organisation."""
        if self.places or self.owner:
            return self
        if owner := (source.session.settings.default_owner or "").strip("@/"):
            return ReadScope(owner=owner)
        teams = (await source.read("get_teams", {})).rows or []
        if len(organisations := {row["org"] for row in teams}) != 1:
            raise ToolError(ErrorKind.BAD_ARGUMENTS, "Name a repository or an owner.")
        return ReadScope(owner=organisations.pop())

    async def repositories(self, source: Source, *, archived: bool) -> tuple[list[Place], list[Sentence]]:
        """Those of an owner come most recently updated first, and archived ones last; then the gaps."""
        if self.places:
            return list(self.places), []
        if not self.owner:
            raise ToolError(ErrorKind.BAD_ARGUMENTS, "Name a repository or an owner.")
        arguments = {
            "query": f"user:{self.owner} {'' if archived else 'archived:false '}fork:true",
            "sort": "updated" if source.has("search_repositories", "sort") else None,
        }
        found = await source.read("search_repositories", arguments, rows=_MOST_REPOSITORIES)
        listed = (
            Place(
                self.owner,
                row["full_name"].partition("/")[2],
                row.get("default_branch"),
                bool(row.get("archived")),
            )
            for row in found.rows or ()
        )
        places = sorted((one for one in listed if archived or not one.archived), key=lambda one: one.archived)
        if not places:
            raise ToolError(ErrorKind.NOT_FOUND, f"The token sees no repository of {self.owner}.")
        gap = Sentence(
            f"Only {len(places)} of the repositories of {self.owner} could be listed.",
            f"{self.owner}의 저장소 중 {len(places)}개만 확인했습니다.",
        )
        return places, [] if found.complete else [gap]


class InRepository(ReaderArguments):
    owner: str
    repo: str

    @property
    def place(self) -> Place:
        return Place(self.owner, self.repo)


class InScope(ReaderArguments):
    owner: str | None = None
    repo: str | None = None
    repos: tuple[str, ...] = ()

    @property
    def scope(self) -> ReadScope:
        names = dict.fromkeys(filter(None, (self.repo, *self.repos)))
        return ReadScope(tuple(map(self._place, names)), self.owner)

    def _place(self, name: str) -> Place:
        full_name = name if "/" in name or not self.owner else f"{self.owner}/{name}"
        if not (found := parse_repository(full_name, "https://github.com")):
            raise ToolError(ErrorKind.BAD_ARGUMENTS, f"Give the repository {name[:100]!r} as owner/name.")
        return Place(found.owner, found.name)
