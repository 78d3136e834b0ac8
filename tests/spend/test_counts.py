"""The provider's count bounds a call only while the bills bear it out."""

from contextlib import suppress
from decimal import Decimal

from ask_github.claude.client import ClaudeClient
from ask_github.claude.quotes import OverRequestBudget


async def test_a_count_that_proves_too_low_is_not_believed_again(start, stand_in, monkeypatch):
    async def too_few(*_):
        return 100

    monkeypatch.setattr(ClaudeClient, "count", too_few)
    process = start(request_budget_usd=Decimal("0.1"))
    for number in range(3):
        prompt = process.prompt({"role": "user", "content": f"word {number} " * 40_000})
        with suppress(OverRequestBudget):
            await process.call(prompt, last=True)
    assert len(stand_in.requests) == 1
