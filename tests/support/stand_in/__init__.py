"""A stand-in for the Claude API: its refusals, its cache and its bill, with replies that a test chooses.

Where the documentation is unclear or varies by model, it takes the stricter side. Unless a test gives
`count_tokens`, a token is three bytes.
"""

from .api import API_KEY, Api
from .billing import Billing, Charge, StandInBill, estimate_tokens
from .recording import Recording
from .relay import Relay
from .replies import Gate, Reply, break_stream, call, fail, hang_up, say, spend_limit, together
from .request import ApiError, Request
from .server import StandIn

__all__ = [
    "API_KEY",
    "Api",
    "ApiError",
    "Billing",
    "Charge",
    "Gate",
    "Recording",
    "Relay",
    "Reply",
    "Request",
    "StandIn",
    "StandInBill",
    "break_stream",
    "call",
    "estimate_tokens",
    "fail",
    "hang_up",
    "say",
    "spend_limit",
    "together",
]
