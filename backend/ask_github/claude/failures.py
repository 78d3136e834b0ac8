"""Why a call to Claude failed, as one plain sentence, and whether it may have been billed."""

import os
import re
from typing import TYPE_CHECKING

from ask_github.claude.models import ClaudeModel
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.settings import Settings

if TYPE_CHECKING:
    from anthropic import APIStatusError

_CREDENTIALS = {
    "anthropic": "set ANTHROPIC_API_KEY to a key from the Claude Console",
    "bedrock": "install ask-github[bedrock], and set AWS_REGION and AWS credentials that may use the model",
    "vertex": "install ask-github[vertex], set CLOUD_ML_REGION and ANTHROPIC_VERTEX_PROJECT_ID, "
    "and sign in to Google Cloud",
}
_SECRET_VARIABLES = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK")
# Something between us and the model gave up, and the model may have gone on.
_OUTCOME_UNKNOWN = {408, 499, 502, 504, 520, 524}
# At the start alone, since the rest of a rejection may quote the call.
_USAGE_LIMIT = re.compile(r"You have reached your [\w ]*usage limits")
_NO_CREDIT = re.compile(r"Your credit balance")
OUTAGES = frozenset({"unreachable", "overloaded", "server_error", "cut_off", "incomplete_reply", "no_reply"})
"""The kinds of failure that speak of the endpoint, and not of the call or the account."""


class ModelCallFailed(AskError):
    def __init__(
        self,
        message: str,
        kind: str,
        *,
        status: Status = Status.ERROR,
        layer: Layer = Layer.CLAUDE,
        billed: bool = False,
        transient: bool = False,
        retry_after: float = 0,
    ) -> None:
        super().__init__(message, layer, status)
        self.kind = kind
        self.billed = billed
        self.transient = transient
        self.retry_after = retry_after


def missing_credentials(settings: Settings) -> ModelCallFailed:
    message = f"There are no credentials for Claude: {_CREDENTIALS[settings.provider]}."
    return ModelCallFailed(message, "no_credentials", layer=Layer.CONFIGURATION)


def explain(error: Exception, settings: Settings, model: ClaudeModel) -> ModelCallFailed:
    import anthropic
    import httpx2

    if isinstance(error, anthropic.APIStatusError):
        return _explain_status(error, settings, model)
    cause = error.__cause__ if isinstance(error, anthropic.APIConnectionError) else error
    unsent = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)
    if isinstance(cause, (*unsent, httpx2.UnsupportedProtocol)):
        message = "Claude could not be reached: check the network, the proxy and ANTHROPIC_BASE_URL."
        return ModelCallFailed(message, "unreachable", transient=True)
    # The cloud clients look for credentials only as they sign a request, with their own libraries.
    unsigned = (ImportError, RuntimeError, anthropic.AnthropicError)
    from_cloud_library = type(error).__module__.startswith(("botocore", "google"))
    if not isinstance(error, anthropic.APIError) and (
        isinstance(error, anthropic.CredentialsError)
        or (settings.provider != "anthropic" and (from_cloud_library or isinstance(error, unsigned)))
    ):
        return missing_credentials(settings)
    message = f"Claude's reply was cut off or unreadable ({type(cause or error).__name__})."
    return ModelCallFailed(message, "cut_off", billed=True, transient=True)


def _explain_status(error: "APIStatusError", settings: Settings, model: ClaudeModel) -> ModelCallFailed:
    bedrock_message = error.body.get("message") if isinstance(error.body, dict) else None
    code, said = error.status_code, _without_secrets(str(error.api_message or bedrock_message or ""))
    if error.error_code == "enforced_spend_limit_reached" or (code == 400 and _USAGE_LIMIT.match(said)):
        message = "The Claude account has reached its own spend limit: raise it in the Claude Console."
        return ModelCallFailed(message, "spend_limit", status=Status.BUDGET)
    if code == 402 or (code == 400 and _NO_CREDIT.match(said)):
        return ModelCallFailed("The Claude account cannot pay: check its credit and billing.", "billing")
    if code in (401, 403):
        message = f"Claude refused the credentials (HTTP {code}): {_CREDENTIALS[settings.provider]}."
        return ModelCallFailed(message, "refused_credentials")
    if code == 404:
        message = f"Claude has no model {model.name} for this account: check {model.variable}."
        return ModelCallFailed(message, "unknown_model")
    retry_after = _retry_after(error)
    later = f"in {retry_after:.0f} s" if retry_after >= 1 else "shortly"
    if code == 429:
        message = f"The Claude account is over its rate limit: try again {later}."
        return ModelCallFailed(
            message, "rate_limit", status=Status.RATE_LIMITED, transient=True, retry_after=retry_after
        )
    if code >= 500 or code in (409, *_OUTCOME_UNKNOWN):
        return ModelCallFailed(
            f"Claude is {'overloaded' if code == 529 else 'failing'} (HTTP {code}): try again {later}.",
            "overloaded" if code == 529 else "server_error",
            billed=code in _OUTCOME_UNKNOWN,
            transient=True,
            retry_after=retry_after,
        )
    return ModelCallFailed(
        f"Claude rejected the call (HTTP {code}): {said[:300] or 'no reason given.'}", "rejected"
    )


def _retry_after(error: "APIStatusError") -> float:
    try:
        return max(0, float(error.response.headers.get("retry-after", 0)))
    except ValueError:
        return 0


def _without_secrets(text: str) -> str:
    for name in _SECRET_VARIABLES:
        if secret := os.environ.get(name, "").strip():
            text = text.replace(secret, "[redacted]")
    return " ".join(text.split())
