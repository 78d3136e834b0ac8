import csv
import io
import unicodedata
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from ask_github.admin.views.requests import csv_lines
from tests.support.panel import panel
from tests.support.stand_in import call, say


async def test_search_takes_words_as_they_are_typed(any_database):
    async with panel() as opened:
        wanted = await opened.record("Is 100% of a_b 열린 이슈?")
        await opened.record("Is 1000 of axb done?")
        for words in ("100%", "A_B is", unicodedata.normalize("NFD", "열린"), f" {wanted} "):
            assert [row["id"] for row in (await opened.get("api/requests", q=words))["requests"]] == [wanted]


async def test_pages_miss_and_repeat_nothing_with_equal_times(any_database, monkeypatch):
    monkeypatch.setattr("ask_github.admin.views.requests._PAGE", 2)
    async with panel() as opened:
        texts = ["needle" if number % 10 < 4 else "hay" for number in range(40)]
        ids = [await opened.record(text, ago=timedelta(seconds=-(n // 3))) for n, text in enumerate(texts)]
        seen, page = [], {"next": ""}
        while page["next"] is not None:
            page = await opened.get("api/requests", q="needle", cursor=page["next"])
            seen += [row["id"] for row in page["requests"]]
        assert seen == [one for one, text in zip(ids, texts, strict=True) if text == "needle"][::-1]


async def test_the_export_has_every_page_and_no_formula(monkeypatch):
    monkeypatch.setattr("ask_github.admin.views.requests._EXPORT_PAGE", 2)
    texts = ["=1+1", "\t@SUM(A1)", "-2", 'a,"b"\n열린', "plain"]
    async with panel() as opened:
        for text in texts:
            await opened.record(text, caller="+kim", turns=[{}])
        exported = (await opened.client().get("api/requests.csv")).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(exported)))[::-1]
    assert [row["text"] for row in rows] == ["'=1+1", "'\t@SUM(A1)", "'-2", *texts[3:]]
    assert (rows[0]["caller"], rows[0]["cost_usd"]) == ("'+kim", "0.01")


@given(st.text(st.sampled_from(list('=+-@ \t\r\n,;"a가'))))
def test_a_cell_keeps_its_text_and_never_starts_a_formula(text):
    [[cell, _]] = csv.reader(io.StringIO(csv_lines([[text, "next"]]), newline=""))
    assert cell.removeprefix("'") == text
    assert not cell.lstrip().startswith(tuple("=+-@"))


async def test_what_was_fetched_ahead_is_no_miss_of_the_routers(stand_in):
    stand_in.script("Nothing.")
    async with panel() as opened:
        link = "https://github.com/acme/web/releases/latest"
        answer = await opened.product.ask(f"what is in {link} about coupons")
        found = await opened.get(f"api/requests/{answer.request_id}")
    assert (found["used"], found["missed"]) == (["get_latest_release"], [])


async def test_a_real_request_shows_its_steps(stand_in):
    stand_in.script(call("search_code", query="applyCoupons repo:acme/web"), say("Many."))
    async with panel() as opened:
        answer = await opened.product.ask("what do people grumble about in acme/web?")
        found = await opened.get(f"api/requests/{answer.request_id}")
        page = await opened.get(f"requests/{answer.request_id}")
    turns = [step for step in found["steps"] if step["kind"] == "model"]
    [read] = [step for step in found["steps"] if step.get("tool") == "search_code"]
    assert (len(turns), found["cost_usd"]) == (2, float(stand_in.bill.total_usd))
    assert 0 < read["shown_chars"] < read["raw_chars"]
    assert (found["used"], found["missed"]) == (["search_code"], [])
    assert "after shaping" in page
