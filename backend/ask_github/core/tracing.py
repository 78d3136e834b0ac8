"""OpenTelemetry spans for a request, a model call and a GitHub call. They hold no content."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from opentelemetry import context, propagate, trace
from opentelemetry.trace import SpanKind, StatusCode

if TYPE_CHECKING:
    from anthropic.types import Message
    from opentelemetry.sdk.trace import TracerProvider

logger = logging.getLogger(__name__)

_NAME = "ask-github"

# Not the global provider: the libraries' own spans would join ours, and theirs quote errors and addresses.
_provider: "TracerProvider | None" = None


def start_tracing() -> None:
    """Does nothing unless an OTLP endpoint or exporter is named. The SDK reads its other variables itself."""
    global _provider
    exporter = os.environ.get("OTEL_TRACES_EXPORTER") or (_variable("ENDPOINT") and "otlp")
    if _provider or exporter in (None, "", "none"):
        return
    if exporter != "otlp" or _variable("PROTOCOL") not in (None, "", "http/protobuf"):
        logger.warning(
            "No spans are exported, because only OTLP with the protocol http/protobuf is supported."
        )
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    ours = Resource.create({"service.name": _NAME, "service.version": version(_NAME)})
    _provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()))
    _provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))


def flush_spans() -> None:
    """For an exit that skips Python's own cleaning up."""
    if _provider:
        _provider.force_flush()


@contextmanager
def span(name: str, kind: SpanKind = SpanKind.CLIENT) -> Iterator[dict[str, Any]]:
    """Yields the attributes, to be filled in. One named `error.type` marks the span as failed."""
    attributes: dict[str, Any] = {}
    if _provider is None:
        yield attributes
        return
    with _provider.get_tracer(_NAME).start_as_current_span(
        name, kind=kind, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield attributes
        except Exception as error:
            attributes.setdefault("error.type", str(getattr(error, "kind", type(error).__name__)))
            raise
        finally:
            current.set_attributes({name: value for name, value in attributes.items() if value is not None})
            if attributes.get("error.type"):
                current.set_status(StatusCode.ERROR)


@contextmanager
def continuing_trace(headers: Mapping[str, str]) -> Iterator[None]:
    """Spans inside become children of the caller's `traceparent`."""
    parent = trace.get_current_span(propagate.extract(headers))
    token = context.attach(trace.set_span_in_context(parent))
    try:
        yield
    finally:
        context.detach(token)


def model_call_attributes(message: "Message") -> dict[str, Any]:
    """By OpenTelemetry's conventions, in which the input includes what was cached."""
    usage = message.usage
    read, written = usage.cache_read_input_tokens or 0, usage.cache_creation_input_tokens or 0
    return {
        "gen_ai.operation.name": "chat",
        "gen_ai.response.model": message.model,
        "gen_ai.usage.input_tokens": usage.input_tokens + read + written,
        "gen_ai.usage.cache_read.input_tokens": read,
        "gen_ai.usage.output_tokens": usage.output_tokens,
    }


def trace_id() -> str | None:
    current = trace.get_current_span().get_span_context()
    return trace.format_trace_id(current.trace_id) if current.is_valid else None


def _variable(name: str) -> str | None:
    return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}")
