"""A forecast and its assumptions, for people and for scripts."""

import json
import textwrap
from decimal import Decimal

from ask_github.core.model_choice import ModelRole
from ask_github.core.settings import Settings
from ask_github.spend.caps import Caps
from ask_github.spend.forecast import WEEKS_IN_MONTH, WORKING_DAYS, Forecast, Workload, model_name
from ask_github.spend.forecast_sizes import Usage, benchmark_sizes
from ask_github.spend.prices import format_dollars


def as_text(forecast: Forecast, workload: Workload, settings: Settings, *, measured: bool) -> str:
    rows = [
        *((f"calls to {model_name(settings, role)}", usd) for role, usd in forecast.by_model_usd.items()),
        (f"cache misses and warming ({forecast.hit_rate:.1%} hits)", forecast.cache_usd),
        ("= the server's bill", forecast.server_usd),
        ("callers' own tokens", forecast.callers_usd),
        ("= total with ask-github", forecast.server_usd + forecast.callers_usd),
        ("total with GitHub's server attached directly", forecast.direct_usd),
    ]
    models = " and ".join(filter(None, (settings.small_model_name, settings.model)))
    lines = [f"{forecast.requests:,} requests a month on {models}", ""]
    lines += [f"  {label:<46}{f'${amount:,.2f}':>14}" for label, amount in rows]
    lines += [f"\n{warning}" for warning in _warnings(forecast, settings)]
    lines += ["", "Assumptions"]
    for assumption in _assumptions(workload, settings, measured):
        lines += textwrap.wrap(assumption, 100, initial_indent="  - ", subsequent_indent="    ")
    return "\n".join(lines)


def as_json_text(forecast: Forecast, workload: Workload, settings: Settings, *, measured: bool) -> str:
    amounts = {
        "server_usd": forecast.server_usd,
        "small_model_usd": forecast.by_model_usd.get(ModelRole.SMALL, Decimal(0)),
        "cache_usd": forecast.cache_usd,
        "callers_usd": forecast.callers_usd,
        "total_usd": forecast.server_usd + forecast.callers_usd,
        "direct_usd": forecast.direct_usd,
    }
    return json.dumps(
        {
            "model": settings.model,
            "small_model": settings.small_model_name,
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
    sizes = benchmark_sizes()
    caller, attached = sizes.caller, sizes.attached
    source = "from the ledger" if measured else "from the benchmark"
    warmer = f"warmed {settings.warm_days} {settings.warm_hours}" if settings.warmer else "not warmed"
    return [
        f"{workload.users:,} people ask {workload.requests_per_day:,.1f} times a day in threads of "
        f"{workload.thread_length:.1f}, Monday to Friday, at random from 9 to 12 and 13 to 18. "
        f"{workload.template_share:.0%} of requests need no model call.",
        *(_usage(usage, model_name(settings, role), source) for role, usage in workload.usages.items()),
        f"A prefix is cached for {settings.cache_ttl} and {warmer}, as under `serve`.",
        f"Callers use {settings.model} with warm caches, and only their GitHub tokens count. With ask-github "
        f"they take {caller.usage.calls:.1f} turns on a prefix of {caller.usage.prefix:,} tokens, and read "
        f"{caller.results:,} tokens of answers.",
        f"Attached directly, they take {attached.usage.calls:.1f} turns on a prefix of "
        f"{attached.usage.prefix:,} tokens, and read {attached.results:,} tokens of results, which stay in "
        "the thread.",
        "The benchmark's sizes are simulated. They average forty tasks on the sample organisation, where a "
        "few large logs and diffs make most of the saving.",
        "Prices are list prices from genai-prices, or those in ASK_GITHUB_PRICES.",
    ]


def _usage(usage: Usage, model: str, source: str) -> str:
    calls, added, reread, output = (
        amount / usage.share
        for amount in (usage.calls, usage.fresh + usage.written, usage.reread, usage.output)
    )
    return (
        f"Of the others, {usage.share:.0%} call {model} ({source}). Each makes {calls:.1f} calls on a prefix "
        f"of {usage.prefix:,} tokens, adds {added:,.0f} tokens of input, reads {reread:,.0f} again from the "
        f"cache, and gets {output:,.0f} of output, thinking included."
    )
