"""When a ping is due and whether it is worth sending. The warmer and the forecast both follow it."""

from datetime import datetime, timedelta
from decimal import Decimal

from ask_github.core.settings import Settings
from ask_github.core.settings.spend import parse_hours, parse_weekdays
from ask_github.spend.prices import Prices, Tokens

LIFETIMES = {"5m": timedelta(minutes=5), "1h": timedelta(hours=1)}
# Room for the warmer's own polling, a slow network and a second attempt.
_MARGINS = {"5m": timedelta(seconds=40), "1h": timedelta(minutes=2)}
_PLACEHOLDER_TOKENS = 10


class WarmPolicy:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._opens, self._closes = parse_hours(settings.warm_hours)
        self._days = parse_weekdays(settings.warm_days)
        self.lifetime = LIFETIMES[settings.cache_ttl]

    def due(self, touched_at: datetime) -> datetime:
        """The lifetime runs from the start of the last call, not from its end."""
        return touched_at + self.lifetime - _MARGINS[self._settings.cache_ttl]

    def reason_to_rest(
        self, prices: Prices, tokens: int, touched_at: datetime, pings_usd: Decimal
    ) -> str | None:
        """Why the next ping should not be sent, given what pings have cost since the last request."""
        if not self._settings.warmer:
            return "the warmer is switched off"
        if not self.works_at(self.due(touched_at)):
            return "it expires outside the warmer's hours"
        ttl = self._settings.cache_ttl
        miss = prices.prefix_cost(tokens, ttl, cached=False) - prices.prefix_cost(tokens, ttl, cached=True)
        if pings_usd + self.ping_cost(prices, tokens) > miss:
            return "more pings would cost more than a miss"
        return None

    def works_at(self, moment: datetime) -> bool:
        local = moment.astimezone(self._settings.timezone)
        if self._opens < self._closes:
            return local.weekday() in self._days and self._opens <= local.time() < self._closes
        if local.time() >= self._opens:
            return local.weekday() in self._days
        # A night shift belongs to the day on which it began.
        return local.time() < self._closes and (local.weekday() - 1) % 7 in self._days

    @staticmethod
    def ping_cost(prices: Prices, tokens: int) -> Decimal:
        return prices.cost(Tokens(read=tokens, fresh=_PLACEHOLDER_TOKENS))
