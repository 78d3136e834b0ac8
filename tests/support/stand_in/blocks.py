"""A prompt as the cache and the signatures see it: one row of blocks from tools, system and messages."""

from dataclasses import dataclass

from .request import as_blocks


@dataclass(frozen=True, slots=True)
class Block:
    section: str  # tools, system or messages
    path: str
    role: str | None
    content: dict  # without markers and nulls, which change nothing
    ttl: str | None  # of its breakpoint

    @property
    def type(self):
        return self.content.get("type")

    @property
    def is_thinking(self):
        return self.type in ("thinking", "redacted_thinking")


def ttl_of(marker):
    return marker.get("ttl", "5m") if marker else None


def blocks_of(body):
    """Deferred tools are no part of the prompt until a result refers to them."""
    blocks = [
        _block("tools", f"tools.{index}", None, tool)
        for index, tool in enumerate(body.get("tools", []))
        if not tool.get("defer_loading")
    ]
    for index, content in enumerate(as_blocks(body.get("system") or None)):
        blocks.append(_block("system", f"system.{index}", None, content))
    for number, message in enumerate(body["messages"]):
        for index, content in enumerate(as_blocks(message["content"])):
            blocks.append(_block("messages", f"messages.{number}.content.{index}", message["role"], content))
    return blocks


def breakpoints(body, blocks):
    """{block index: lifetime}, in order. A top-level marker falls on the last block that can carry one."""
    marks = {index: block.ttl for index, block in enumerate(blocks) if block.ttl}
    if body.get("cache_control"):
        marks.setdefault(last_cacheable(blocks), ttl_of(body["cache_control"]))
    return marks


def last_cacheable(blocks):
    return max(index for index, block in enumerate(blocks) if not block.is_thinking)


def _block(section, path, role, content):
    marker = content.get("cache_control")
    plain = _plain(content)
    if content.get("type") == "tool_result":
        inner = as_blocks(content.get("content"))
        marker = marker or next((part["cache_control"] for part in inner if part.get("cache_control")), None)
        plain["content"] = [_plain(part) for part in inner]
    return Block(section, path, role, plain, ttl_of(marker))


def _plain(content):
    return {
        key: content[key] for key in sorted(content) if key != "cache_control" and content[key] is not None
    }
