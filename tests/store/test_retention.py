from datetime import timedelta

from ask_github.core.caller import Caller
from ask_github.core.errors import Status
from ask_github.store.handles import handles
from ask_github.store.ledger import RequestRecord, requests, tool_calls
from ask_github.store.model_calls import model_calls
from ask_github.store.retention import prune
from tests.support.product import NOW, product
from tests.support.stand_in import call


async def test_old_content_goes_and_spend_stays(any_database, stand_in):
    stand_in.script(call("list_releases", owner="acme", repo="api"), "Often.")
    async with product() as app:
        services = app.services
        answer = await app.ask("Is api shipping often?")
        await prune(services.database, services.settings, NOW + timedelta(days=8))
        assert (await app.rows(requests))[0].text and not await app.rows(handles)

        await prune(services.database, services.settings, NOW + timedelta(days=31))
        (row,) = await app.rows(requests)
        assert (row.text, row.answer, row.cost_usd) == (None, None, answer.cost_usd)
        assert {each.arguments for each in await app.rows(tool_calls)} == {None}
        assert sum(each.cost_usd for each in await app.rows(model_calls)) == answer.cost_usd
        assert (await app.ask("and web?", thread=answer.thread)).status is Status.INVALID


async def test_a_request_of_a_killed_process_ends_as_an_error(any_database):
    async with product() as app:
        services = app.services
        await services.ledger.begin(RequestRecord(Caller(), "hello", NOW))
        for minutes, status in ((1, "running"), (20, "error")):
            await prune(services.database, services.settings, NOW + timedelta(minutes=minutes))
            assert (await app.rows(requests))[0].status == status
