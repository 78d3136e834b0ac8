from decimal import Decimal

from ask_github.store.audit import audit_log
from tests.support.panel import panel
from tests.support.product import NOW


async def test_a_key_is_shown_once_and_its_budget_can_change(any_database):
    async with panel() as opened:
        keys = opened.product.services.keys
        secret = (await opened.send("POST", "api/keys", name="bot", names_users=True)).json()["secret"]
        await opened.send("POST", "api/keys", name="mina")
        await opened.record(caller="bot/kim", status="budget")
        bot, mina = (await opened.get("api/keys"))["keys"]
        assert (bot["cap_usd"], mina["cap_usd"], bot["last_30_days"]["limited"]) == (50, 5, 1)
        assert secret not in await opened.get("keys")
        assert (await opened.send("POST", "api/keys", name="bot")).status_code == 400

        assert (await opened.send("PATCH", "api/keys/bot", daily_budget_usd="-1")).status_code == 422
        await opened.send("PATCH", "api/keys/bot", daily_budget_usd="12.10")
        assert (await keys.find(secret)).daily_budget_usd == Decimal("12.10")
        await opened.send("DELETE", "api/keys/bot")
        assert await keys.find(secret) is None


async def test_the_audit_log_is_paged_and_filtered(any_database):
    write = {
        "created_at": NOW,
        "github_identity": "server",
        "request_id": "r",
        "tool": "t",
        "outcome": "done",
    }
    async with panel() as opened:
        await opened.insert(audit_log, [write | {"caller": ("kim", "lee")[n % 2]} for n in range(120)])
        first = await opened.get("api/audit", caller="kim")
        second = await opened.get("api/audit", caller="kim", before=first["next"])
    assert [row["id"] for row in first["writes"] + second["writes"]] == list(range(119, 0, -2))
    assert second["next"] is None


async def test_a_key_is_edited_and_rotated(any_database):
    async with panel() as opened:
        keys = opened.product.services.keys
        old = (await opened.send("POST", "api/keys", name="bot", repositories=["acme/web"])).json()["secret"]
        await opened.send("PATCH", "api/keys/bot", expires_at="2027-03-01T09:00+09:00", confirm_tokens=True)
        new = (await opened.client().post("api/keys/bot/rotate")).json()["secret"]
        key = await keys.find(new)
        assert await keys.find(old) is None
        assert (key.repositories, key.confirm_tokens, key.expires_at.hour) == (["acme/web"], True, 0)
        assert 'value="2027-03-01T00:00"' in await opened.get("keys")
        assert (await opened.send("PATCH", "api/keys/bot", repositories=[])).status_code == 422
        assert (await opened.send("POST", "api/keys/nobody/rotate")).status_code == 404
