"""What it costs and how well it works, over time and by caller."""

from datetime import datetime
from functools import partial

from pydantic import BaseModel, Field

from ask_github.admin.figures import totals
from ask_github.admin.figures.models import ModelShare, model_shares
from ask_github.admin.figures.periods import Grain, Span
from ask_github.admin.figures.totals import Figures, Sums, added
from ask_github.admin.panel import Panel
from ask_github.admin.routes import Routes, ThePanel
from ask_github.admin.views.keys import BudgetUse, budgets
from ask_github.claude.service import MeteredModel
from ask_github.core.errors import AskError
from ask_github.spend.alerts import Alert
from ask_github.store.model_calls import WARMER

routes = Routes("overview")

_CALLERS = 10


class Period(Figures):
    start: datetime
    end: datetime | None = Field(description="None for the period that is still running.")

    @property
    def other(self) -> int:
        return self.requests - self.without_model - self.failed


class CallerFigures(Figures):
    caller: str


class WarmPrefix(BaseModel):
    model: str
    prefix_tokens: int | None = None
    cached_until: datetime | None = None
    next_ping_at: datetime | None = None
    resting_because: str | None = None


class WarmerState(WarmPrefix):
    """With the main model's latest prefix."""

    enabled: bool
    cost_usd: float = Field(description="Of its pings to both models within the span.")
    small: WarmPrefix | None


class Overview(BaseModel):
    span: Span
    grain: Grain
    caller: str | None
    total: Figures
    periods: list[Period]
    callers: list[CallerFigures] = Field(description="The dearest.")
    models: list[ModelShare]
    budgets: list[BudgetUse]
    request_budget_usd: float
    warmer: WarmerState
    alerts: list[Alert]


@routes.api.get("/overview")
async def overview(panel: ThePanel, span: Span = Span.MONTH, caller: str = "") -> Overview:
    return await _overview(panel, span, caller, with_tool_calls=True)


async def overview_page(panel: ThePanel, span: Span = Span.MONTH, caller: str = "") -> Overview:
    """It shows no figure of the calls to GitHub, which take longest to add up."""
    return await _overview(panel, span, caller, with_tool_calls=False)


async def _overview(panel: Panel, span: Span, caller: str, *, with_tool_calls: bool) -> Overview:
    now = panel.now()
    starts = span.starts(now, panel.zone)
    periods = await panel.database.read(
        partial(totals.by_caller, now=now, starts=starts, caller=caller, with_tool_calls=with_tool_calls)
    )
    callers = {
        name: added(period[name] for period in periods if name in period) for name in set().union(*periods)
    }
    total = added(callers.values())
    callers.pop(WARMER, None)
    dearest = sorted(callers, key=lambda name: (-callers[name].cost_usd, -callers[name].requests, name))
    uses = await budgets(panel)
    own = [use for use in uses if caller and use.holder == caller]
    return Overview(
        span=span,
        grain=span.grain,
        caller=caller or None,
        total=total.figures(),
        periods=[
            Period(start=start, end=end, **vars(added(period.values()).figures()))
            for start, end, period in zip(starts, [*starts[1:], None], periods, strict=True)
        ],
        callers=[
            CallerFigures(caller=name, **vars(callers[name].figures()))
            for name in dearest[: 0 if caller else _CALLERS]
            if callers[name] != Sums()
        ],
        models=await panel.database.read(partial(model_shares, since=starts[0], caller=caller)),
        budgets=[use for use in uses if not use.holder] + sorted(own, key=lambda use: use.cap_usd)[:1],
        request_budget_usd=float(panel.services.settings.request_budget_usd),
        warmer=await _warmer(panel, starts[0]),
        alerts=await panel.services.spend.alerts.recent(5),
    )


async def _warmer(panel: Panel, since: datetime) -> WarmerState:
    pings = partial(totals.by_caller, now=panel.now(), starts=[since], caller=WARMER)
    (spent,) = await panel.database.read(pings)
    claude = panel.services.claude
    return WarmerState(
        **vars(await _latest_prefix(claude.main)),
        enabled=panel.services.settings.warmer,
        cost_usd=float(added(spent.values()).cost_usd),
        small=await _latest_prefix(claude.small) if claude.small else None,
    )


async def _latest_prefix(metered: MeteredModel) -> WarmPrefix:
    state = WarmPrefix(model=metered.model.name)
    try:
        for prefix in (await metered.warmer.status())[:1]:
            state.prefix_tokens, state.cached_until = prefix.tokens, prefix.expires_at
            state.next_ping_at, state.resting_because = prefix.next_ping_at, prefix.resting_because
    except AskError as error:
        state.resting_because = error.message
    return state


routes.page("/", "overview.html", overview_page)
