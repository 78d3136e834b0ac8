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


def test_it_warns_when_the_budgets_would_refuse_the_work():
    assert not figures()["warnings"]
    assert "daily budget of $100.00" in figures("--users", 1000)["warnings"][0]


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
