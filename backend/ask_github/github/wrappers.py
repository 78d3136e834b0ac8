"""Takes a payload out of whatever one server or another wraps it in."""

import base64
from typing import Any

from ask_github.github.csv_output import parse_csv
from ask_github.results.result import Page, parse_json

_COUNTS = frozenset({"total_count", "totalCount"})
_BESIDE_A_PAYLOAD = frozenset({"method", "optimization_tip"})
_HOLDERS_OF_TEXT = frozenset({"diff", "result", "message"})


def parse_payload(text: str, tool: str) -> Any:
    """The reply's JSON, or None if it is plain text."""
    if text[:8].strip() == "null":
        return []  # how Go writes an empty list
    data = parse_json(text)
    return parse_csv(text) if data is None and text.strip() and tool.startswith("list_") else data


def unwrap(data: Any) -> Any:
    """Returns text for a payload that is only text, such as a diff."""
    if not isinstance(data, dict):
        return data
    rest = {key: value for key, value in data.items() if key not in _BESIDE_A_PAYLOAD}
    if len(rest) != 1:
        return rest if "method" in data and not _COUNTS.isdisjoint(rest) else data
    ((key, inner),) = rest.items()
    if key == "parent":  # v1.10 names it too, and null must not read as an empty reply
        return rest
    if isinstance(inner, str):
        return inner if key in _HOLDERS_OF_TEXT else data
    if key == "content" and _are_text_blocks(inner):
        return "\n".join(block["text"] for block in inner)
    if "method" in data or key == "result":
        return [] if inner is None else inner
    return inner if isinstance(inner, dict) and not _COUNTS.isdisjoint(inner) else data


def _are_text_blocks(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(block, dict) and block.get("type") == "text" and isinstance(block.get("text"), str)
        for block in value
    )


def rest_file(data: Any) -> Page | None:
    """The REST API's object for a file. The npm server decodes its content, yet still calls it base64."""
    if not (isinstance(data, dict) and isinstance(data.get("content"), str) and "encoding" in data):
        return None
    text, size, note = data["content"], data.get("size") or 0, f"SHA: {data.get('sha')}"
    uri = f"file:{data.get('path', '')}"
    if data["encoding"] == "none":
        return Page("", note, uri, "too large to fetch", size)
    if data["encoding"] == "base64" and len(text.encode()) != size:
        try:
            text = base64.b64decode(text.replace("\n", ""), validate=True).decode()
        except UnicodeDecodeError:
            text = "\0"
        except ValueError:
            pass  # decoded already
    return Page("", note, uri, "binary", size) if "\0" in text[:8000] else Page(text, note, uri)
