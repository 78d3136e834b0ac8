"""One attempt at one call to Claude, through the SDK's client for the provider."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import anyio

from ask_github.claude.bedrock import check_model_id
from ask_github.claude.failures import ModelCallFailed, explain, missing_credentials
from ask_github.claude.models import ClaudeModel
from ask_github.claude.prompt import Prompt
from ask_github.core.errors import AskError, Layer
from ask_github.core.odd_text import encodable
from ask_github.core.tracing import model_call_attributes, span
from ask_github.spend.prices import Tokens
from ask_github.spend.service import Spend

if TYPE_CHECKING:
    from anthropic import AsyncAnthropic, AsyncAnthropicBedrock, AsyncAnthropicVertex
    from anthropic.types import Message

    Client = AsyncAnthropic | AsyncAnthropicBedrock | AsyncAnthropicVertex

_PROVIDERS_OWN = (".anthropic.com", ".googleapis.com")
_CHECK_SECONDS = 15
_COUNT_SECONDS = 3


class ClaudeClient:
    def __init__(self, spend: Spend) -> None:
        self._spend = spend
        self._settings = spend.settings
        self._loading = anyio.Lock()
        self._client: Client | None = None

    async def ready(self) -> "Client":
        """Raises AskError if the main model has no price or the provider no credentials."""
        if self._client is None:
            async with self._loading:
                await self._spend.prices()
                self._client = self._client or await anyio.to_thread.run_sync(self._connect)
        return self._client

    async def send(self, model: ClaudeModel, prompt: Prompt, max_tokens: int) -> tuple["Message", Tokens]:
        """Only the meter calls this, once the money is reserved. Raises ModelCallFailed."""
        client = await self.ready()
        with span(f"chat {model.name}") as attributes, self._plain_errors(model):
            message = await client.messages.create(max_tokens=max_tokens, **_arguments(model, prompt))
            tokens = _tokens(message, self._settings.cache_ttl)
            for block in message.content:  # JSON can spell a lone surrogate, which nothing could send on
                vars(block).update(encodable(vars(block)))
            attributes |= model_call_attributes(message)
            return message, tokens

    async def is_direct(self) -> bool:
        """Whether no gateway stands before the provider."""
        return (await self.ready()).base_url.host.endswith(_PROVIDERS_OWN)

    async def count(self, model: ClaudeModel, prompt: Prompt) -> int | None:
        """The provider's free count of the input, or None if it gives none."""
        client = await self.ready()
        if self._settings.provider != "bedrock":
            with anyio.move_on_after(_COUNT_SECONDS), suppress(ModelCallFailed), self._plain_errors(model):
                return (await client.messages.count_tokens(**_arguments(model, prompt))).input_tokens
        return None

    async def check(self, model: ClaudeModel) -> str:
        """Prove the price, the key and the model without spending. Says what was proved, or raises."""
        client, provider = await self.ready(), self._settings.provider
        await self._spend.prices(model.name)
        if provider == "bedrock":
            check_model_id(model, getattr(client, "aws_region", ""))
            return f"{model.name} has a price; Bedrock has no free call that would prove the credentials."
        with self._plain_errors(model):
            await client.messages.count_tokens(
                model=model.name, messages=[{"role": "user", "content": "ping"}], timeout=_CHECK_SECONDS
            )
        return f"{model.name} has a price, and {provider.title()} accepts the credentials."

    async def aclose(self) -> None:
        if self._client is not None:
            with anyio.move_on_after(5, shield=True):
                await self._client.close()

    @contextmanager
    def _plain_errors(self, model: ClaudeModel) -> Iterator[None]:
        try:
            yield
        except ModelCallFailed:
            raise
        except Exception as error:
            # The SDK's error holds the request, and so the key: it stays out of tracebacks.
            raise explain(error, self._settings, model) from None

    def _connect(self) -> "Client":
        import anthropic

        # The meter keeps the deadline and retries, so that every attempt is reserved and recorded.
        options: dict[str, Any] = {"max_retries": 0, "timeout": anthropic.Timeout(None, connect=5)}
        client: Client
        try:
            if self._settings.provider == "bedrock":
                client = anthropic.AsyncAnthropicBedrock(**options)
            elif self._settings.provider == "vertex":
                client = anthropic.AsyncAnthropicVertex(**options)
            else:
                key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
                if not (key.isascii() and key.isprintable()):
                    raise AskError(
                        "ANTHROPIC_API_KEY holds a character that no key has.", Layer.CONFIGURATION
                    )
                client = anthropic.AsyncAnthropic(api_key=key or None, **options)
                if not (client.api_key or client.auth_token or client.credentials):
                    raise missing_credentials(self._settings)
        except (ValueError, anthropic.AnthropicError):
            raise missing_credentials(self._settings) from None
        _ = client.messages  # imported on first use
        return client


def _arguments(model: ClaudeModel, prompt: Prompt) -> dict[str, Any]:
    optional = {"tools": prompt.tools, "system": prompt.system, "tool_choice": prompt.tool_choice}
    given = {name: value for name, value in optional.items() if value}
    return {**model.parameters, **given, "messages": prompt.messages}


def _tokens(message: "Message", ttl: str) -> Tokens:
    usage = getattr(message, "usage", None)
    if usage is None or usage.input_tokens is None or usage.output_tokens is None:
        raise ModelCallFailed(
            "Claude's reply was incomplete.", "incomplete_reply", billed=True, transient=True
        )
    written = usage.cache_creation_input_tokens or 0
    if split := usage.cache_creation:
        write_1h = split.ephemeral_1h_input_tokens or 0
        written = max(written, write_1h + (split.ephemeral_5m_input_tokens or 0))
    else:
        write_1h = written if ttl == "1h" else 0
    return Tokens(
        fresh=usage.input_tokens,
        write_5m=written - write_1h,
        write_1h=write_1h,
        read=usage.cache_read_input_tokens or 0,
        output=usage.output_tokens,
        us_only=usage.inference_geo == "us",
    )
