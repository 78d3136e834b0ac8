"""Thinking blocks, each signed over its own text and everything before it."""

from hashlib import sha256

import orjson

from .request import reject_if

# Calls with this prefix were made after thinking, so they must come back with it.
THOUGHT_CALL = "toolu_01T"


def thinking_block(blocks, tokens):
    """The text is empty, as the real model's is by default; the signature stands for the hidden tokens."""
    history = sha256()
    for block in blocks:
        _extend(history, block)
    return {"type": "thinking", "thinking": "", "signature": _sign(history, "", tokens)}


def hidden_tokens(content):
    count = content.get("signature", "").partition(".")[0]
    return int(count) if count.isdecimal() else 0


def check_signatures(blocks):
    history = sha256()
    has_thought = False
    for block in blocks:
        content = block.content
        if block.is_thinking:
            expected = _sign(history, content.get("thinking"), hidden_tokens(content))
            reject_if(
                "thinking" not in content or content.get("signature") != expected,
                f"{block.path}: Invalid `signature` in `thinking` block. "
                "The block, or the system prompt, tools or messages before it, changed.",
            )
        has_thought = block.role == "assistant" and (has_thought or block.is_thinking)
        reject_if(
            block.type == "tool_use" and content["id"].startswith(THOUGHT_CALL) and not has_thought,
            f"{block.path}: the `thinking` block before this `tool_use` must be passed back.",
        )
        _extend(history, block)


def _extend(history, block):
    history.update(orjson.dumps([block.section, block.role, block.content], option=orjson.OPT_SORT_KEYS))


def _sign(history, text, tokens):
    signed = history.copy()
    signed.update(f"{tokens}:{text}".encode())
    return f"{tokens}.{signed.hexdigest()}"
