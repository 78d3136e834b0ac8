"""The provider's count of a prompt's tokens, for as long as the bills bear it out."""

import logging

from ask_github.claude.client import ClaudeClient
from ask_github.claude.models import ClaudeModel
from ask_github.claude.prompt import Prompt, at_most
from ask_github.spend.bill import BilledTurn

logger = logging.getLogger(__name__)


class TokenCounts:
    def __init__(self, client: ClaudeClient, model: ClaudeModel) -> None:
        self._client, self._model = client, model
        self._is_believed: bool | None = None

    async def of(self, prompt: Prompt, billed: BilledTurn | None) -> int | None:
        """A gateway may count with another tokenizer, so it first counts a turn whose bill is known."""
        if self._is_believed is None and await self._client.is_direct():
            self._is_believed = True
        earlier = prompt.as_it_was(billed) if billed and self._is_believed is None else None
        if billed and earlier and (counted := await self._client.count(self._model, earlier)):
            self.compare(counted, billed.input_tokens)
        return await self._client.count(self._model, prompt) if self._is_believed else None

    def compare(self, counted: int, billed: int) -> None:
        if billed > at_most(counted):
            logger.warning("%d tokens were counted and %d billed, so counts are not used.", counted, billed)
            self._is_believed = False
        elif self._is_believed is None:
            self._is_believed = True
