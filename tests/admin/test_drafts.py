import re

import pytest

from ask_github.answers.notes import without_headings
from ask_github.golden.entry import GOLDEN
from ask_github.golden.facts import difference
from tests.support.panel import panel
from tests.support.stand_in import call, say

WEB = {"owner": "acme", "repo": "web"}
TOP = "[].{who: user.login} | [?who != null] | sort_by(@, &who) | [:3]"


def read(name, arguments=WEB, **options):
    return call("call_tool", name=name, arguments=arguments, **options)


async def draft_of(opened, stand_in, request, *replies):
    stand_in.script(*replies)
    paid = await opened.product.ask(request)
    assert paid.status == "ok" and paid.model_calls, (paid.text, stand_in.requests[-2].tool_results)
    return await opened.client().get(f"api/learning/drafts/{paid.request_id}")


async def test_a_draft_keeps_the_computation_and_follows_its_slots(stand_in, monkeypatch):
    numbers = {"handle": "r1", "select": "[:2].{pullNumber: number}"}
    kinds = {
        "podium of acme/web": lambda place: [
            read("list_issues", place, rows="all"),
            call("query_result", handle="r1", select=TOP, answer="Here is the podium: {{r2}}"),
        ],
        "haul of acme/web in the past week": lambda place: [
            read("issues", place | {"created": "7d", "group_by": "author"}, answer="{{r1}}")
        ],
        "trawl acme/web": lambda place: [
            read(
                "search_issues",
                {"query": f"repo:acme/{place['repo']} is:open"},
                rows="all",
                select="length(@)",
                answer="{{r1}}",
            )
        ],
        "weigh acme/web": lambda place: [
            read("list_pull_requests", place, rows="all"),
            read("pull_request_read", place | {"method": "get"}, for_each=numbers),
            call("query_result", handle="r2", select="length(@)", answer="{{r3}}"),
        ],
    }
    async with panel() as opened:
        await opened.product.switch_off_golden_queries()
        monkeypatch.setattr(opened.panel, "settle", opened.product.services.library.latest)  # spares the fits
        checks = []
        for request, replies in kinds.items():
            other = request.replace("acme/web", "acme/api")
            stand_in.script(*replies(WEB | {"repo": "api"}))
            paid = await opened.product.ask(other)
            response = await draft_of(opened, stand_in, request, *replies(WEB))
            assert response.status_code == 200, (request, response.text)
            checks.append((other, paid, response.json()))
        for other, paid, draft in checks:
            await opened.send("PUT", "api/library/entry", path=draft["path"], text=draft["text"])
            free = await opened.product.ask(other)
            assert (free.model_calls, difference(other, paid.text, free.text)) == (0, None), other
        assert (await opened.product.ask("haul of acme/web in the past month")).model_calls == 0


async def test_a_run_that_a_plan_cannot_repeat_gets_no_draft(stand_in):
    by_hand = [{"repo": "web"}, {"repo": "api"}]
    runs = [
        ("its replay says", [read("list_issues"), say("jihoon, then mina.")]),
        ("paid answer says “mostly stale”", [read("list_tags", rows="all"), say("Mostly stale: {{r1}}")]),
        ("chose “2026-12-23”", [read("list_commits", WEB | {"since": "2026-12-23"}), say("{{r1}}")]),
        ("chose “mina”", [read("list_issues", select="[?user.login=='mina']"), say("{{r1}}")]),
        ("the period “3d”", [read("issues", WEB | {"created": "3d"}), say("{{r1}}")]),
        ("fan-out", [read("list_tags", {"owner": "acme"}, for_each=by_hand), say("{{r1}}")]),
        ("too few rows", [read("list_tags", rows=1), say("{{r1}}")]),
        ("also read r1", [read("list_branches"), read("list_tags"), say("{{r2}}")]),
    ]
    async with panel() as opened:
        await opened.product.switch_off_golden_queries()
        for reason, replies in runs:
            response = await draft_of(opened, stand_in, "podium of acme/web", *replies)
            assert (response.status_code, reason in response.json()["detail"]) == (400, True), response.text


def next_handle(request):
    return re.search(r"Next handle: (r\d+)", request.first_text)[1]


def answering(name, arguments, **options):
    return lambda request: read(name, arguments, answer=f"{{{{{next_handle(request)}}}}}", **options)


async def test_a_select_over_a_reader_is_drafted_and_keeps_no_limit_of_the_models(stand_in, monkeypatch):
    request, silent = "tally the silent tickets of acme/infra", "length([?comments==`0`])"
    issues = {"owner": "acme", "repo": "infra", "state": "open", "limit": 30}
    async with panel() as opened:
        await opened.product.switch_off_golden_queries()
        monkeypatch.setattr(opened.panel, "settle", opened.product.services.library.latest)
        draft = (await draft_of(opened, stand_in, request, answering("issues", issues, select=silent))).json()
        assert draft["proofs"][0]["replayed"] == "5"
        await opened.send("PUT", "api/library/entry", path=draft["path"], text=draft["text"])
        free = await opened.product.ask(request.replace("infra", "web"))
        assert (free.model_calls, free.text) == (0, "90")
        again = await opened.get(f"learning/drafts/{draft['request_id']}")
        assert "the golden query tally_the_silent_tickets_of already takes this request" in again


async def test_a_draft_says_when_it_computed_from_a_part_of_a_list(stand_in, monkeypatch):
    issues = {"owner": "acme", "repo": "infra", "state": "open"}
    async with panel(downstream_max_rows=60) as opened:
        await opened.product.switch_off_golden_queries()
        monkeypatch.setattr(opened.panel, "settle", opened.product.services.library.latest)
        reply = answering("issues", issues, select="length([?comments==`0`])")
        draft = (await draft_of(opened, stand_in, "silent tickets of acme/infra", reply)).json()
        await opened.send("PUT", "api/library/entry", path=draft["path"], text=draft["text"])
        free = await opened.product.ask("silent tickets of acme/web")
    assert free.model_calls == 0 and "Only the first 60 of 261" in free.text, free.text


async def test_a_draft_is_tried_elsewhere_and_refused_if_another_paid_answer_differs(stand_in):
    def counting(repo, terms):
        query = f"repo:acme/{repo} author:mina created:>=2026-12-08{terms}"
        return answering("search_pull_requests", {"query": query}, rows="all", select="length(@)")

    async with panel() as opened:
        await opened.product.switch_off_golden_queries()
        wording = "haul of @mina this past week in acme/web"
        draft = (await draft_of(opened, stand_in, wording, counting("web", ""))).json()
        assert "repo:{{ repo }} author:{{ user }} created:{{ dates }}" in draft["text"], draft
        here, elsewhere = draft["proofs"]
        assert here["paid"] == here["replayed"]
        assert (elsewhere["paid"], elsewhere["is_answered"]) == (None, True)
        assert elsewhere["request"] == wording.replace("acme/web", elsewhere["repo"]) != wording

        stand_in.script(counting("frontend-v2", " is:open"))
        await opened.product.ask(wording.replace("web", "frontend-v2"))
        page = await opened.get(f"learning/drafts/{draft['request_id']}")
        assert "No draft is offered: for “haul of @mina this past week in acme/frontend-v2”" in page
        assert "not proved" in page and "<textarea" not in page


async def test_a_draft_may_rest_on_what_was_fetched_ahead_or_leave_it_unused(stand_in):
    async with panel() as opened:
        await opened.product.switch_off_golden_queries()
        commits = {"method": "get_commits", "pullNumber": 592}
        for reply, tool in (
            (say("{{r1}}"), "item"),
            (answering("pull_request_read", WEB | commits, select="length(@)"), "pull_request_read"),
        ):
            draft = (
                await draft_of(opened, stand_in, f"{tool[:4]} lowdown on PR 592 in acme/web", reply)
            ).json()
            assert GOLDEN.parse("draft", draft.get("text") or str(draft)).tools == [tool]


def test_a_model_may_give_a_readers_rows_without_its_wording():
    replayed, rows = "Issues of any state: 170\n\nAuthors:\n- mina: 48\n- jun: 30", ["mina 48", "jun 30"]
    verdicts = [
        difference("who opened most", paid, replayed, rows) is None
        for paid in ("Of 170 issues, mina opened 48 and jun 30.", "mina 48", "mina 48, jun 30, ann 2")
    ]
    assert verdicts == [True, False, False]


@pytest.mark.parametrize(
    ("paid", "is_same"),
    [
        ("The top authors are:\n1. **mina**, with 48 issues\n2. jun: 30", True),
        ("jun 30, mina 48", False),
        ("mina 48", False),
        ("mina 48, jun 30, ann 2", False),
        ("Not mina 48, jun 30", False),
    ],
)
def test_facts_are_compared_in_order_and_both_ways(paid, is_same):
    table = "| who | n |\n| --- | --- |\n| [mina](https://github.com/mina) | 48 |\n| jun | 30 |"
    assert (difference("authors of most issues", paid, table) is None) == is_same


@pytest.mark.parametrize("note", ["Read as: Open issues in acme/web.", "조회 기준: acme/web 열린 이슈."])
def test_the_servers_note_on_a_list_is_no_fact_of_the_paid_answer(note):
    assert without_headings(f"mina, jun\n\n{note}") == "mina, jun"
    assert without_headings(f"{note}\n\nmina, jun") == f"{note}\n\nmina, jun"
