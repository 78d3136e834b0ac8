"""This process's counters in Prometheus's format. No label holds a caller or any text of theirs."""

from typing import Any

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)

from ask_github.store.ledger import RequestRecord
from ask_github.store.model_calls import CallState, Settlement

_SECONDS = (0.01, 0.05, 0.25, 1, 2, 4, 8, 15, 30, 60)


class Metrics:
    content_type = CONTENT_TYPE_LATEST

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        common: dict[str, Any] = {"namespace": "ask_github", "registry": self.registry}
        self._requests = Counter("requests", "Finished requests.", ["status", "path"], **common)
        self._request_seconds = Histogram(
            "request_seconds", "Time to answer.", ["path"], buckets=_SECONDS, **common
        )
        self._request_tokens = Counter(
            "request_tokens", "Estimated tokens in the requests that reached the model.", **common
        )
        self._tool_calls = Counter("tool_calls", "Calls to GitHub's tools.", ["outcome"], **common)
        self._calls = Counter("model_calls", "Attempts to call the model.", ["source", "state"], **common)
        self._call_seconds = Histogram("model_call_seconds", "Time of a call.", buckets=_SECONDS, **common)
        self._tokens = Counter("model_tokens", "Tokens billed.", ["source", "kind"], **common)
        self._spend = Counter("spend_usd", "Dollars charged.", ["source"], **common)
        self._model_spend = Counter("model_spend_usd", "The same dollars, by model.", ["model"], **common)
        self._settled_by = Counter(
            "model_requests", "Requests by the model that had the last word.", ["role"], **common
        )
        self._takeovers = Counter(
            "takeovers", "Requests that the main model took over from the small one.", ["cause"], **common
        )
        self._prefix = Counter(
            "prefix_lookups", "Calls that found the prefix cached, or not.", ["result"], **common
        )
        self.budget_cap = Gauge("budget_cap_usd", "The cap on all processes.", ["period"], **common)
        self.budget_spent = Gauge("budget_spent_usd", "Spent by all processes.", ["period"], **common)

    def observe(self, record: RequestRecord) -> None:
        path = "model" if record.model_calls else "template" if record.golden else "none"
        self._requests.labels(record.status, path).inc()
        self._request_seconds.labels(path).observe((record.duration_ms or 0) / 1000)
        if record.model_calls:
            self._request_tokens.inc(record.request_tokens)
        if record.model_role:
            self._settled_by.labels(record.model_role).inc()
        if record.takeover:
            self._takeovers.labels(record.takeover).inc()
        for call in record.tool_calls:
            self._tool_calls.labels(call.error or "ok").inc()

    def observe_call(self, call: Settlement, model: str, *, ping: bool, has_prefix: bool) -> None:
        source = "warmer" if ping else "request"
        self._calls.labels(source, call.state).inc()
        self._call_seconds.observe(call.duration_ms / 1000)
        self._spend.labels(source).inc(float(call.cost_usd))
        self._model_spend.labels(model).inc(float(call.cost_usd))
        if call.state is CallState.SETTLED:
            self._tokens.labels(source, "fresh").inc(call.fresh_tokens)
            self._tokens.labels(source, "cache_write").inc(call.cache_write_tokens)
            self._tokens.labels(source, "cache_read").inc(call.cache_read_tokens)
            self._tokens.labels(source, "output").inc(call.output_tokens)
            if has_prefix and not ping:
                self._prefix.labels("miss" if call.cache_miss else "hit").inc()

    def render(self) -> bytes:
        return generate_latest(self.registry)
