"""What the API refuses in a request."""

from .blocks import blocks_of, breakpoints, last_cacheable, ttl_of
from .models import find_model
from .request import ApiError, as_blocks, reject_if
from .schemas import check_tools
from .signatures import check_signatures

_FIELDS = {
    *("model", "messages", "max_tokens", "system", "tools", "tool_choice", "thinking", "output_config"),
    *("stream", "cache_control", "diagnostics", "metadata", "stop_sequences", "inference_geo"),
    *("service_tier", "speed", "container"),
}
_BLOCK_FIELDS = {
    "text": {"text", "citations"},
    "thinking": {"thinking", "signature"},
    "redacted_thinking": {"data"},
    "tool_use": {"id", "name", "input", "caller", "toolset_name"},
    "tool_result": {"tool_use_id", "content", "is_error", "status", "toolset_name"},
    "image": {"source"},
    "document": {"source", "title", "context", "citations"},
}
_EFFORTS = ("low", "medium", "high", "xhigh", "max")


def check_request(body, *, counting=False):
    """Raises the ApiError that the real API would answer with."""
    try:
        for name in body.keys() - _FIELDS:
            raise ApiError(f"{name}: Extra inputs are not permitted")
        model = find_model(body["model"])
        if not counting:
            _check_max_tokens(body, model)
        _check_thinking(body, model)
        _check_tool_choice(body, model)
        check_tools(body.get("tools", []))
        _check_turns(body["messages"], model)
        _check_pairs(body["messages"])
        blocks = blocks_of(body)
        for block in blocks:
            if block.section != "tools":
                _check_block(block, body)
        _check_markers(body, blocks)
        check_signatures(blocks)
    except KeyError as error:
        raise ApiError(f"{error.args[0]}: Field required") from error
    except (TypeError, AttributeError) as error:
        raise ApiError(f"A field has the wrong type: {error}") from error


def _is_forced(body):
    return (body.get("tool_choice") or {}).get("type") in ("any", "tool")


def _check_max_tokens(body, model):
    limit = body["max_tokens"]
    reject_if(
        not isinstance(limit, int) or not 0 <= limit <= model.max_output,
        f"max_tokens: must be an integer from 0 to {model.max_output}",
    )
    conflicts = {
        "stream": body.get("stream"),
        "thinking.type `enabled`": (body.get("thinking") or {}).get("type") == "enabled",
        "output_config.format": (body.get("output_config") or {}).get("format"),
        "a forced tool_choice": _is_forced(body),
    }
    for name, present in conflicts.items():
        reject_if(limit == 0 and present, f"max_tokens: 0 cannot be used with {name}")


def _check_thinking(body, model):
    effort = (body.get("output_config") or {}).get("effort")
    reject_if(effort and effort not in _EFFORTS, f"output_config.effort: must be one of {_EFFORTS}")
    reject_if(effort and not model.effort, "This model does not support the effort parameter.")
    if thinking := body.get("thinking"):
        kind = thinking["type"]
        reject_if(
            kind not in model.thinking_types, f"thinking.type: `{kind}` is not supported for this model."
        )
        reject_if(
            kind == "disabled" and model.thinks_unasked and effort in ("xhigh", "max"),
            f"thinking.type: `disabled` is not supported at effort {effort}.",
        )
        reject_if(
            kind == "enabled"
            and not 1024 <= thinking["budget_tokens"] < body.get("max_tokens", model.context),
            "thinking.budget_tokens: must be at least 1024 and less than max_tokens.",
        )


def _check_tool_choice(body, model):
    reject_if(
        _is_forced(body) and not model.forced_tools,
        "tool_choice: type `tool` and `any` are not supported for this model.",
    )
    reject_if(_is_forced(body) and not body.get("tools"), "tool_choice: there are no tools to choose from.")


def _check_turns(messages, model):
    reject_if(not messages, "messages: at least one message is required")
    roles = [None, *(message["role"] for message in messages), None]
    for index, message in enumerate(messages):
        before, role, after = roles[index : index + 3]
        reject_if(role not in ("user", "assistant", "system"), f"messages.{index}.role: unexpected `{role}`")
        reject_if(not message["content"], f"messages.{index}: all messages must have non-empty content")
        reject_if(
            role == "system" and (before != "user" or after not in ("assistant", None)),
            f"messages.{index}: a system message must follow a user turn and precede an assistant turn",
        )
    reject_if(
        roles[-2] == "assistant" and not model.prefill,
        "This model does not support assistant message prefill. The last message must be the user's.",
    )


def _check_pairs(messages):
    seen, awaited = set(), []
    for index, message in enumerate(messages):
        blocks = as_blocks(message["content"])
        answered = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        reject_if(
            missing := sorted(set(awaited) - set(answered)),
            f"messages.{index}: `tool_use` ids without `tool_result` blocks right after: {missing}",
        )
        reject_if(
            sorted(answered) != sorted(awaited) or (answered and message["role"] != "user"),
            f"messages.{index}: each `tool_result` must answer one `tool_use` of the previous message, once",
        )
        reject_if(
            any(block["type"] != "tool_result" for block in blocks[: len(answered)]),
            f"messages.{index}: `tool_result` blocks must come before any other content",
        )
        awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]
        for call_id in awaited:
            reject_if(call_id in seen, f"messages.{index}: `tool_use` ids must be unique")
            seen.add(call_id)


def _check_block(block, body):
    content = block.content
    reject_if(block.type not in _BLOCK_FIELDS, f"{block.path}.type: unexpected `{block.type}`")
    for name in content.keys() - _BLOCK_FIELDS[block.type] - {"type"}:
        raise ApiError(f"{block.path}.{name}: Extra inputs are not permitted")
    reject_if(block.is_thinking and block.ttl, f"{block.path}: thinking blocks cannot have cache_control")
    for part in content["content"] if block.type == "tool_result" else [content]:
        reject_if(
            part["type"] == "text" and not part["text"].strip() and (part is content or block.ttl),
            f"{block.path}: text content blocks must contain non-whitespace text",
        )
    if block.type == "tool_result":
        _check_result(block.path, content, body)


def _check_result(path, result, body):
    parts = result["content"]
    reject_if("status" in result and "is_error" in result, f"{path}: status cannot be used with is_error")
    reject_if(
        result.get("is_error") and not any(part.get("text", True) for part in parts),
        f"{path}: content cannot be empty if is_error is true",
    )
    named = [part["tool_name"] for part in parts if part["type"] == "tool_reference"]
    reject_if(0 < len(named) < len(parts), f"{path}: tool references cannot be mixed with other content")
    for name in named:
        reject_if(
            all(tool["name"] != name for tool in body.get("tools", [])),
            f"{path}: Tool reference '{name}' not found in available tools",
        )


def _check_markers(body, blocks):
    automatic = ttl_of(body.get("cache_control"))
    count = sum(bool(block.ttl) for block in blocks) + bool(automatic)
    reject_if(count > 4, f"A maximum of 4 blocks with cache_control may be provided. Found {count}.")
    reject_if(
        automatic and blocks[last_cacheable(blocks)].ttl not in (None, automatic),
        "cache_control: the last block has a marker with another ttl",
    )
    lifetimes = list(breakpoints(body, blocks).values())
    reject_if(set(lifetimes) - {"5m", "1h"}, "cache_control.ttl: Input should be '5m' or '1h'")
    reject_if(
        lifetimes != sorted(lifetimes, key=lambda ttl: ttl == "5m"),
        "cache_control: a ttl='1h' block must not come after a ttl='5m' block",
    )
