"""Which budgets apply to a call: this process's settings, and those of the team whose database it uses."""

from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial

from sqlalchemy import Connection

from ask_github.core.caller import Caller
from ask_github.core.settings import Settings
from ask_github.core.settings.spend import MOST_DOLLARS
from ask_github.spend.budgets import Budget, Scope
from ask_github.store.database import Database, upsert
from ask_github.store.spend import team_caps

_RESTATE_AFTER = timedelta(hours=1)
_BELIEVED_FOR = timedelta(days=7)  # a server that was tried once does not rule a laptop for good


class Caps:
    daily: Decimal
    _monthly: Decimal
    _per_caller: Decimal | None

    def __init__(self, settings: Settings, *, serving: bool) -> None:
        self._settings = settings
        self._serving = serving
        self._stated_at: datetime | None = None
        self._use_own_settings()

    async def agree_with_team(self, database: Database, now: datetime) -> None:
        """A server states its caps. Other processes take them, and their settings can only lower them."""
        if self._serving:
            if self._stated_at is None or abs(now - self._stated_at) > _RESTATE_AFTER:
                await database.write(partial(self._state, now))
                self._stated_at = now
            return
        recent = team_caps.select().where(team_caps.c.stated_at > now - _BELIEVED_FOR)
        team = await database.read(lambda connection: connection.execute(recent).first())
        self._use_own_settings()
        if team:
            own_daily = self._settings.daily_budget_usd
            self.daily = team.daily_usd if own_daily is None else min(own_daily, team.daily_usd)
            is_set = "monthly_budget_usd" in self._settings.model_fields_set
            self._monthly = min(self._monthly, team.monthly_usd) if is_set else team.monthly_usd
            if self._per_caller is None and own_daily is None:
                self._per_caller = team.per_caller_usd

    def budgets(self, caller: Caller | None, now: datetime) -> list[Budget]:
        """Narrowest first. The warmer has no caller."""
        zone = self._settings.timezone
        today = now.astimezone(zone).date()
        budgets = [Budget(scope, holder, cap, today, zone) for scope, holder, cap in self._personal(caller)]
        return [
            *budgets,
            Budget(Scope.DAY, "", self.daily, today, zone),
            Budget(Scope.MONTH, "", self._monthly, today.replace(day=1), zone),
        ]

    def _use_own_settings(self) -> None:
        daily = self._settings.daily_budget_usd
        self.daily = Decimal(100 if self._serving else 5) if daily is None else daily
        self._monthly = self._settings.monthly_budget_usd
        self._per_caller = self._settings.caller_daily_budget_usd
        if self._serving and self._per_caller is None:
            self._per_caller = Decimal(5)

    def _state(self, now: datetime, connection: Connection) -> None:
        caps = {"per_caller_usd": self._per_caller, "daily_usd": self.daily, "monthly_usd": self._monthly}
        insert = upsert(connection, team_caps).values(id=1, stated_at=now, **caps)
        connection.execute(
            insert.on_conflict_do_update(index_elements=["id"], set_={"stated_at": now, **caps})
        )

    def _personal(self, caller: Caller | None) -> list[tuple[Scope, str, Decimal]]:
        if caller is None:
            return []
        caps = []
        own = caller.daily_budget_usd
        if self._per_caller is not None and (caller.end_user or own is None):
            caps.append((Scope.CALLER, caller.name, self._per_caller))
        # Whoever holds a key can invent end users, so all of them count against the key too.
        if caller.key is not None:
            shared = max(self._settings.shared_key_daily_budget_usd, self._per_caller or Decimal(0))
            caps.append((Scope.KEY, caller.key, min(shared if own is None else own, MOST_DOLLARS)))
        return caps
