"""An operator's test for a field that GitHub leaves out holds after the field is put back empty."""

import pytest

from ask_github.plans.templates import evaluate
from tests.results.payloads import pull, result

BARE, FULL = result("list_pull_requests", [pull(1, body=""), pull(2, labels=["bug"], merged_at="T")]).rows


@pytest.mark.parametrize(
    "expression",
    [
        "row.labels is defined",
        "row.get('labels') is not none",
        "'merged_at' in row",
        "not ('labels' not in row)",
        "[row] | selectattr('merged_at', 'defined') | list",
        "row.body | default('none') != 'none'",
        "row.get('body', 'none') != 'none'",
        "'bug' in row.labels",
        "row.labels and row.labels[0].name == row.labels[0].get('name') == 'bug'",
    ],
)
def test_an_empty_field_reads_as_a_missing_one(expression):
    assert [bool(evaluate(expression, {"row": row})) for row in (BARE, FULL)] == [False, True]
