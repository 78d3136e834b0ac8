"""One case's request, through the use case that serves callers."""

from decimal import Decimal

from ask_github.agent.opening import show_fetched
from ask_github.agent.prefix import one_call_prefix
from ask_github.answers.draft import Draft
from ask_github.ask.answering import Answering
from ask_github.ask.asker import Request
from ask_github.ask.services import Services
from ask_github.core.caller import Caller, WriteMode
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Channel, Question
from ask_github.golden.entry import Case
from ask_github.golden.plan import PlanFailed
from ask_github.golden.queries import Match
from ask_github.library.prompts import Prompts
from ask_github.request.job import Job
from ask_github.spend.prices import BYTES_PER_TOKEN, Tokens

CALLER = Caller(end_user="eval", writes=WriteMode.OFF)
_ASSUMED_OUTPUT_TOKENS = 600


class Trial(Request):
    """It is recorded and budgeted like any request, but neither rate limited nor handed to the agent."""

    def __init__(
        self, services: Services, prompts: Prompts, case: Case, match: Match, *, spend: bool
    ) -> None:
        super().__init__(services, Question(case.request, case.repo), CALLER, Channel("eval"))
        self._given_prompts = prompts
        self._match = match
        self._spend = spend
        self._answering: _Following | None = None

    @property
    def calls(self) -> list[str]:
        """The plan's tools, once for each step that ran."""
        return [result.tool for result in self._job.handles.added.values()] if self._job else []

    @property
    def estimate_usd(self) -> Decimal | None:
        """Set when the request stopped short of its model call."""
        return self._answering.estimate_usd if self._answering else None

    async def _admit(self) -> None:
        pass

    async def _prompts(self) -> Prompts:
        return self._given_prompts

    async def _draft(self, job: Job) -> Draft:
        self._answering = _Following(self._services, job, self._match, spend=self._spend)
        return await self._answering.draft()


class _Following(Answering):
    def __init__(self, services: Services, job: Job, match: Match, *, spend: bool) -> None:
        super().__init__(services, job)
        self._match = match
        self._spend = spend
        self.estimate_usd: Decimal | None = None

    async def draft(self) -> Draft:
        self._job.record.golden = self._match.name
        try:
            return await self._follow(self._match)
        except PlanFailed as failure:
            raise AskError(f"The plan gave up: {failure.reason}", Layer.CONFIGURATION) from None

    async def _admit_to_model(self) -> None:
        job, claude = self._job, self._services.spend.claude
        if self._spend:
            await claude.ready()
            return
        opening = self._opening(*await show_fetched(job), self._match.query.instruction)
        size = len(f"{one_call_prefix(job.prompts).system}{opening}".encode())
        tokens = Tokens(fresh=size // BYTES_PER_TOKEN, output=_ASSUMED_OUTPUT_TOKENS)
        self.estimate_usd = (await claude.prices()).cost(tokens)
        raise AskError("This run of the evals may not call the model.", Layer.REQUEST, Status.DECLINED)
