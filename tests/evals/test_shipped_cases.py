"""The shipped cases say what their answers hold, and what they say is true of the sample."""

from ask_github.evals.expectations import rows_fit
from ask_github.golden.entry import ANY_ROWS, GOLDEN
from ask_github.library.prompts import shipped_prompts
from tests.evals.sample_facts import FACTS, Scored, Unordered, named, places_of

SHIPPED = shipped_prompts().entries(GOLDEN)
CASES = [(name, query, case) for name, query in SHIPPED.items() for case in query.tests]
# The sample's world has neither: its tools make them up as they are asked.
UNCHECKED = {"list_notifications", "list_discussions"}


def holds(expected, found, tool):
    asked, wanted = expected.arguments or {}, expected.rows or []
    limit = int(asked["limit"]) if "limit" in asked and tool != "item" else None
    if expected.count not in (None, len(found)):
        return False
    if isinstance(found, Unordered):
        return set(wanted) <= {*named(found), ANY_ROWS}
    if isinstance(found, Scored):
        scores = dict(zip(named(found), map(str, found.values()), strict=True))
        return rows_fit([scores.get(row, row) for row in wanted], list(scores.values())[:limit])
    return rows_fit(wanted, named(found[:limit]))


def test_every_case_states_the_arguments_count_and_rows_of_every_step():
    for name, query, case in CASES:
        assert case.expect.keys() >= {step.id for step in query.plan if not step.when}, (name, case.request)
        for step in (step for step in query.plan if step.id in case.expect):
            expected = case.expect[step.id]
            assert expected.arguments is not None or step.arguments.keys() <= {"owner", "repo"}, (
                name,
                case.request,
            )
            is_a_text = set(expected.arguments or ()) & {"path", "pullNumber"} or "not merged" in case.text
            assert expected.count is not None or expected.rows or is_a_text, (name, case.request)
            assert expected.rows or not expected.count or expected.arguments["limit"] == "0", case.request
        assert case.expect


def test_every_count_and_row_is_what_the_samples_world_holds():
    wrong, checked = [], 0
    for _, query, case in CASES:
        for step in (step for step in query.plan if step.id in case.expect and step.tool not in UNCHECKED):
            expected = case.expect[step.id]
            if expected.count is None and expected.rows is None:
                continue
            asked, checked = expected.arguments or {}, checked + 1
            found = FACTS[step.tool](places_of(case, asked), asked)
            if not holds(expected, found, step.tool):
                wrong.append((case.request, expected, len(found), list(found)[:5]))
    assert not wrong, "\n".join(map(str, wrong))
    assert checked > 300
