"""A forecast and its assumptions, for people and for scripts."""

import json
import textwrap
from decimal import Decimal

from ask_github.core.settings import Settings
from ask_github.spend.caps import Caps
from ask_github.spend.forecast import WEEKS_IN_MONTH, WORKING_DAYS, Forecast, Workload
from ask_github.spend.prices import format_dollars


def as_text(forecast: Forecast, workload: Workload, settings: Settings, *, measured: bool) -> str:
    rows = [
        ("ask-github's model calls", forecast.model_usd),
        (f"cache misses and warming ({forecast.hit_rate:.1%} hits)", forecast.cache_usd),
        ("= the server's bill", forecast.server_usd),
        ("callers' own tokens", forecast.callers_usd),
        ("= total with ask-github", forecast.server_usd + forecast.callers_usd),
        ("total with GitHub's server attached directly", forecast.direct_usd),
    ]
    lines = [f"{forecast.requests:,} requests a month on {settings.model}", ""]
    lines += [f"  {label:<46}{f'${amount:,.2f}':>14}" for label, amount in rows]
    lines += [f"\n{warning}" for warning in _warnings(forecast, settings)]
    lines += ["", "Assumptions"]
    for assumption in _assumptions(workload, settings, measured):
        lines += textwrap.wrap(assumption, 100, initial_indent="  - ", subsequent_indent="    ")
    return "\n".join(lines)


def as_json_text(forecast: Forecast, workload: Workload, settings: Settings, *, measured: bool) -> str:
    amounts = {
        "server_usd": forecast.server_usd,
        "cache_usd": forecast.cache_usd,
        "callers_usd": forecast.callers_usd,
        "total_usd": forecast.server_usd + forecast.callers_usd,
        "direct_usd": forecast.direct_usd,
    }
    return json.dumps(
        {
            "model": settings.model,
            "requests_a_month": forecast.requests,
            **{name: float(round(amount, 4)) for name, amount in amounts.items()},
            "hit_rate": round(forecast.hit_rate, 4),
            "warnings": _warnings(forecast, settings),
            "assumptions": _assumptions(workload, settings, measured),
        },
        indent=2,
    )


def _warnings(forecast: Forecast, settings: Settings) -> list[str]:
    daily: Decimal = forecast.server_usd / WEEKS_IN_MONTH / WORKING_DAYS
    checks = (
        ("daily", daily, Caps(settings, serving=True).daily),
        ("monthly", forecast.server_usd, settings.monthly_budget_usd),
    )
    return [
        f"The {name} budget of {format_dollars(cap)} is too low: this needs {format_dollars(needed)}."
        for name, needed, cap in checks
        if needed > cap
    ]


def _assumptions(workload: Workload, settings: Settings, measured: bool) -> list[str]:
    sizes, usage = workload.sizes, workload.usage
    source = "from the ledger" if measured else "assumed"
    warmer = f"warmed {settings.warm_days} {settings.warm_hours}" if settings.warmer else "not warmed"
    return [
        f"{workload.users:,} people ask {workload.requests_per_day:,.1f} times a day in threads of "
        f"{workload.thread_length:.1f}, Monday to Friday, at random from 9 to 12 and 13 to 18. "
        f"{workload.template_share:.0%} of requests need no model call.",
        f"Each of the others ({source}) makes {usage.calls:.1f} model calls on a prefix of {sizes.prefix:,} "
        f"tokens, adds {usage.fresh + usage.written:,.0f} tokens of input, reads {usage.reread:,.0f} again "
        f"from the cache, and gets {usage.output:,.0f} of output, thinking included.",
        f"The prefix is cached for {settings.cache_ttl} and {warmer}, as under `serve`.",
        f"Callers use the same model, with warm caches and replies of {sizes.reply} tokens; only their "
        f"GitHub tokens count. With ask-github they hold a {sizes.our_definition}-token tool and read a "
        f"{sizes.answer}-token answer.",
        f"Attached directly, they hold {sizes.github_definitions:,} tokens of read tools and read "
        f"{sizes.github_calls} results of {sizes.raw_result:,} tokens in turn, which stay in the thread.",
        "Prices are list prices from genai-prices, or those in ASK_GITHUB_PRICES.",
    ]
