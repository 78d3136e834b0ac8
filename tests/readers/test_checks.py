import pytest

from ask_github.readers.checks import contested_runs, sum_up_checks


def job(name, outcome, run=1, minute=0):
    is_done = outcome not in ("queued", "in_progress", "waiting")
    return {
        "id": 100 * run + minute,
        "name": name,
        "status": "completed" if is_done else outcome,
        "conclusion": outcome if is_done else None,
        "started_at": None if outcome == "queued" else f"2026-03-01T10:{minute:02}:00Z",
        "html_url": f"https://github.com/acme/web/actions/runs/{run}/job/{100 * run + minute}",
    }


def outside(name, outcome, minute=0):
    return job(name, outcome, minute=minute) | {"html_url": f"https://github.com/acme/web/runs/{minute}"}


def status(context, state, minute=0):
    return {"context": context, "state": state, "updated_at": f"2026-03-01T10:{minute:02}:00Z"}


def runs(*sources):
    return [
        {"id": number, "name": workflow, "workflow_id": workflow, "event": event}
        for number, (workflow, event) in enumerate(sources, 1)
    ]


FAILED_THEN_PASSED = [job("test", "failure"), job("test", "success", run=2, minute=5)]


@pytest.mark.parametrize(
    ("check_runs", "statuses", "known_runs", "state", "count"),
    [
        ([], [], [], "none", 0),
        ([job("a", "success"), job("b", "skipped"), job("c", "neutral")], [], [], "passing", 3),
        ([job("a", "skipped")], [], [], "skipped", 1),
        ([job("a", "success"), job("b", "cancelled")], [], [], "cancelled", 2),
        ([job("a", "in_progress"), job("b", "cancelled")], [], [], "pending", 2),
        ([job("a", "in_progress"), job("b", "timed_out")], [], [], "failing", 2),
        ([job("a", "action_required")], [], [], "failing", 1),
        ([job("a", "stale")], [], [], "pending", 1),
        ([job("a", "failure") | {"status": "queued"}], [], [], "pending", 1),
        ([job("a", "success", minute=5), job("a", "failure")], [], [], "passing", 1),
        ([job("a", "success"), job("a", "failure", minute=5)], [], [], "failing", 1),
        ([job("a", "queued"), job("a", "failure", minute=5)], [], [], "pending", 1),
        (FAILED_THEN_PASSED, [], runs(("CI", "push"), ("CI", "push")), "passing", 1),
        (FAILED_THEN_PASSED, [], runs(("CI", "push"), ("Docs", "push")), "failing", 2),
        (FAILED_THEN_PASSED, [], runs(("CI", "push"), ("CI", "pull_request")), "failing", 2),
        (FAILED_THEN_PASSED, [], [], "failing", 2),
        ([outside("scan", "failure"), outside("scan", "success", 5)], [], [], "passing", 1),
        ([job("a", "success")], [status("jenkins", "error")], [], "failing", 2),
        ([job("a", "success")], [status("a", "pending")], [], "pending", 2),
        ([], [status("Jenkins", "success", 5), status("jenkins", "failure")], [], "passing", 1),
    ],
)
def test_the_state_of_a_commit(check_runs, statuses, known_runs, state, count):
    found = sum_up_checks(check_runs, statuses, known_runs)
    assert (found.state, len(found.checks)) == (state, count)


def test_only_a_job_of_actions_has_a_log():
    found = sum_up_checks([outside("scan", "success"), job("test", "failure", run=7)])
    assert [(check.name, check.run_id, check.job_id) for check in found.checks] == [
        ("test", 7, 700),
        ("scan", None, None),
    ]


def test_runs_are_needed_only_where_two_share_a_name():
    assert contested_runs(FAILED_THEN_PASSED) == [1, 2]
    assert not contested_runs(
        [job("a", "failure"), job("a", "success", minute=5), job("b", "success", run=2)]
    )
