import json
import re
from datetime import timedelta
from decimal import Decimal
from unittest.mock import patch
from xml.etree import ElementTree

import anyio
import pytest

from ask_github.core.model_choice import ModelChoice, ModelRole
from benchmarks.__main__ import main
from benchmarks.cost import tokens
from benchmarks.cost.bills import bill, upkeep, warm_charges
from benchmarks.cost.caller import MODEL
from benchmarks.cost.contenders import PEERS, TITLES, run_tasks
from benchmarks.cost.measure import replay, run_live
from benchmarks.cost.models import Replayed
from benchmarks.cost.report import publish, report
from benchmarks.cost.runs import Run, RunCall
from benchmarks.cost.scores import score, turns_in_sequence
from benchmarks.cost.situations import on_the_main_model
from benchmarks.cost.summary import summarise
from benchmarks.cost.targets import targets
from benchmarks.cost.tasks import NOW, tasks
from tests.support.stand_in import Billing, call, estimate_tokens, say

RELEASES = {"name": "list_releases", "arguments": {"owner": "acme", "repo": "api"}}
SLIP = {"name": "list_releases", "arguments": {"owner": "acme"}}
SEARCH = {"name": "search_tools", "arguments": {"query": "releases"}}
ASK = {"name": "ask_github", "arguments": {"request": "Rhyme on the tags of acme/api"}}
CODE = "return await call_tool({name!r}, {arguments})".format(**RELEASES)
RIGHT = "It is v2.14.1."
OURS = {"caller": [[ASK], RIGHT], "ask 1 agent": [[RELEASES], RIGHT]}
SCRIPTS = {
    "direct": {"caller": [[RELEASES], RIGHT]},
    "clusters": {"caller": [[SLIP], [RELEASES], "It is v2.14.0."]},
    "search": {"caller": [[SEARCH], [{"name": "call_tool", "arguments": RELEASES}], RIGHT]},
    "code": {"caller": [[{"name": "execute", "arguments": {"code": CODE}}], RIGHT]},
    "agent": OURS,
    "golden": OURS,
}
TAKEOVER = {
    "caller": [[ASK], RIGHT],
    "ask 1 agent": [[RELEASES], "HAND_OVER"],
    "ask 1 agent takeover": [RIGHT],
}
TASK = tasks()["lookup-1"]


def write(folder, contender, script):
    turns = {
        f"{conversation} {turn}": {"request": "", "reply": reply}
        for conversation, replies in script.items()
        for turn, reply in enumerate(replies)
    }
    (folder / contender).mkdir()
    (folder / contender / "lookup-1.json").write_text(json.dumps(turns))


def sent_to(role):
    """The bills are the subject here, so they do not follow the router's choice."""
    return patch("ask_github.ask.two_models.choose_model", return_value=ModelChoice(role, "a test"))


async def played(folder, contender, script):
    write(folder, contender, script)
    return (await run_tasks(contender, [TASK], Replayed(folder / contender)))[TASK.name]


@pytest.fixture(scope="module")
def summary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")

    async def measure():
        return {name: await replay(name, [TASK, tasks()["ci-1"]], folder) for name in TITLES}

    for contender, script in SCRIPTS.items():
        write(folder, contender, script)
    with sent_to(ModelRole.MAIN):
        return summarise({"forty": anyio.run(measure)})


def test_the_summary_scores_each_contender(summary):
    figures = summary["by_kind"]["all"]
    assert [figures[name]["right"] for name in TITLES] == [1, 0, 1, 1, 1, 1]
    assert [figures[name]["turns"] for name in TITLES] == [2, 3, 3, 2, 4, 4]
    assert [figures[name]["first_calls_failed"] for name in TITLES] == [0, 1, 0, 0, 0, 0]
    assert summary["versus"]["agent"]["most_extra_turns"] == 1
    cheapest = min(figures[peer]["cents"] for peer in PEERS)
    assert summary["cost_vs_best_peer"] == round(figures["golden"]["cents"] / cheapest, 3)


def test_a_task_without_a_recording_is_named_and_not_compared(summary):
    assert summary["tasks_compared"] == 1
    assert summary["unfit"]["direct"] == {"ci-1": "it was not recorded"}


def test_thinking_is_billed_as_output_and_again_when_it_is_passed_back(summary):
    none, much = (summary["variants"][f"{level} thinking tokens a turn"] for level in ("0", "1,000"))
    two_turns = 100 * 1000 * (10 + 10 + 2.5) / 1e6
    assert much["direct"] - none["direct"] == pytest.approx(two_turns, abs=0.002)
    assert much["agent"] - none["agent"] == pytest.approx(2 * two_turns, abs=0.002)


def test_the_ablation_ends_at_the_measured_cost(summary):
    raw, checked, lazy, shaped, cached, golden = summary["ablation"].values()
    assert raw == checked > lazy > shaped > cached
    assert (cached, golden) == tuple(summary["by_kind"]["all"][name]["cents"] for name in ("agent", "golden"))


def test_publishing_replaces_only_the_figures(summary, tmp_path):
    page = tmp_path / "benchmark.md"
    page.write_text("Before\n<!-- figures -->\nold\n<!-- /figures -->\nAfter")
    publish(summary, page)
    text = page.read_text()
    assert text.startswith("Before\n") and text.endswith("-->\nAfter") and "\nold\n" not in text
    assert "(missed)" in text and "for want of a recording: 1." in text
    assert "is not the small model" in text and len(re.findall(r"[^\s|-]+", text)) < 450
    assert ElementTree.parse(page.with_suffix(".svg")).getroot().tag.endswith("svg")


async def test_a_peer_reads_its_prefix_and_its_history_from_the_cache(tmp_path):
    run = await played(tmp_path, "direct", {"caller": [[RELEASES], [RELEASES], RIGHT]})
    billing = Billing(clock=lambda: NOW)
    first, second, third = (billing.charge(each.body) for each in run.calls)
    assert (second.read, third.read) == (first.input, second.input)

    def uncached(charge):
        return charge.input - first.write_1h

    warm = first.write_1h + first.input + second.input
    by_hand = (
        warm * 0.1 + uncached(third) * 2.5 + sum(c.reply["usage"]["output_tokens"] for c in run.calls) * 10
    ) / 1e6
    cost = float(bill({TASK.name: run.calls}, estimate_tokens, 300)[TASK.name])
    assert by_hand < cost < by_hand + first.write_1h * 8 / 1e6 / 18


def test_upkeep_is_one_write_a_day_and_the_pings_until_the_evening():
    morning, miss, ping = NOW.replace(hour=9), Decimal("0.039"), Decimal("0.00102")
    busy = [morning + timedelta(minutes=30 * n) for n in range(22)]
    assert upkeep(MODEL, 10_000, busy) == miss
    assert upkeep(MODEL, 10_000, [morning]) == miss + 11 * ping


async def test_an_old_answer_is_wrong_when_todays_results_do_not_bear_it_out(tmp_path):
    other = {"name": "get_me", "arguments": {}}
    run = await played(tmp_path, "direct", {"caller": [[other], RIGHT]})
    assert score(run, estimate_tokens).faults == [r"today's tool results: lacks 2\.14\.1"]


def test_questions_asked_together_count_as_the_longest():
    places = ["caller 0", "ask 1 single 0", "ask 1 agent 0", "ask 2 agent 0"]
    calls = [*(RunCall(place, {}, {}, 0, 0) for place in places), RunCall("caller 1", {}, {}, 0, 1)]
    assert turns_in_sequence(Run(TASK, calls)) == 4


def test_without_ctok_stored_counts_serve_and_the_rest_is_estimated(tmp_path, monkeypatch):
    ctok = pytest.importorskip("ctok")
    counted = tokens.TokenCounts(tmp_path / "counts.json")
    exact = counted("열린 PR " * 50)
    assert exact == ctok.token_count("열린 PR " * 50, version="4.8")
    counted.calibrate()
    counted.save()
    monkeypatch.setattr(tokens, "find_spec", lambda name: None)
    stored = tokens.TokenCounts(tmp_path / "counts.json")
    assert (stored("열린 PR " * 50), stored.estimated_share) == (exact, 0)
    assert stored("열린 PR " * 150) == pytest.approx(3 * exact, abs=1)
    assert stored.estimated_share == pytest.approx(0.75, abs=0.01)


async def test_a_live_run_costs_what_the_api_billed(stand_in, tmp_path):
    stand_in.script(call("ask_github", **ASK["arguments"]), call("list_releases", owner="acme", repo="api"))
    stand_in.always(say(RIGHT))
    measured = await run_live("agent", [TASK], tmp_path)
    assert len(stand_in.bill) == 4
    assert measured.costs[TASK.name] == stand_in.bill.total_usd
    assert measured.scores[TASK.name].faults == []


@pytest.fixture
def takeover(tmp_path):
    write(tmp_path, "direct", SCRIPTS["direct"])
    write(tmp_path, "golden", TAKEOVER)
    with sent_to(ModelRole.SMALL):
        yield tmp_path


async def test_each_call_is_billed_at_its_own_models_prices_and_thinking(takeover):
    run = (await run_tasks("golden", [TASK], Replayed(takeover / "golden")))[TASK.name]
    calls = [each for each in run.calls if not each.by_caller]
    assert [(each.place, each.body["model"]) for each in calls] == [
        ("ask 1 agent 0", "claude-haiku-5-5"),
        ("ask 1 agent 1", "claude-haiku-5-5"),
        ("ask 1 agent takeover 0", MODEL),
    ]
    assert score(run, estimate_tokens).messages == [("takeover", True)]
    two, one = (
        [charge for _, charge in warm_charges(list(each), estimate_tokens, 300)]
        for each in (calls, on_the_main_model(calls))
    )
    small = two[0]
    by_hand = small.read * 0.01 + small.write_5m * 0.125 + small.fresh * 0.1 + small.output * 0.5
    assert float(small.cost_usd) == pytest.approx(by_hand / 1e6)
    assert {charge.model for charge in one} == {MODEL}
    assert [main.output - given.output for main, given in zip(one, two, strict=True)] == [300, 300, 0]
    assert [main.input - given.input for main, given in zip(one, two, strict=True)] == [0, 303, 0]


def test_the_three_situations_are_reported_although_some_contenders_have_no_recording(takeover, capsys):
    main(["--quick", "--json", "--tasks", TASK.name, "lookup-a1", "--recordings", str(takeover)])
    summary = json.loads(capsys.readouterr().out)
    peer, ours = summary["by_kind"]["all"].values()
    for figures in (peer, ours):
        rereading = 100 * (2 * 60_000 + 20 * figures["context_tokens"]) * 0.1 / 1e6
        assert figures["situations"]["session"] == pytest.approx(figures["cents"] + rereading, abs=0.002)
    directly, with_one = ours["situations"]["directly"], ours["one_model"]["directly"]
    assert 0 < directly < with_one
    assert with_one - directly == pytest.approx(ours["one_model"]["assistant"] - ours["cents"], abs=0.002)
    assert summary["direct_cost_vs_best_peer"] == round(directly / peer["cents"], 3)
    assert summary["direct_same_model_cost_vs_best_peer"] == round(with_one / peer["cents"], 3)
    assert summary["agent_only_cost_vs_best_peer"] is None
    assert summary["left_out"] == ["clusters", "search", "code", "agent"]
    assert "| not measured |" in report(summary) and "Code mode is left out" in report(summary)


@pytest.mark.parametrize(
    ("ours", "peers", "verdict"),
    [
        (1, (2, 5), "1, against 2 (met)"),
        (1, (3, 1), "1, against 1 (missed)"),
        (2, (3, 3), "2, against 3 (missed)"),
    ],
)
def test_the_thirty_need_few_wrong_answers_and_fewer_than_any_peer(summary, ours, peers, verdict):
    wrong = {name: range(n) for name, n in zip(("golden", "direct", "code"), (ours, *peers), strict=True)}
    thirty = {"versus": summary["versus"], "wrong": wrong, "unfit": {}}
    assert list(targets(summary | {"thirty": thirty}))[-1][2] == verdict


def test_with_nothing_recorded_it_says_what_to_record(tmp_path):
    with pytest.raises(SystemExit, match="Record: direct, clusters, search, code, agent, golden"):
        main(["--quick", "--json", "--tasks", "ci-1", "--recordings", str(tmp_path)])
