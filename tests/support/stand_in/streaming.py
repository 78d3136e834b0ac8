"""A message as server-sent events."""

import orjson


def event_stream(message, *, error=None, cut=False):
    """With an error or a cut, the content arrives but the closing events, and so the output count, do not."""
    start = message | {"content": [], "stop_reason": None, "usage": message["usage"] | {"output_tokens": 1}}
    events = [{"type": "message_start", "message": start}, {"type": "ping"}]
    for index, block in enumerate(message["content"]):
        empty, deltas = _split(block)
        events.append({"type": "content_block_start", "index": index, "content_block": block | empty})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    if error:
        events.append(error.body)
    elif not cut:
        delta = {"stop_reason": message["stop_reason"], "stop_sequence": None}
        events += [
            {"type": "message_delta", "delta": delta, "usage": message["usage"]},
            {"type": "message_stop"},
        ]
    return b"".join(
        b"event: %s\ndata: %s\n\n" % (event["type"].encode(), orjson.dumps(event)) for event in events
    )


def _split(block):
    if block["type"] == "thinking":
        return {"signature": ""}, [{"type": "signature_delta", "signature": block["signature"]}]
    if block["type"] == "text":
        return {"text": ""}, [{"type": "text_delta", "text": half} for half in _halves(block["text"])]
    halves = _halves(orjson.dumps(block["input"]).decode())
    return {"input": {}}, [{"type": "input_json_delta", "partial_json": half} for half in halves]


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]
