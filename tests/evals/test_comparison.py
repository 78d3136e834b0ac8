from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github.core.errors import AskError
from ask_github.evals.comparison import Comparison, as_baseline, compare, save_baseline
from ask_github.evals.report import as_junit, as_text
from ask_github.store.evals import CaseResult, EvalRun, Target, Verdict
from tests.support.product import NOW

PASSED, FAILED, SKIPPED, UNSUPPORTED = Verdict


def run_of(reason="Why.", **verdicts):
    cases = (CaseResult("q", name, None, False, verdict, (reason,)) for name, verdict in verdicts.items())
    return EvalRun("id", NOW, Target.SAMPLE, "v1", tuple(cases))


@pytest.mark.parametrize(
    ("before", "now", "regressed"),
    [
        (PASSED, FAILED, True),
        (SKIPPED, FAILED, True),
        (None, FAILED, True),
        (PASSED, UNSUPPORTED, True),
        (SKIPPED, UNSUPPORTED, True),
        (FAILED, FAILED, False),
        (PASSED, SKIPPED, False),
        (None, UNSUPPORTED, False),
        (UNSUPPORTED, UNSUPPORTED, False),
    ],
)
def test_what_is_a_regression(before, now, regressed):
    baseline = run_of(a=before) if before else run_of()
    assert bool(Comparison(run_of(a=now), baseline).regressions) is regressed


def test_the_reports_put_regressions_first():
    comparison = Comparison(
        run_of(fixed=PASSED, old=FAILED, later=SKIPPED, new=FAILED),
        run_of(fixed=FAILED, old=FAILED, new=PASSED, gone=PASSED),
    )
    listed = [line.removeprefix("  q: ") for line in as_text(comparison).split("\n") if "q: " in line]
    assert listed == ["new", "old", "fixed", "gone"]

    suite = ElementTree.fromstring(as_junit(comparison))[0]
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["4", "1", "2"]
    assert (suite[0].get("name"), suite[0][0].tag) == ("new", "failure")


@given(st.text(st.sampled_from("<&\"']>\0\x1b\ud800\uffff\n가a")))
def test_quoted_text_stays_text(reason):
    comparison = Comparison(run_of(reason, a=FAILED), None)
    assert len(ElementTree.fromstring(as_junit(comparison)).findall(".//failure")) == 1
    assert "\x1b" not in as_text(comparison)


async def test_each_target_has_its_own_baseline(database):
    run = run_of(a=FAILED)
    await save_baseline(database, run)
    assert (await compare(database, run)).regressions == []
    assert (await compare(database, replace(run, target=Target.GITHUB))).baseline is None


def test_a_baseline_is_whole_and_quotes_nothing():
    assert as_baseline(run_of(a=FAILED)).cases[0].reasons == ()
    with pytest.raises(AskError, match="every golden query"):
        as_baseline(replace(run_of(), only=("q",)))
