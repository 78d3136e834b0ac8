"""The Messages API without its transport: check, choose a reply, bill."""

import threading
from collections import deque
from itertools import count

from .billing import Billing
from .blocks import blocks_of
from .diagnostics import Diagnostics
from .models import find_model
from .replies import Reply, say
from .request import ApiError, Request, reject_if
from .rules import check_request
from .signatures import THOUGHT_CALL, thinking_block

API_KEY = "sk-ant-stand-in"


class Api:
    """A reply is a Reply, a string to say, or a function from the Request to either."""

    def __init__(self, replies=None, *, thinking_tokens=0, keep_requests=True, **billing):
        self.billing = Billing(**billing)
        self.thinking_tokens = thinking_tokens
        self.accepts_zero_max_tokens = True
        self.requests = [] if keep_requests else deque(maxlen=1)
        self.rejections = []
        self._script, self._ping_script = deque(), deque()
        self._otherwise, self._ping_otherwise = replies, None
        self._diagnostics = Diagnostics()
        self._numbers = count(1)
        self._gates = set()
        self._closed = threading.Event()

    @property
    def bill(self):
        return self.billing.bill

    @property
    def unused(self):
        """Scripted replies that nothing has asked for."""
        return list(self._script)

    def script(self, *replies):
        """Answer the next requests with these, in order. Pings take none of them."""
        self._script.extend(replies)

    def script_pings(self, *replies):
        self._ping_script.extend(replies)

    def always(self, reply):
        """Answer with this whenever the script is empty."""
        self._otherwise = reply

    def always_ping(self, reply):
        """The same for pings. None lets them succeed again."""
        self._ping_otherwise = reply

    def create(self, body, *, task=None):
        """The message, as a dict, that the API would return. Raises ApiError."""
        return self.answer(Request(body, task=task))[0]

    def answer(self, request):
        body = request.body
        self._admit(request)
        lookup = self.billing.look_up(body)
        reply = self._choose(request)
        if reply.bills_all:
            lookup = self.billing.look_up(body, cold=True)
        self._wait(reply)
        if reply.error and not (reply.mid_stream and body.get("stream")):
            raise reply.error
        number = next(self._numbers)
        content, stop_reason, output, thought = self._write(body, reply, number)
        charge = self.billing.settle(lookup, output, task=request.task)
        message = {
            "id": f"msg_{number:08}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": content,
            "stop_reason": stop_reason,
            "stop_sequence": None,
            "usage": _usage(charge, thought, body),
        }
        return message | {"diagnostics": self._diagnostics.explain(message["id"], lookup)}, reply

    def close(self):
        self._closed.set()
        for gate in list(self._gates):
            gate.release()

    def _admit(self, request):
        body = request.body
        try:
            check_request(body)
            reject_if(
                body["max_tokens"] == 0 and not self.accepts_zero_max_tokens,
                "max_tokens: must be greater than or equal to 1",
            )
            size, limit = self.billing.input_tokens(body), find_model(body["model"]).context
            reject_if(size > limit, f"prompt is too long: {size} tokens > {limit} maximum")
        except ApiError as error:
            self.rejections.append(str(error))
            raise
        self.requests.append(request)

    def _choose(self, request):
        try:
            reply = (self._ping_script if request.is_ping else self._script).popleft()
        except IndexError:
            pong = self._ping_otherwise or Reply(stop_reason="max_tokens")
            reply = pong if request.is_ping else self._otherwise
        while callable(reply):
            reply = reply(request)
        reject_if(
            reply is None, f"The stand-in has no reply for turn {request.turn}: {request.last_text[-200:]}"
        )
        return say(reply) if isinstance(reply, str) else reply

    def _wait(self, reply):
        if reply.gate:
            self._gates.add(reply.gate)
            if not self._closed.is_set():
                reply.gate.hold()
        if reply.delay:
            self._closed.wait(reply.delay)

    def _write(self, body, reply, number):
        """(content, stop reason, output tokens, thinking tokens)"""
        limit = body["max_tokens"]
        if limit == 0:
            return [], "max_tokens", 0, 0
        thinks = find_model(body["model"]).thinks(body)
        thought = min(self.thinking_tokens, limit) if thinks else 0
        prefix = THOUGHT_CALL if thinks else "toolu_01N"
        said = [{"type": "text", "text": reply.text}] if reply.text else []
        said += [
            {"type": "tool_use", "id": f"{prefix}{number:08}_{index}", "name": name, "input": arguments}
            for index, (name, arguments) in enumerate(reply.calls)
        ]
        spoken = sum(self.billing.content_tokens(block, body) for block in said)
        stop_reason = reply.stop_reason or ("tool_use" if reply.calls else "end_turn")
        if thought + spoken > limit:
            text = reply.text[: len(reply.text) * (limit - thought) // spoken]
            said, stop_reason = [{"type": "text", "text": text}] if text else [], "max_tokens"
        output = limit if reply.bills_all or stop_reason == "max_tokens" else max(1, thought + spoken)
        opening = [thinking_block(blocks_of(body), thought)] if thinks else []
        return opening + said, stop_reason, output, thought


def _usage(charge, thinking_tokens, body):
    return {
        "input_tokens": charge.fresh,
        "cache_read_input_tokens": charge.read,
        "cache_creation_input_tokens": charge.write_5m + charge.write_1h,
        "cache_creation": {
            "ephemeral_5m_input_tokens": charge.write_5m,
            "ephemeral_1h_input_tokens": charge.write_1h,
        },
        "output_tokens": charge.output,
        "output_tokens_details": {"thinking_tokens": thinking_tokens},
        "service_tier": "standard",
        "inference_geo": body.get("inference_geo") or "global",
    }
