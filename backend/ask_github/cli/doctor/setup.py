"""Checks the database, the model, GitHub's server and token, the prompts and the encoder."""

from collections.abc import AsyncIterator, Awaitable, Callable

import anyio

from ask_github.ask.services import Services
from ask_github.auth.sign_in import SignIn
from ask_github.cli.doctor.diagnosis import Diagnosis, Verdict
from ask_github.cli.doctor.readers import examine_readers
from ask_github.cli.doctor.repository import RepositoryDoctor
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError
from ask_github.github.downstream import locate
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.github.notes import Role
from ask_github.github.policy import require_tools
from ask_github.github.remotes import parse_remote
from ask_github.github.session import Session
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.readers.tools import Reads
from ask_github.routing.router import RouterState, ToolRouter


class Doctor:
    """Each check stands alone, so that one fault does not hide the next."""

    def __init__(
        self, services: Services, load_encoder: Callable[[ToolRouter], Awaitable[RouterState]]
    ) -> None:
        self._load_encoder = load_encoder
        self._services = services
        self._prompts: Prompts = shipped_prompts()
        self._session: Session | None = None

    async def examine(self) -> AsyncIterator[Diagnosis]:
        checks: dict[str, Callable[[], Awaitable[Verdict]]] = {
            "database": self._database,
            "claude": self._claude,
            "github": self._github_unless_personal,
            "sign-in": self._sign_in,
            "prompts": self._edited_prompts,
            "encoder": self._encoder,
        }
        for part, check in checks.items():
            yield await _diagnose(part, check)

    async def examine_repository(self, name: str) -> AsyncIterator[Diagnosis]:
        """Needs GitHub alone: the database is not opened, so the shipped notes on tools apply."""
        web_url = self._services.settings.web_url
        repository = await parse_remote(name.strip(), web_url)
        if repository is None:
            yield Diagnosis("repository", "failed", f"Give --repo as OWNER/NAME, or as a link on {web_url}.")
            return
        yield (github := await _diagnose("github", self._github))
        if self._session and github.state != "failed":
            probing = RepositoryDoctor(self._session, repository)
            async for diagnosis in probing.examine():
                yield diagnosis
                if diagnosis.part == "repository":  # it cannot be read at all
                    return
            # A session of their own, since the probes have used much of this one's calls.
            session = await self._services.github.session(self._session.caller, self._prompts)
            reads = Reads(session, self._services.clock())
            async for diagnosis in examine_readers(reads, repository, probing.some_number):
                yield diagnosis

    async def _database(self) -> Verdict:
        database = self._services.database
        await anyio.to_thread.run_sync(database.migrate)
        self._prompts = await self._services.library.current()
        return "ok", f"{database.engine.url.set(query={})} is up to date."

    async def _claude(self) -> Verdict:
        claude = self._services.claude
        main = await claude.client.check(claude.main.model)
        if claude.small is None:
            return "ok", main
        try:
            await claude.client.check(claude.small.model)
        except AskError as error:
            instead = "The main model answers in the small one's place, which costs more."
            return "degraded", f"{main}\n{error.message} {instead}"
        return "ok", f"{main} The same holds for the small model, {claude.small.model.name}."

    async def _sign_in(self) -> Verdict:
        services = self._services
        if not (sign_in := SignIn.if_wanted(services.settings, services.database, services.clock)):
            return "ok", "Off, so HTTP callers need a key. ASK_GITHUB_OAUTH_CLIENT_ID turns it on."
        await sign_in.github.check_credentials()
        return "ok", (
            f"{sign_in.github.host} accepts the app. Members of {', '.join(services.settings.allowed_orgs)}"
            f" add {sign_in.resource} to their client.\n"
            f"The app's callback URL must be {sign_in.github.callback_url}."
        )

    async def _github_unless_personal(self) -> Verdict:
        if not self._services.github.is_tokenless:
            return await self._github()
        downstream = locate(self._services.settings, own_token="each-persons")
        return "skipped", f"There is no GITHUB_TOKEN, so each person reaches {downstream} with their own."

    async def _github(self) -> Verdict:
        services = self._services
        session = await services.github.session(Caller(), self._prompts)
        self._session = session
        require_tools(session.catalogue, session.caller)
        server = " ".join(filter(None, (session.server.name, session.server.version))) or "The server"
        tools = f"{len(session.permitted)} of its {len(session.catalogue.tools)} tools only read"
        return "ok", f"{server} ({services.github.health.downstream}) {await _token(session)}; {tools}."

    async def _edited_prompts(self) -> Verdict:
        problems = list(self._services.library.problems.values())
        if self._session:
            golden = await self._services.golden_queries(self._prompts, self._session.catalogue)
            problems += [f"The golden query {name} is off: {why}." for name, why in golden.disabled.items()]
        if problems:
            return "degraded", "\n".join(
                [*problems, "`ask-github prompts pull DIR` gives the files to edit."]
            )
        return (
            "ok",
            f"Version {self._prompts.version}, with {len(self._services.library.edits)} edited entries.",
        )

    async def _encoder(self) -> Verdict:
        if self._session:
            await self._services.prepare(self._prompts, self._session.catalogue)
        state = await self._load_encoder(self._services.router)
        if state.problem:
            return "degraded", state.problem
        if state.encoder == "off":
            return "ok", f"The lexical model routes alone. {state.advice or 'The encoder is switched off.'}"
        return "ok", f"{state.encoder_name} loads."


async def _diagnose(part: str, check: Callable[[], Awaitable[Verdict]]) -> Diagnosis:
    try:
        return Diagnosis(part, *await check())
    except AskError as error:
        return Diagnosis(part, "failed", error.message)


async def _token(session: Session) -> str:
    if not session.catalogue.with_role(Role.VIEWER):
        return "answers, and has no tool to prove the token"
    try:
        return f"accepts the token of {await session.login()}"
    except ToolError as error:
        if error.kind is not ErrorKind.NO_VIEWER:
            raise
        return 'accepts an App or Actions token, which is usable, with no "me"'
