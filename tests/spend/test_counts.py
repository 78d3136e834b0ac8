"""The provider's count bounds a call only while the bills bear it out."""

from contextlib import suppress
from decimal import Decimal

import pytest

from ask_github.claude.client import ClaudeClient
from ask_github.claude.quotes import OverRequestBudget
from ask_github.spend.accounts import OverSharedBudget

LONG = {"role": "user", "content": "word " * 60_000}


@pytest.fixture
def too_few(monkeypatch):
    async def count(*_):
        return 100

    monkeypatch.setattr(ClaudeClient, "count", count)


@pytest.fixture
def direct(monkeypatch):
    """The stand-in is taken for Anthropic's own API, and not for a gateway."""
    monkeypatch.setattr("ask_github.claude.client._PROVIDERS_OWN", ("127.0.0.1",))


async def after_a_first_turn(process):
    bill, first = process.bill(), {"role": "user", "content": "Hello"}
    await process.call(process.prompt(first), bill)
    await process.call(process.prompt(first, {"role": "assistant", "content": "Hi"}, LONG), bill, last=True)


async def test_a_gateway_that_undercounts_is_found_out_before_it_costs_anything(start, stand_in, too_few):
    with pytest.raises(OverRequestBudget):
        await after_a_first_turn(start(request_budget_usd="0.30"))
    assert len(stand_in.bill) == 1


async def test_a_gateway_whose_count_matches_its_bill_is_believed(start, stand_in):
    await after_a_first_turn(start())
    assert stand_in.bill[1].input > 100_000
    assert stand_in.bill.total_usd <= Decimal("0.50")


@pytest.mark.parametrize("cap", ["caller_daily_budget_usd", "daily_budget_usd", "monthly_budget_usd"])
async def test_no_count_can_pass_the_cap_on_a_day_or_a_month(start, stand_in, too_few, direct, cap):
    process = start(**{cap: "0.15"})
    with pytest.raises(OverSharedBudget):
        await process.call(process.prompt(LONG))
    assert not stand_in.bill


async def test_a_count_that_proves_too_low_is_not_believed_again(start, stand_in, too_few, direct):
    process = start(request_budget_usd=Decimal("0.1"))
    for number in range(3):
        prompt = process.prompt({"role": "user", "content": f"word {number} " * 40_000})
        with suppress(OverRequestBudget):
            await process.call(prompt, last=True)
    assert len(stand_in.requests) == 1
