import os

import pytest

from benchmarks import budget
from tests.support.product import share_fitted_models


@pytest.mark.timeout(600)  # four whole processes start
def test_200_requests_over_4_processes_never_pass_the_cap(any_database, tmp_path):
    share_fitted_models(home=tmp_path)
    whole, killed = budget.run(os.environ["ASK_GITHUB_DATABASE_URL"], tmp_path)
    for outcome, requests in ((whole, 200), (killed, 150)):
        assert set(outcome.statuses) == {"ok", "budget"}
        assert outcome.statuses.total() == requests
        assert budget.CAP * 8 / 10 < outcome.ledger_usd <= budget.CAP
    assert whole.bill_usd == whole.ledger_usd
    assert killed.bill_usd < killed.ledger_usd
    assert killed.unsettled
