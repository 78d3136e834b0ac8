"""Makes a reply regular, once, so that nothing above this package knows which server sent it."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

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

from ask_github.core.allowance import compute
from ask_github.core.language import Sentence
from ask_github.core.secrets import MARKER, redact, redact_fields
from ask_github.github.escaping import is_sanitised, unescape
from ask_github.github.fields import Origin, hides_merges, make_regular
from ask_github.github.servers import Server, operation_of
from ask_github.github.wrappers import parse_payload, rest_file, unwrap
from ask_github.results.envelope import open_envelope
from ask_github.results.result import Page, Result, parse_json
from ask_github.results.searching import leaves

REDACTED = Sentence(
    f"Secrets were replaced with {MARKER}, so this is not the exact text.",
    f"비밀 값을 {MARKER}로 가렸으므로 원문과 다릅니다.",
)
"""The caveat of a result that redaction altered."""
MERGES_HIDDEN = Sentence(
    "This search does not say which closed pull requests were merged; is:merged finds them.",
    "이 검색으로는 닫힌 PR 중 어느 것이 머지됐는지 알 수 없습니다. is:merged로 찾을 수 있습니다.",
)

_INLINE_CHARS = 100_000
_LONGEST_STATUS = 300
_WARNING = re.compile(
    r'\b(?:note|warning|caution):[^"\n]+|^(?![{\[]).*\b(?:truncated|incomplete|partial|omitted|outdated|stale)\b.*',
    re.IGNORECASE | re.MULTILINE,
)
_STATUS = re.compile(
    r"(?:(?:found|retrieved|returned|listed|fetched|got) )?\d* ?\w+(?: \w+){0,2}\.?", re.IGNORECASE
)
_TRUNCATED = re.compile(r'"(?:is_)?truncated": ?true')
_WARNING_FIELDS = ("warning", "warnings", "caveat", "caveats", "notice", "note", "notes", "error", "errors")


@dataclass(frozen=True)
class ReplyParser:
    """Reads the replies to one call."""

    tool: str
    arguments: dict[str, Any]
    server: Server
    secrets: tuple[str, ...] = ()
    secret_fields: tuple[str, ...] = ()

    async def parse(self, reply: CallToolResult) -> Result:
        if reply.structured_content is None and size_of(reply) <= _INLINE_CHARS:
            return self.parse_now(reply)
        return await compute(self.parse_now, reply)

    def parse_now(self, reply: CallToolResult) -> Result:
        typed = reply.structured_content is not None
        operation = operation_of(self.tool, self.arguments)
        page = _attachment(reply) or self._regular(_payload(reply), Origin(operation, self.arguments, typed))
        text = redact(redact_fields(page.text, self.secret_fields), self.secrets)
        note = page.note and redact(redact_fields(page.note, self.secret_fields), self.secrets)
        caveats = [MERGES_HIDDEN] if typed and hides_merges(page.data) else []
        if (text, note) != (page.text, page.note):
            page = replace(page, text=text, note=note)
            caveats.append(REDACTED)
        return Result(
            self.tool,
            self.arguments,
            (page,),
            caveats=tuple(caveats),
            remarks=tuple(_remarks(page, typed=typed)),
            sanitised=is_sanitised(operation, self.server),
        )

    def _regular(self, page: Page, origin: Origin) -> Page:
        data = unwrap(parse_payload(page.text, self.tool))
        if not isinstance(data, dict | list):
            return replace(page, text=data) if isinstance(data, str) else page
        if file := rest_file(data):
            return file
        if not origin.typed:  # escaping ended before results were typed
            unescape(data, origin.operation, self.server)
        make_regular(data, origin)
        with suppress(orjson.JSONEncodeError):  # too deeply nested to be anything of GitHub's
            return Page.of(data, page.note)
        return page


def text_of(reply: CallToolResult) -> str:
    return "\n".join(_texts(reply))


def _texts(reply: CallToolResult) -> list[str]:
    return [block.text for block in reply.content if isinstance(block, TextContent)]


def size_of(reply: CallToolResult) -> int:
    """The characters of its text, as sent."""
    return sum(map(len, _all_texts(reply)))


def memory_of(reply: CallToolResult) -> int:
    """The bytes that its text takes here, where one emoji widens every character."""
    return sum(map(sys.getsizeof, _all_texts(reply)))


def _all_texts(reply: CallToolResult) -> list[str]:
    return [getattr(getattr(block, "resource", block), "text", "") for block in reply.content]


def _attachment(reply: CallToolResult) -> Page | None:
    """A file, with the status text as its note."""
    blocks = [block for block in reply.content if not isinstance(block, TextContent)]
    if not blocks:
        return None
    note = text_of(reply)
    if len(blocks) > 1:
        note += f"\nNote: the reply had {len(blocks)} attachments, and only the first was read."
    match blocks[0]:
        case EmbeddedResource(resource=TextResourceContents() as resource):
            return Page(resource.text, note, str(resource.uri))
        case EmbeddedResource(resource=resource):
            return _binary(getattr(resource, "blob", ""), resource.mime_type, note, str(resource.uri))
        case ImageContent() | AudioContent() as media:
            return _binary(media.data, media.mime_type, note, "")
        case ResourceLink(uri=uri):
            return Page(f"{note}\nThe content was not sent; it is at {uri}".strip())
    return None


def _binary(encoded: str, media_type: str | None, note: str, uri: str) -> Page:
    size = len(encoded.rstrip("=")) * 3 // 4
    return Page("", note, uri, media_type or "application/octet-stream", size)


def _payload(reply: CallToolResult) -> Page:
    """The data, from whichever part holds it, with the other parts as its note."""
    texts = _texts(reply)
    if (structured := reply.structured_content) is not None:
        said = [text for text in texts if not _repeats(text, structured)]
        data = orjson.dumps(structured).decode()
        # A long text beside a little data is the payload, such as a diff with its statistics.
        text = "\n".join(said)
        is_payload = len(text) > len(data) and (text.count("\n") > 1 or len(text) > _LONGEST_STATUS)
        return Page(text, data) if is_payload else Page(data, text)
    if len(texts) < 2:
        return Page("".join(texts))
    parsed = [parse_json(text) for text in texts]
    holders = [index for index, data in enumerate(parsed) if isinstance(data, dict | list)]
    if not holders:
        *others, longest = sorted(texts, key=len)
        is_annotated = all(map(_WARNING.search, others))
        return Page(longest, "\n".join(others)) if is_annotated else Page("\n".join(texts))
    # Blocks of one kind are parts of one list. Of any others, the largest is the payload.
    largest = max(holders, key=lambda index: (isinstance(parsed[index], list), len(texts[index])))
    alike = [index for index in holders if _kind_of(parsed[index]) == _kind_of(parsed[largest])]
    note = "\n".join(text for index, text in enumerate(texts) if index not in alike)
    if len(alike) == 1:
        return Page(texts[largest], note)
    blocks = (parsed[index] for index in alike)
    return Page.of([row for data in blocks for row in (data if isinstance(data, list) else [data])], note)


def _kind_of(data: Any) -> str | None:
    return next(iter(data), "") if isinstance(data, dict) else None


def _repeats(text: str, structured: Any) -> bool:
    inner = unwrap(structured)
    return inner in (text, unwrap(parse_json(text)))


def _remarks(page: Page, *, typed: bool) -> Iterator[str]:
    """Everything said beside the payload, but for a status such as "Found 3 issues"."""
    note = page.note.strip()
    if page.uri or (typed and page.data is None):  # the note is about the file, or is the typed data
        yield from (found[0].strip() for found in _WARNING.finditer(note[:20_000]))
    elif note and not (typed and _STATUS.fullmatch(note) and not _WARNING.search(note)):
        yield note
    if isinstance(page.data, dict) and "logs_url" not in page.data:
        is_list = "logs" not in page.data and open_envelope(page.data) is not None
        for field in (*_WARNING_FIELDS, "message") if is_list else _WARNING_FIELDS:
            yield from (text for _, text in leaves(page.data.get(field)) if isinstance(text, str) and text)
    is_gist = isinstance(page.data, dict) and isinstance(page.data.get("files"), dict)
    if _TRUNCATED.search(page.text if is_gist else note):
        yield "Part of this was cut off."
