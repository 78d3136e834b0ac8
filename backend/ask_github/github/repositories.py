"""Which repository a request is about."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unicodedata import normalize
from weakref import WeakValueDictionary

import anyio
from cachetools import TTLCache

from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.language import Sentence
from ask_github.core.settings.github import GitHubSettings
from ask_github.github.client import GitHub
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.mentions import bare_names_in, possible_names_in, repositories_in
from ask_github.github.names import NAME, Repository, parse_repository
from ask_github.github.notes import Role
from ask_github.github.remotes import checked_out_branch, parse_remote, remote_repository
from ask_github.github.session import Session

__all__ = ["Repositories", "Repository"]

_REMEMBERED_SECONDS = 600
_RETRY_SECONDS = 60
_LOOKUP_SECONDS = 3
_MOST_KNOWN_NAMES = 300
_SHOWN_CANDIDATES = 8
_FROM_ARGUMENT = Sentence("from the repo argument", "repo 인자에 따라")


class Repositories:
    def __init__(self, github: GitHub, settings: GitHubSettings) -> None:
        self.default_owner = (settings.default_owner or "").strip("@/") or None
        self._web_url = settings.web_url
        # By view of GitHub, because tokens and confined keys see different repositories.
        self._searches: TTLCache[tuple[str, str], tuple[list[Repository], bool]] = TTLCache(
            1024, _REMEMBERED_SECONDS
        )
        self._exists: TTLCache[tuple[str, str], bool] = TTLCache(4096, _REMEMBERED_SECONDS)
        self._known: TTLCache[str, dict[str, Repository]] = TTLCache(256, _REMEMBERED_SECONDS)
        self._unlisted: TTLCache[str, bool] = TTLCache(256, _RETRY_SECONDS)
        self._listing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._remotes: TTLCache[Path, Repository | None] = TTLCache(64, 10)

    async def resolve(
        self,
        session: Session,
        name: str | None,
        *,
        argument: str | None = None,
        working_directory: Path | None = None,
    ) -> Repository:
        """`name` is what the request calls the repository, if it does."""
        name, argument = _tidy(name), _tidy(argument)
        if name and (named := parse_repository(name, self._web_url)):
            return named
        if argument and (given := await self._parse(argument, working_directory)):
            nearby: Repository | None = _assumed(given, _FROM_ARGUMENT)
        else:
            name, nearby = name or argument, await self._remote(working_directory)
        if name:
            return await self._complete(session, name, nearby)
        if nearby:
            return nearby
        raise _question(
            Sentence("Which repository?", "어느 저장소인가요?"), (await self.known_names(session)).values()
        )

    async def context(
        self,
        session: Session,
        request: str,
        argument: str | None = None,
        working_directory: Path | None = None,
    ) -> Repository | None:
        """The one repository that a free-form request is about; None if there is none, or several."""
        argument = _tidy(argument)
        named = repositories_in(request, self._web_url)
        if named:
            return named[0] if len(named) == 1 else None
        try:
            if argument:
                fallback = await self._parse(argument, working_directory)
                fallback = fallback or await self._complete(session, argument, None)
            else:
                fallback = await self._remote(working_directory)
        except AskError:
            fallback = None
        if fallback and argument and not fallback.assumed:
            fallback = _assumed(fallback, _FROM_ARGUMENT)
        named = await self._written_out(session, request, fallback)
        named = named or await self._called_by_name(session, request, fallback)
        if named:
            return named[0] if len(named) == 1 else None
        return fallback

    async def checkout(self, directory: Path) -> tuple[Repository, str] | None:
        """A clone's repository, and the branch that is checked out."""
        repository = await self._remote(directory)
        branch = repository and await checked_out_branch(directory)
        return (repository, branch) if repository and branch else None

    async def lacks_branch(self, session: Session, repository: Repository, branch: str) -> bool:
        """In doubt it has it, since falling back would answer about another branch."""
        tool = session.catalogue.with_role(Role.REPOSITORY_PROBE)
        try:
            if tool and tool.name in session.permitted:
                place = {"owner": repository.owner, "repo": repository.name}
                await session.read(tool.name, place | {"sha": branch}, rows=1)
        except ToolError as error:
            return error.kind is ErrorKind.NOT_FOUND
        return False

    async def _written_out(
        self, session: Session, request: str, fallback: Repository | None
    ) -> list[Repository]:
        """`a/b` may as well be a path or a branch, so one with an unfamiliar owner is looked up."""
        familiar = {owner.lower() for owner in (self.default_owner, fallback and fallback.owner) if owner}
        return [
            candidate
            for candidate in possible_names_in(request, familiar)
            if candidate.owner.lower() in familiar or await self._is_repository(session, candidate)
        ]

    async def _called_by_name(
        self, session: Session, request: str, fallback: Repository | None
    ) -> list[Repository]:
        known = await self.known_names(session)
        found = [known[name] for name in bare_names_in(request, known, need_cue=fallback is not None)]
        if fallback and [one.name.lower() for one in found] == [fallback.name.lower()]:
            return [fallback]
        return [_assumed(one, _for_name(one.name)) for one in found]

    async def _complete(self, session: Session, name: str, nearby: Repository | None) -> Repository:
        if not re.fullmatch(NAME, name):
            # The text stays out of the message: a remote's address may hold a password.
            raise _question(
                Sentence(
                    f"That is not a repository on {self._web_url}.", f"{self._web_url}의 저장소가 아닙니다."
                ),
                (),
            )
        reason = _for_name(name)
        if nearby and nearby.name.lower() == name.lower():
            return _assumed(nearby, reason)
        if self.default_owner:
            return _assumed(Repository(self.default_owner, name), reason)
        found, complete = await self._search(session, f"{name} in:name")
        exact = _called(name, found)
        if len(exact) == 1 and complete:
            return _assumed(exact[0], reason)
        if exact or not complete:
            # Strangers have a `web` too; the one that is meant is near at hand.
            for qualifier in ([f"user:{nearby.owner}"] if nearby else []) + ["is:private"]:
                near = _called(name, (await self._search(session, f"{name} in:name {qualifier}"))[0])
                if len(near) == 1:
                    return _assumed(near[0], reason)
                exact = near or exact
        several = Sentence(
            f'Several repositories may be "{name}".', f'"{name}" 저장소가 여러 개일 수 있습니다.'
        )
        none = Sentence(f'No repository "{name}" was found.', f'"{name}" 저장소를 찾지 못했습니다.')
        raise _question(several if exact else none, exact or found)

    async def _search(self, session: Session, query: str, rows: int = 100) -> tuple[list[Repository], bool]:
        """What was found, and whether that is all."""
        key = (session.caller.github_view, query.lower())
        if known := self._searches.get(key):
            return known
        tool = session.catalogue.with_role(Role.REPOSITORY_SEARCH)
        confined = session.confinement.own_query(query)
        if tool is None or tool.name not in session.permitted or confined is None:
            return [], True
        try:
            result = await session.read(tool.name, {"query": confined}, rows=rows)
        except ToolError as error:
            if error.kind is not ErrorKind.BAD_QUERY:
                raise
            return [], True
        names = (str(row.get("full_name")) for row in result.rows or () if isinstance(row, dict))
        found = [one for name in names if (one := parse_repository(name, self._web_url))]
        if found:
            self._searches[key] = (found, result.complete)
        return found, result.complete

    async def known_names(self, session: Session) -> dict[str, Repository]:
        """The default owner's repositories by lower-case name. A failed look-up is not repeated at once."""
        if not self.default_owner:
            return {}
        identity, owner = session.caller.github_view, self.default_owner.lower()
        async with self._listing.setdefault(identity, asyncio.Lock()):
            known = self._known.get(identity, {})
            if known or identity in self._unlisted:
                return known
            with anyio.move_on_after(_LOOKUP_SECONDS), suppress(ToolError):
                found, _ = await self._search(session, f"user:{owner}", _MOST_KNOWN_NAMES)
                known = {one.name.lower(): one for one in found if one.owner.lower() == owner}
            self._known[identity] = known
            if not known:
                self._unlisted[identity] = True
            return known

    async def _is_repository(self, session: Session, candidate: Repository) -> bool:
        key = (session.caller.github_view, candidate.full_name.lower())
        tool = session.catalogue.with_role(Role.REPOSITORY_PROBE)
        if key not in self._exists and tool:
            try:
                with anyio.move_on_after(_LOOKUP_SECONDS):
                    await session.read(tool.name, {"owner": candidate.owner, "repo": candidate.name}, rows=1)
                    self._exists[key] = True
            except ToolError as error:
                if error.kind in (ErrorKind.NOT_FOUND, ErrorKind.REJECTED):  # an empty repository rejects it
                    self._exists[key] = error.kind is ErrorKind.REJECTED
        # In doubt it counts, since falling back would answer about another repository.
        return self._exists.get(key, True)

    async def _remote(self, directory: Path | None) -> Repository | None:
        if directory is None:
            return None
        try:
            return self._remotes[directory]
        except KeyError:
            remote = await remote_repository(directory, self._web_url)
            found = _assumed(remote[1], _from_remote(remote[0])) if remote else None
            self._remotes[directory] = found
            return found

    async def _parse(self, argument: str, directory: Path | None) -> Repository | None:
        """This machine's SSH aliases are the caller's only where its working directory is."""
        if directory:
            return await parse_remote(argument, self._web_url)
        return parse_repository(argument, self._web_url)


def _tidy(text: str | None) -> str | None:
    return normalize("NFKC", text or "").strip().strip("`'\"<>“”‘’") or None


def _called(name: str, found: list[Repository]) -> list[Repository]:
    return [one for one in found if one.name.lower() == name.lower()]


def _for_name(name: str) -> Sentence:
    return Sentence(f'for "{name}"', f'"{name}" 저장소를')


def _from_remote(remote: str) -> Sentence:
    return Sentence(f"from the git remote {remote}", f"git remote {remote}에 따라")


def _assumed(repository: Repository, reason: Sentence) -> Repository:
    name = repository.full_name
    said = Sentence(f"Assumed {name} {reason.en}.", f"{reason.ko} {name} 저장소로 가정했습니다.")
    return replace(repository, assumed=said)


def _question(problem: Sentence, candidates: Iterable[Repository]) -> AskError:
    names = ", ".join(one.full_name for one in islice(candidates, _SHOWN_CANDIDATES))
    question = Sentence(
        f"{problem.en} Give it as owner/name{names and f', for example {names}'}.",
        f"{problem.ko} owner/name 형식으로 알려 주세요.{names and f' 예: {names}'}",
    )
    return AskError(question, Layer.REQUEST, Status.NEEDS_INPUT)
