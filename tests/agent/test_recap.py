import re
from datetime import timedelta
from functools import partial

import anyio

from ask_github.core.caller import Caller
from ask_github.core.errors import Status
from tests.support.product import NOW, product
from tests.support.stand_in import call, say


async def test_turn_20_costs_about_as_much_as_turn_2(stand_in):
    def reply(request):
        if request.tool_results:
            return say("It concerns checkout, and was raised by a customer who saw the wrong total. " * 5)
        return call("issue_read", method="get", owner="acme", repo="web", issue_number=588)

    stand_in.always(reply)
    costs, thread = [], None
    async with product() as app:
        for turn in range(20):
            answer = await app.ask(f"And what is behind complaint number {turn} there?", thread=thread)
            costs.append(answer.cost_usd)
            thread = answer.thread
    assert 10 * costs[19] <= 13 * costs[1]


async def test_the_recap_holds_the_last_and_the_most_relevant_exchanges(stand_in):
    topics = [
        "kubernetes ingress",
        "invoice rounding",
        "avatar upload",
        "search ranking",
        "dark theme",
        "fonts",
    ]
    stand_in.always(lambda request: "Noted.")
    thread = None
    async with product() as app:
        for topic in topics:
            thread = (await app.ask(f"Think about {topic}", thread=thread)).thread
        await app.ask("Back to the kubernetes ingress", thread=thread)

    recap = stand_in.requests[-1].first_text.partition("<request>")[0]
    assert "kubernetes ingress" in recap and "fonts" in recap
    assert sum(topic in recap for topic in topics) == 4


async def test_a_thread_keeps_its_repository():
    async with product() as app:
        first = await app.ask("open PRs in acme/infra")
        second = await app.ask("open issues", thread=first.thread)
    assert "acme/infra/issues/" in second.text and "Assumed" not in second.text


async def test_a_thread_belongs_to_one_caller(stand_in):
    async with product() as app:
        thread = (await app.ask("open PRs in acme/infra", caller=Caller("a", "ann"))).thread
        for other in (Caller("b", "ann"), Caller("a", "bob"), Caller()):
            assert (await app.ask("and the first?", thread=thread, caller=other)).status is Status.INVALID
    assert not stand_in.requests


async def test_requests_that_run_together_in_a_thread_never_mix_up_their_handles(any_database, stand_in):
    stand_in.script(call("query_result", handle="r2", select="[0].html_url"), say("Done."))
    async with product() as app:
        thread = (await app.ask("open PRs in acme/web")).thread
        async with anyio.create_task_group() as tasks:
            for name in ("api", "infra", "mobile"):
                tasks.start_soon(partial(app.ask, f"open PRs in acme/{name}", thread=thread))
        await app.ask("compare those open PRs somehow", thread=thread)

    (told,) = re.findall(r"r2 = pull_requests\(.*repo=(\w+)", stand_in.requests[0].first_text)
    assert f"acme/{told}/pull" in stand_in.requests[1].tool_results[0]


async def test_a_follow_up_about_the_one_item_in_view_is_fetched_ahead(stand_in):
    stand_in.always("#118 it is.")
    async with product() as app:
        thread = (await app.ask("Whose idea was https://github.com/acme/mobile/pull/118, I wonder?")).thread
        await app.ask("hm, and why would its build be failing?", thread=thread)
    assert "NullPointerException" in stand_in.requests[-1].first_text


async def test_a_thread_follows_the_model_to_another_repository_and_expires(stand_in):
    stand_in.script(call("list_releases", owner="acme", repo="gateway"), "It is fine.")
    async with product() as app:
        thread = (await app.ask("open PRs in acme/web")).thread
        await app.ask("and how is the Go service doing?", thread=thread)
        assert "acme/gateway/issues/" in (await app.ask("open issues", thread=thread)).text
    async with product(clock=lambda: NOW + timedelta(days=8)) as app:
        assert (await app.ask("open issues", thread=thread)).status is Status.INVALID
