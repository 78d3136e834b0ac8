"""A made-up ledger of any length: a team's traffic over working days."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any

from sqlalchemy import func, select

from ask_github.core.model_choice import ModelRole, Takeover
from ask_github.store.audit import audit_log
from ask_github.store.database import Database
from ask_github.store.keys import keys
from ask_github.store.ledger import requests, tool_calls
from ask_github.store.model_calls import WARMER, model_calls
from ask_github.store.spend import alerts, budget_counters

Row = dict[str, Any]

_PEOPLE = ["mina", "jiho", "sam", "priya", "leo", "hana", "noah", "yuna", "omar", "clara"]
_CALLERS = ["ci-bot", *_PEOPLE, *(f"chatbot/user{number}" for number in range(59))]
_CALLER_WEIGHTS = [1 / (rank + 3) for rank in range(len(_CALLERS))]
_CORE = ["issue_read", "pull_request_read", "list_issues", "list_pull_requests", "search_issues"]
_CORE += ["get_file_contents", "list_commits", "actions_list", "get_job_logs", "search_code"]
# The wording, the golden query, the model's turns, the tools, and how often it is asked.
_KINDS = [
    ("open PRs in acme/{repo}", "open_pulls", 0, ["list_pull_requests"], 16),
    ("acme/{repo} 열린 이슈 보여줘", "open_issues", 0, ["list_issues"], 10),
    ("Is CI green on main in acme/{repo}?", "ci_status", 0, ["actions_list"], 12),
    ("What was merged in acme/{repo} this week?", "merged_pulls", 0, ["list_pull_requests"], 7),
    ("Why did CI fail on acme/{repo}#{n}?", "why_pull_failed", 1, ["pull_request_read", "get_job_logs"], 9),
    ("Who knows the most about {topic} in acme/{repo}?", None, 3, ["search_code", "list_commits"], 2),
    ("Has anyone reported {topic} timing out in acme/{repo}?", None, 2, ["search_issues"], 3),
    ("Is acme/{repo}#{n} safe to backport?", None, 2, ["pull_request_read", "list_commits"], 8),
    ("acme/{repo}#{n} 리뷰에서 아직 안 고친 거 정리해줘", None, 2, ["pull_request_read"], 6),
    ("Draft release notes for acme/{repo} since v2.{n}", None, 3, ["list_commits", "issue_read"], 3),
    ("Where is {topic} configured in acme/{repo}?", None, 3, ["search_code", "get_file_contents"], 4),
    ("What did people decide about {topic} in acme/{repo}?", None, 3, ["list_discussions"], 0.1),
    ("Which version shipped the {topic} fix in acme/{repo}?", None, 3, ["list_commits", "list_tags"], 0.1),
]
_MODELS = {ModelRole.SMALL: "claude-haiku-5-5", ModelRole.MAIN: "claude-sonnet-5-6"}
_FOR_THE_MAIN_MODEL = ("backport", "release notes", "decide")
_TAKEOVERS = {None: 92, Takeover.ASKED: 5, Takeover.FAILED_CHECK: 3}
_TOPICS = ["checkout", "search", "login", "billing", "caching", "webhooks", "uploads", "rate limiting"]
_ENDINGS = {"ok": 960, "needs_input": 16, "error": 9, "deadline": 4, "turn_limit": 3, "rate_limited": 8}
_ANSWER = "- [#412](https://github.com/acme/web/pull/412) Retry the checkout call once, by mina\n" * 6


def fill(database: Database, count: int, days: int, now: datetime) -> None:
    """Oldest first, as a server would have written them."""
    chance = random.Random(8)
    made = (_request(chance, moment) for moment in _moments(chance, count, days, now))
    while batch := list(islice(made, 20_000)):
        with database.engine.begin() as connection:
            if database.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            for table, rows in zip(
                (requests, model_calls, tool_calls), zip(*batch, strict=True), strict=True
            ):
                if flat := [row for some in rows for row in some]:
                    connection.execute(table.insert(), flat)
    ping = {"caller": WARMER, "model": "claude-sonnet-5-6", "state": "settled", "cost_usd": Decimal("0.0008")}
    with database.engine.begin() as connection:
        pings = [ping | {"started_at": now - timedelta(hours=8 * n + 1)} for n in range(days * 3 - 1)]
        connection.execute(model_calls.insert(), pings)


def fill_accounts(database: Database, now: datetime) -> None:
    """The keys, budget counters, alerts and audit entries that go with the ledger. Days are UTC's."""
    day = now.replace(hour=0, minute=0, second=0, microsecond=0)
    call = model_calls.c
    with database.engine.begin() as connection:

        def spent(since: datetime) -> dict[str, Decimal]:
            sums = select(call.caller, func.sum(call.cost_usd)).where(call.started_at >= since)
            return dict(connection.execute(sums.group_by(call.caller)).all())

        today, month = spent(day), sum(spent(day.replace(day=1)).values())
        counters = [
            (day.replace(day=1), "month", "", 1500, month),
            (day, "day", "", 100, sum(today.values())),
        ]
        today.pop(WARMER, None)
        counters += [(day, "caller", caller, 5, cost) for caller, cost in today.items()]
        for order, name in enumerate(["ci-bot", "chatbot", *_PEOPLE]):
            cost = sum(cost for caller, cost in today.items() if caller.partition("/")[0] == name)
            counters.append((day, "key", name, 50, cost))
            key = {"name": name, "secret_hash": name, "names_users": name == "chatbot"}
            key |= {"github_login": name if name in _PEOPLE else None}
            connection.execute(keys.insert(), key | {"created_at": now - timedelta(days=50 - order)})
        for period, scope, holder, cap, cost in counters:
            amounts = {"cap_usd": cap, "charged_usd": cost, "settled_usd": cost}
            row = {"period": period.date(), "scope": scope, "holder": holder}
            connection.execute(budget_counters.insert(), row | amounts)
        message = "GitHub's MCP server has failed 5 requests in a row."
        connection.execute(
            alerts.insert(), {"raised_at": now - timedelta(hours=30), "kind": "failing", "message": message}
        )
        latest = connection.execute(select(requests).order_by(requests.c.started_at.desc()).limit(2000)).all()
        connection.execute(audit_log.insert(), [_write(row) for row in latest[::-10]])


def _write(request: Any) -> Row:
    done = request.duration_ms % 5 > 0
    return {
        "created_at": request.started_at,
        "caller": request.caller,
        "github_identity": "server",
        "request_id": request.id,
        "repository": request.repository,
        "tool": "add_issue_comment",
        "arguments": {"issue_number": 12, "body": "Fixed in the next release."},
        "approval": "elicitation" if done else None,
        "outcome": "done" if done else "declined",
        "url": f"https://github.com/{request.repository}/issues/12" if done else None,
    }


def _moments(chance: random.Random, count: int, days: int, now: datetime) -> Iterator[datetime]:
    hours = [now - timedelta(hours=ago + 1) for ago in range(days * 24)]
    daily = [chance.uniform(0.7, 1.2) * (1 - 0.4 * day / days) for day in range(days)]
    weights = [
        (1 if 8 <= hour.hour < 20 else 0.12) * (1 if hour.weekday() < 5 else 0.2) * daily[ago // 24]
        for ago, hour in enumerate(hours)
    ]
    starts = chance.choices(hours, weights, k=count)
    return iter(sorted(start + timedelta(seconds=chance.random() * 3600) for start in starts))


def _request(chance: random.Random, moment: datetime) -> tuple[list[Row], list[Row], list[Row]]:
    wording, golden, turn_count, tools, _ = chance.choices(_KINDS, [kind[-1] for kind in _KINDS])[0]
    repo = chance.choice(["web", "api", "frontend-v2"])
    text = wording.format(repo=repo, n=chance.randrange(1, 400), topic=chance.choice(_TOPICS))
    status = chance.choices(list(_ENDINGS), list(_ENDINGS.values()))[0]
    if status == "rate_limited":
        golden, turn_count, tools = None, 0, []
    caller = chance.choices(_CALLERS, _CALLER_WEIGHTS)[0]
    request_id, elapsed = f"{chance.getrandbits(64):016x}", 5
    roles, choice = _roles(chance, wording, turn_count)
    turn_count = len(roles)
    turns: list[Row] = []
    calls: list[Row] = []
    for step in range(max(turn_count, len(tools))):
        if step < turn_count:
            turns.append(_turn(chance, roles[step], step, step == turn_count - 1) | {"caller": caller})
            turns[-1] |= {"request_id": request_id, "started_at": moment + timedelta(milliseconds=elapsed)}
            elapsed += turns[-1]["duration_ms"]
        if step < len(tools):
            calls.append(_call(chance, tools[step], repo, failed=status == "error"))
            calls[-1] |= {"request_id": request_id, "started_at": moment + timedelta(milliseconds=elapsed)}
            elapsed += calls[-1]["duration_ms"]
    request = {
        "id": request_id,
        "started_at": moment,
        "caller": caller,
        "interface": "http",
        "status": status,
        "layer": "github" if status == "error" else None,
        "text": text,
        "answer": _ANSWER,
        "repository": f"acme/{repo}",
        "golden": golden,
        "offered": _CORE if turn_count and not golden else [],
        "model_calls": turn_count,
        "request_tokens": len(text.encode()) // 3 + 1,
        "cost_usd": sum(turn["cost_usd"] for turn in turns),
        "duration_ms": elapsed + 8,
    }
    return [request | choice], turns, calls


def _roles(chance: random.Random, wording: str, turn_count: int) -> tuple[list[ModelRole], Row]:
    """The model of each turn, and what the ledger says of the choice."""
    is_open = any(words in wording for words in _FOR_THE_MAIN_MODEL)
    roles = [ModelRole.MAIN if is_open else ModelRole.SMALL] * turn_count
    if not roles:
        return roles, dict.fromkeys(("model_role", "model_reason", "takeover"))
    takeover = None if is_open else chance.choices(list(_TAKEOVERS), list(_TAKEOVERS.values()))[0]
    if takeover:
        roles.append(ModelRole.MAIN)
    reason = "a review or an open question" if is_open else "a look-up"
    return roles, {"model_role": roles[-1], "model_reason": reason, "takeover": takeover}


def _turn(chance: random.Random, role: ModelRole, step: int, last: bool) -> Row:
    cold = step == 0 and chance.random() < 0.03
    fresh, output = chance.randrange(400, 1400) * (step + 1), chance.randrange(60, 420)
    cost = Decimal(fresh * 2 + output * 10 + (29_600 if cold else 740)).scaleb(-6)
    is_small = role is ModelRole.SMALL
    return {
        "model": _MODELS[role],
        "prefix": f"5f0c9a7be21d{role}",
        "state": "settled",
        "fresh_tokens": fresh,
        "cache_write_tokens": 7400 * cold,
        "cache_read_tokens": 7400 * (not cold),
        "output_tokens": output,
        "cost_usd": cost / 20 if is_small else cost,
        "stop_reason": "end_turn" if last else "tool_use",
        "cache_miss": "the cache had expired" if cold else None,
        "duration_ms": round(chance.lognormvariate(6.8 if is_small else 7.4, 0.45)),
    }


def _call(chance: random.Random, tool: str, repo: str, *, failed: bool) -> Row:
    raw = 0 if failed else round(chance.lognormvariate(10, 0.8))
    return {
        "tool": tool,
        "arguments": {"owner": "acme", "repo": repo},
        "error": "outage" if failed else None,
        "raw_chars": raw,
        "shown_chars": min(raw // 9, 6000),
        "duration_ms": round(chance.lognormvariate(5.9, 0.5)),
    }
