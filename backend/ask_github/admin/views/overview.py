"""What it costs and how well it works, over time and by caller."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from ask_github.admin.figures import totals
from ask_github.admin.figures.periods import Grain, Span
from ask_github.admin.figures.tally import Figures, Tally
from ask_github.admin.panel import Panel
from ask_github.admin.routes import Routes, ThePanel
from ask_github.admin.views.keys import BudgetUse, budgets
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


class WarmerState(BaseModel):
    enabled: bool
    cost_usd: float = Field(description="Of its pings within the span.")
    prefix_tokens: int | None = None
    cached_until: datetime | None = None
    next_ping_at: datetime | None = None
    resting_because: str | None = None


class Overview(BaseModel):
    span: Span
    grain: Grain
    caller: str | None
    complete: bool = Field(description="False while a backlog of requests is being counted.")
    total: Figures
    periods: list[Period]
    callers: list[CallerFigures] = Field(description="The dearest.")
    budgets: list[BudgetUse]
    request_budget_usd: float
    warmer: WarmerState
    alerts: list[Alert]


@routes.api.get("/overview")
async def overview(panel: ThePanel, span: Span = Span.MONTH, caller: str = "") -> Overview:
    window, complete = panel.window(span), await panel.count()

    def read(connection: Connection) -> tuple[dict[datetime, Tally], dict[str, Tally]]:
        names = [] if caller else totals.dearest(connection, window, "caller", _CALLERS + 1)
        series = totals.over_time(connection, window, "caller" if caller else "all", caller)
        return series, totals.in_full(connection, window, "caller", [*names, WARMER])

    series, callers = await panel.database.read(read)
    total = Tally()
    for tally in series.values():
        total.merge(tally)
    warmer = await _warmer(panel, float(callers.pop(WARMER).cost_usd))
    uses = await budgets(panel)
    own = [use for use in uses if caller and use.holder == caller]
    ends = [*window.starts[1:], None]
    return Overview(
        span=span,
        grain=window.grain,
        caller=caller or None,
        complete=complete,
        total=total.figures(),
        periods=[
            Period(start=start, end=end, **vars(tally.figures()))
            for (start, tally), end in zip(series.items(), ends, strict=True)
        ],
        callers=[CallerFigures(caller=name, **vars(t.figures())) for name, t in callers.items()][:_CALLERS],
        budgets=[use for use in uses if not use.holder] + sorted(own, key=lambda use: use.cap_usd)[:1],
        request_budget_usd=float(panel.services.settings.request_budget_usd),
        warmer=warmer,
        alerts=await panel.services.spend.alerts.recent(5),
    )


async def _warmer(panel: Panel, cost_usd: float) -> WarmerState:
    state = WarmerState(enabled=panel.services.settings.warmer, cost_usd=cost_usd)
    try:
        for prefix in (await panel.services.claude.warmer.status())[:1]:
            state.prefix_tokens, state.cached_until = prefix.tokens, prefix.expires_at
            state.next_ping_at, state.resting_because = prefix.next_ping_at, prefix.resting_because
    except AskError as error:
        state.resting_because = error.message
    return state


routes.page("/", "overview.html", overview)
