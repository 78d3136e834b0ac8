import json
import logging
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import anyio
import pytest
from prometheus_client.parser import text_string_to_metric_families
from pydantic import SecretStr

from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Layer, Status
from ask_github.github.errors import ErrorKind
from ask_github.spend.watch import GITHUB_OUTAGES
from ask_github.store.ledger import Ledger, ToolCallRecord
from tests.support.stand_in import say


@pytest.fixture
def webhook():
    class WebhookHandler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            status = server.statuses.pop() if server.statuses else 200
            if status == 200:
                server.texts.append(body["text"])
            self.send_response_only(status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), WebhookHandler) as server:
        server.texts, server.statuses = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/services/hook-secret"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


async def kinds(process):
    return [alert.kind for alert in await process.alerts()]


async def ask(process, count, text="Hello", before=lambda: None):
    for _ in range(count):
        before()
        bill = process.bill()
        await process.call(process.prompt({"role": "user", "content": text}), bill)
        record = process.record(id=bill.request_id, model_calls=bill.model_calls)
        await Ledger(process.database).begin(record)
        process.spend.observe(record)
    await process.spend.watch.check()


async def test_a_budget_alerts_once_at_80_and_once_at_100_each_day(
    start, stand_in, clock, webhook, any_database
):
    stand_in.always(say("Done.").billing_all())
    processes = [start(daily_budget_usd="0.60", alert_webhook_url=webhook.url) for _ in range(2)]
    for _ in range(2):
        for process in processes * 5:
            with suppress(AskError):
                await process.call()
            await process.alerts()
        clock.advance(days=1)
    assert await kinds(processes[0]) == ["budget_80", "budget_100"] * 2
    assert ["80%" in text for text in webhook.texts] == [True, False] * 2
    assert "100%" in webhook.texts[1]


async def test_an_episode_lasts_until_an_hour_of_quiet(start, clock):
    process = start()
    for minutes in (0, 40, 40, 40, 70):
        clock.advance(minutes=minutes)
        process.spend.alerts.report("breaker", "Again.")
        await process.alerts()
    assert await kinds(process) == ["breaker", "breaker"]


async def test_a_callers_name_stays_text(start, webhook, caplog):
    process = start(requests_per_minute=1, alert_webhook_url=webhook.url)
    for _ in range(2):
        with suppress(AskError):
            await process.spend.guard.admit(Caller("bot", "<!channel>\n\x1b[2Jforged"))
    await process.alerts()
    assert "bot/&lt;!channel&gt;  [2Jforged" in webhook.texts[0]
    assert "bot/<!channel>  [2Jforged" in caplog.text


async def test_a_failing_webhook_is_tried_again_and_its_address_is_never_logged(start, webhook, caplog):
    caplog.set_level(logging.DEBUG)
    webhook.statuses = [500]
    process = start(alert_webhook_url=webhook.url)
    process.spend.alerts.report("breaker", "Looping.")
    for _ in range(3):
        await process.alerts()
    assert webhook.texts == ["ask-github: Looping."]
    assert "HTTP 500" in caplog.text
    assert "hook-secret" not in caplog.text


async def test_an_alert_gets_out_while_the_database_is_down(start, webhook, database, monkeypatch):
    async def down(work):
        raise AskError("The database is unavailable.", Layer.DATABASE)

    monkeypatch.setattr(database, "write", down)
    process = start(alert_webhook_url=webhook.url)
    for _ in range(8):
        process.spend.observe(replace(process.record(), status=Status.ERROR, layer=Layer.DATABASE))
        await process.spend.alerts.deliver()
    assert webhook.texts == ["ask-github: The database has failed 5 requests in a row."]


async def test_the_background_work_delivers_alerts(start, webhook):
    process = start(alert_webhook_url=webhook.url)
    process.spend.alerts.report("breaker", "Looping.")
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(process.spend.run)
        with anyio.fail_after(20):
            while not webhook.texts:
                await anyio.sleep(0.05)
        tasks.cancel_scope.cancel()


async def test_a_falling_hit_rate_and_a_jump_in_expansion_alert(start, stand_in, clock, any_database):
    process = start()
    await ask(process, 20)
    assert await kinds(process) == []
    clock.advance(hours=2)
    await ask(process, 20, "word " * 6000, before=stand_in.billing.forget)
    hit_rate, expansion = await process.alerts()
    assert "Only 0%" in hit_rate.message
    assert "the provider dropped it" in hit_rate.message
    assert expansion.kind == "expansion"


async def test_a_jump_in_spend_alerts_long_before_the_cap(start, stand_in, clock):
    process = start(daily_budget_usd=4)
    await ask(process, 3)
    clock.advance(days=1)
    stand_in.always(say("Done.").billing_all())
    await ask(process, 3)
    assert await kinds(process) == []
    await ask(process, 1)
    assert await kinds(process) == ["spend_jump"]


@pytest.mark.parametrize(
    ("errors", "token", "alerts"),
    [
        (["outage"] * 5, None, ["failing"]),
        (["unauthorised"] * 5, None, ["failing"]),
        (["unauthorised"] * 5, SecretStr("their own"), []),
        (["not_found"] * 5, None, []),
        (["timeout"] * 4 + [None] + ["timeout"] * 4, None, []),
    ],
)
async def test_a_failing_downstream_alerts(start, clock, errors, token, alerts):
    assert set(ErrorKind) >= GITHUB_OUTAGES
    process = start()
    for error in errors:
        record = process.record(Caller("mina", github_token=token))
        process.spend.observe(replace(record, tool_calls=[ToolCallRecord(clock(), "get_me", {}, error)]))
    assert await kinds(process) == alerts


async def test_metrics_agree_with_the_bill_and_name_no_caller(start, stand_in):
    process = start()
    await ask(process, 3)
    await process.spend.refresh_gauges()
    text = process.spend.metrics.render().decode()
    samples = {
        (sample.name.removeprefix("ask_github_"), *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["spend_usd_total", "request"] == pytest.approx(float(stand_in.bill.total_usd))
    assert samples["budget_spent_usd", "day"] == pytest.approx(float(stand_in.bill.total_usd))
    assert samples["model_tokens_total", "cache_read", "request"] == stand_in.bill.tokens["read"]
    assert (samples["prefix_lookups_total", "hit"], samples["prefix_lookups_total", "miss"]) == (2, 1)
    assert "mina" not in text
