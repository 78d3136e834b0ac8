"""Whether a request may use the model at all."""

from ask_github.ask.services import Services
from ask_github.core.errors import AskError, Layer
from ask_github.github.confinement import OutOfReach
from ask_github.golden.plan import PlanFailed
from ask_github.request.context import Context


class ModelGate:
    """A request counts once towards the limits, however many of its steps use the model."""

    def __init__(self, services: Services, context: Context) -> None:
        self._services = services
        self._context = context
        self._is_admitted = False

    async def admit(self) -> None:
        if not (self._is_admitted or self._context.is_preview):
            context, spend = self._context, self._services.spend
            await self._services.claude.client.ready()
            await spend.guard.before_model(context.caller, context.question.request, context.given_repository)
            self._is_admitted = True

    async def admit_after(self, failure: PlanFailed) -> None:
        """With no model to be had, why the plan failed is the more useful thing to say."""
        if failure.error and failure.error.layer is Layer.GITHUB and self._context.session.is_cut_off:
            raise failure.error  # the agent would be paid to meet the same fault
        repository = self._context.evidence.repository
        if isinstance(failure.error, OutOfReach) and repository and not repository.assumed:
            raise failure.error
        try:
            await self.admit()
        except AskError as refusal:
            raise failure.error or refusal from None
