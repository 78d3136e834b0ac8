import json
from datetime import timedelta

import anyio
import pytest
from typer.testing import CliRunner

import ask_github.cli.simulate  # noqa: F401
from ask_github.cli.app import app
from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from benchmarks import week
from benchmarks.cost.sizes import STORED_CENTS


def simulate(*arguments):
    return CliRunner().invoke(app, ["simulate", *map(str, arguments)], catch_exceptions=False)


def figures(*arguments):
    return json.loads(simulate("--json", *arguments).stdout)


def test_it_needs_no_key_and_states_its_assumptions():
    result = simulate()
    assert result.exit_code == 0
    for expected in ("claude-sonnet-5-6", "attached directly", "Assumptions", "70 people"):
        assert expected in result.stdout


def test_each_option_moves_the_forecast():
    usual = figures()
    assert figures("--users", 140)["server_usd"] == pytest.approx(usual["server_usd"] * 2, rel=0.01)
    assert figures("--requests-per-day", 0)["total_usd"] == 0
    assert figures("--thread-length", 8)["direct_usd"] > usual["direct_usd"]
    assert figures("--template-share", 1)["server_usd"] == 0
    assert figures("--model", "claude-haiku-5-5")["server_usd"] < usual["server_usd"] / 10


@pytest.mark.parametrize(
    ("models", "small_model"), [("two_models", "claude-haiku-5-5"), ("one_model", "none")]
)
def test_a_first_message_costs_what_the_benchmark_billed(models, small_model):
    billed = json.loads(STORED_CENTS.read_bytes())
    month = figures("--thread-length", 1, "--small-model", small_model)
    usd = {
        models: month["server_usd"] - month["cache_usd"],
        "caller": month["callers_usd"],
        "attached": month["direct_usd"],
    }
    cents = {name: 100 * amount / month["requests_a_month"] for name, amount in usd.items()}
    expected = {name: billed[name] for name in usd}
    assert cents == pytest.approx(expected, rel=0.01), "Run `python -m benchmarks --write`."


def test_the_small_model_has_its_own_line_and_lowers_the_bill(two_models):
    two, one = figures(), figures("--small-model", "none")
    assert 0 == one["small_model_usd"] < two["small_model_usd"] < two["server_usd"] < one["server_usd"]
    assert "calls to claude-haiku-5-5" in simulate().stdout
    assert "haiku" not in simulate("--small-model", "none").stdout


def test_the_ledger_tells_the_small_models_calls_from_the_main_ones(database, monkeypatch):
    anyio.run(week.run_product, week.working_week(1, 2), Settings())
    monkeypatch.setattr("ask_github.core.clock.utc_now", lambda: week.END)
    as_main = figures("--from-ledger")
    as_small = figures("--from-ledger", "--model", "claude-opus-5-6", "--small-model", as_main["model"])
    assert as_small["server_usd"] == as_main["server_usd"]
    assert as_small["small_model_usd"] > as_main["small_model_usd"] == 0


def test_it_warns_when_the_budgets_would_refuse_the_work():
    assert not figures()["warnings"]
    assert "daily budget of $100.00" in figures("--users", 10_000)["warnings"][0]


@pytest.mark.parametrize("arguments", [("--users", 0), ("--thread-length", "nan"), ("--template-share", 2)])
def test_a_bad_number_is_refused(arguments):
    assert simulate(*arguments).exit_code == 2


def test_an_unpriced_model_and_an_empty_ledger_are_explained():
    with pytest.raises(AskError, match="No price"):
        simulate("--model", "claude-next")
    with pytest.raises(AskError, match="no model calls"):
        simulate("--from-ledger")


def test_the_ledger_gives_the_workload_and_options_still_apply(any_database, monkeypatch):

    outcome = anyio.run(week.run_product, week.working_week(3, 4), Settings())
    monkeypatch.setattr("ask_github.core.clock.utc_now", lambda: week.END + timedelta(days=3))
    measured = figures("--from-ledger")
    assert measured["server_usd"] == pytest.approx(float(outcome.cost_usd * week.WEEKS_IN_MONTH), rel=0.1)
    assert measured["assumptions"][0].startswith("3 people ask 4.0 times")
    assert figures("--from-ledger", "--users", 30)["requests_a_month"] == 2609
