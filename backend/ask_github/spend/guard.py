"""Stops a caller that is stuck in a loop. Nothing is ever answered from a cache, so polling stays fresh."""

import math
from hashlib import sha256

from ask_github.core.caller import Caller
from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.rate_limit import RateLimit, RateLimiter, Wait
from ask_github.core.settings import Settings
from ask_github.spend.alerts import Alerts
from ask_github.store import leases
from ask_github.store.database import Database

_RATE = "rate "
_REFUSALS_KEPT, _SECONDS_PER_REFUSAL = 60, 60


class Guard:
    def __init__(self, settings: Settings, database: Database, alerts: Alerts, clock: Clock) -> None:
        self._settings = settings
        self._database = database
        self._alerts = alerts
        self._clock = clock
        self.limiter = RateLimiter()

    async def admit(self, caller: Caller) -> None:
        """The rate limit within this process, from memory, for every request."""
        if wait := self.limiter.take_turns(self._rate_limits(caller)):
            raise self._too_fast(wait)

    def keeps_refusal(self, caller: Caller) -> bool:
        """Whether the ledger takes one more request that was refused at the door."""
        limit = RateLimit(f"refused {caller.holder}", _SECONDS_PER_REFUSAL, _REFUSALS_KEPT)
        return self.limiter.take_turns([limit]) is None

    async def before_model(self, caller: Caller, request_text: str, *context: str | None) -> None:
        """The breaker and the rate limit across all processes, once for each request that needs the model.

        `context` is whatever else makes the same words a different request, such as the repository.
        """
        words = " ".join(request_text.casefold().split())
        digest = sha256(repr((caller.name, words, context)).encode()).hexdigest()[:32]
        interval = self._settings.repeat_interval_seconds
        breaker = RateLimit(f"repeat {digest}", interval, self._settings.repeat_limit)
        limits = [breaker, *self._rate_limits(caller)]
        wait = await self._database.write(lambda c: leases.take_turns(c, limits, self._clock()))
        if wait and wait.limit is breaker:
            complaint = (
                f"{caller.name} keeps sending the same request, which looks like a loop; "
                f"to poll, ask at most every {interval:g} s."
            )
            raise self._refusal("breaker", caller.name, complaint, wait)
        if wait:
            raise self._too_fast(wait)

    def _rate_limits(self, caller: Caller) -> list[RateLimit]:
        rate = self._settings.requests_per_minute
        rates = {caller.name: rate}
        if caller.end_user:  # whoever holds the key can invent end users
            rates[f"The key {caller.key}"] = max(self._settings.shared_key_requests_per_minute, rate)
        return [RateLimit(_RATE + who, 60 / most, most) for who, most in rates.items()]

    def _too_fast(self, wait: Wait) -> AskError:
        who = wait.limit.name.removeprefix(_RATE)
        return self._refusal("rate_limit", who, f"{who} is over {wait.limit.burst} requests a minute.", wait)

    def _refusal(self, alert: str, who: str, complaint: str, wait: Wait) -> AskError:
        self._alerts.report(alert, complaint, subject=who)
        message = f"{complaint} Try again in {math.ceil(wait.seconds)} s."
        return AskError(message, Layer.REQUEST, Status.RATE_LIMITED)
