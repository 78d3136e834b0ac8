from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github.core.errors import AskError
from ask_github.core.settings import Settings, load_settings
from ask_github.spend.budgets import Quote
from ask_github.spend.prices import Tokens, format_dollars, load_prices
from tests.support.stand_in.models import MODELS

counts = st.integers(0, 60_000)
models = st.sampled_from(sorted(MODELS))


@given(models, counts, counts, counts, counts, counts)
def test_each_token_is_priced_once_at_its_published_rate(model, fresh, write_5m, write_1h, read, output):
    tokens = {"fresh": fresh, "write_5m": write_5m, "write_1h": write_1h, "read": read, "output": output}
    assert load_prices(Settings(), model).cost(Tokens(**tokens)) == MODELS[model].cost(**tokens)


@given(models, counts, counts, counts, counts, counts, counts, st.booleans())
def test_no_usage_within_the_bounds_costs_more_than_the_worst_case(
    model, fresh, write_5m, write_1h, read, output, slack, us_only
):
    prices = load_prices(Settings(), model)
    worst = prices.worst_case(hour_long=write_1h, other=fresh + write_5m + read + slack, output=output)
    assert prices.cost(Tokens(fresh, write_5m, write_1h, read, output, us_only)) <= worst


@given(st.decimals(0, "0.2", places=7))
def test_a_quote_takes_the_most_tokens_that_fit(room):
    quote = Quote(lambda tokens: Decimal("0.03") + tokens * Decimal("0.00001"), 2048, 8192)
    fitted = quote.fit(room)
    if fitted is None:
        assert quote.cost(2048) > room
    else:
        assert fitted >= 2048
        assert quote.cost(fitted) <= room
        assert fitted == 8192 or quote.cost(fitted + 1) > room


def test_a_cloud_provider_has_its_own_prices():
    settings = Settings(provider="bedrock", model="us.anthropic.claude-sonnet-5-6")
    assert load_prices(settings).cost(Tokens(output=1_000_000)) == 11


def test_an_override_prices_an_unknown_model(monkeypatch):
    with pytest.raises(AskError, match="No price is known for the model claude-next"):
        load_prices(Settings(model="claude-next"))
    monkeypatch.setenv("ASK_GITHUB_PRICES", '{"claude-next": {"input": 3, "output": 9, "cache_read": 0.07}}')
    prices = load_prices(Settings(model="claude-next"))
    assert prices.cost(Tokens(read=1_000_000, write_1h=1_000_000)) == Decimal("6.07")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PRICES", "{oops"),
        ("PRICES", '{"m": {"input": 0, "output": 0}}'),
        ("DAILY_BUDGET_USD", "-1"),
        ("DAILY_BUDGET_USD", "inf"),
        ("REQUEST_BUDGET_USD", "nan"),
        ("WARM_HOURS", "9am to 5pm"),
        ("WARM_DAYS", "weekdays"),
        ("ALERT_WEBHOOK_URL", "hooks.example/secret"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"ASK_GITHUB_{name}", value)
    with pytest.raises(AskError, match=f"ASK_GITHUB_{name}") as raised:
        load_settings()
    assert "secret" not in raised.value.message


@pytest.mark.parametrize(
    ("amount", "text"), [("0", "$0.00"), ("0.5", "$0.50"), ("0.00312", "$0.0031"), ("1500", "$1,500.00")]
)
def test_dollars_read_well(amount, text):
    assert format_dollars(Decimal(amount)) == text
