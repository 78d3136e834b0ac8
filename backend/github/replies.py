"""An MCP reply as a page: resources unwrapped, secrets redacted."""

from dataclasses import replace
from typing import Any

import anyio
import orjson
from mcp_types import (
    AudioContent,
    CallToolResult,
    EmbeddedResource,
    ImageContent,
    ResourceLink,
    TextContent,
    TextResourceContents,
)

from backend.github.catalogue import Tool
from backend.results.result import Page, Result
from backend.secrets import MARKER, redact, redact_fields

REDACTED = f"Secrets were replaced with {MARKER}, so this is not the exact text."
"""The caveat of a result that redaction altered."""

_INLINE_CHARS = 100_000


def text_of(reply: CallToolResult) -> str:
    return "\n".join(block.text for block in reply.content if isinstance(block, TextContent))


async def read_reply(
    reply: CallToolResult, tool: Tool, arguments: dict[str, Any], secrets: tuple[str, ...]
) -> Result:
    page = _unwrap(reply)
    if len(page.text) <= _INLINE_CHARS:
        return _result(page, tool, arguments, secrets)
    return await anyio.to_thread.run_sync(_result, page, tool, arguments, secrets)


def _unwrap(reply: CallToolResult) -> Page:
    text = text_of(reply)
    for block in reply.content:
        if isinstance(block, EmbeddedResource):
            resource = block.resource
            if isinstance(resource, TextResourceContents):
                return Page(resource.text, text, str(resource.uri))
            return _binary(resource.blob, resource.mime_type, text, str(resource.uri))
        if isinstance(block, ImageContent | AudioContent):
            return _binary(block.data, block.mime_type, text, "")
        if isinstance(block, ResourceLink):
            return Page(f"{text}\nThe content was not sent; it is at {block.uri}".strip())
    if not text and reply.structured_content is not None:
        return Page(orjson.dumps(reply.structured_content).decode())
    return Page(text)


def _binary(encoded: str, media_type: str | None, note: str, uri: str) -> Page:
    size = len(encoded.rstrip("=")) * 3 // 4
    return Page("", note, uri, media_type or "application/octet-stream", size)


def _result(page: Page, tool: Tool, arguments: dict[str, Any], secrets: tuple[str, ...]) -> Result:
    text = redact(redact_fields(page.text, tool.notes.secret_fields), secrets)
    clean = replace(page, text=text, note=page.note and redact(page.note, secrets))
    result = Result(tool.name, arguments, (clean,), caveats=() if clean == page else (REDACTED,))
    _ = result.rows  # parsed now, since a large page is off the event loop here
    return result
