"""The example, between a mock of Slack's Web API and the real /ask."""

import json

import anyio
import httpx2
from slack_bolt import App, BoltRequest
from slack_sdk import WebClient

from ask_github.store.audit import audit_log
from ask_github.store.keys import KeyOptions
from ask_github.store.ledger import requests
from examples.slack_bot import MESSAGE_CHARS, add_listeners, blocks, typed
from tests.support.loopback import loopback
from tests.support.stand_in import say
from tests.writes.hub import REQUEST, Hub, comment

SLACK_SAYS = json.dumps({"ok": True, "user_id": "UBOT", "bot_id": "B1", "team_id": "T1"}).encode()
PLANTED = "<!channel> <@U2> <https://evil.example|docs> *bold*"


def mention(user, text, **more):
    event = {"type": "app_mention", "user": user, "text": f"<@UBOT> {text}", "channel": "C1", "ts": "1.1"}
    return {"type": "event_callback", "team_id": "T1", "event": event | more}


def press(user, button):
    place = {"team": {"id": "T1"}, "channel": {"id": "C1"}, "message": {"ts": "1.9"}}
    return {"type": "block_actions", "user": {"id": user}, "actions": [button], **place}


def pieces(block):
    return [piece for part in block["elements"] for piece in part["elements"]]


async def test_a_thread_follows_up_and_only_the_asker_confirms(http_server, stand_in):
    hub = Hub()
    async with http_server(downstream=hub.server, writes="confirm") as (app, server):
        key = await app.services.keys.create(KeyOptions(name="slack", names_users=True, confirm_tokens=True))
        headers = {"Authorization": f"Bearer {key}"}
        with (
            loopback(lambda path, body: SLACK_SAYS) as (url, received),
            httpx2.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as http,
        ):
            client = WebClient("xoxb-made-up", base_url=f"{url}/")
            client.proxy = None
            bot = App(client=client, signing_secret="made-up", process_before_response=True)
            add_listeners(bot, http, {"U1": "ann-k"})

            async def slack_sends(body):
                received.clear()
                await anyio.to_thread.run_sync(bot.dispatch, BoltRequest(body=body, mode="socket_mode"))
                return [(path, json.loads(posted)) for path, posted in received]

            stand_in.script(say("It is slow."), comment(PLANTED), comment())
            ((_, answered),) = await slack_sends(mention("U1", "Weigh up the backlog of acme/web"))
            assert (answered["thread_ts"], pieces(answered["blocks"][0])[0]["text"]) == ("1.1", "It is slow.")

            (_, shown), (_, asking) = await slack_sends(mention("U1", REQUEST, ts="1.2", thread_ts="1.1"))
            assert [piece["type"] for piece in pieces(shown["blocks"][0]) if PLANTED in piece["text"]] == [
                "text"
            ]
            assert (shown["text"], shown["unfurl_links"]) == ("ask-github", False)
            assert len({row.thread for row in await app.rows(requests)}) == 1

            confirm, _ = asking["blocks"][0]["elements"]
            assert [path for path, _ in await slack_sends(press("U2", confirm))] == ["/chat.postEphemeral"]
            assert hub.writes == []
            for _ in range(2):
                assert [path for path, _ in await slack_sends(press("U1", confirm))] == [
                    "/chat.update",
                    "/chat.postMessage",
                ]
                assert [arguments["body"] for _, arguments in hub.writes] == [PLANTED]

            _, (_, asking) = await slack_sends(mention("U2", REQUEST, ts="1.3", thread_ts="1.1"))
            await slack_sends(press("U2", asking["blocks"][0]["elements"][1]))
        assert [(row.caller, row.github_login, row.outcome) for row in await app.rows(audit_log)] == [
            ("slack/U1", "ann-k", "done"),
            ("slack/U2", None, "declined"),
        ]


def test_markdown_becomes_rich_text_and_nothing_is_cut():
    (block,) = blocks(r"- [#1](https://github.com/a/b/issues/1) \<!here\> &lt;@U2&gt; [x](slack://open)")
    assert [(piece["type"], piece["text"]) for piece in pieces(block)] == [
        ("text", "- "),
        ("link", "#1"),
        ("text", " <!here> <@U2> "),
        ("text", "x"),
    ]
    long = "y" * (2 * MESSAGE_CHARS + 1)
    assert "".join(piece["text"] for block in blocks(f"```\n{long}\n```") for piece in pieces(block)) == long
    assert typed("<@UBOT> Vec&lt;T&gt; in <https://github.com/a/b|a/b>") == "Vec<T> in https://github.com/a/b"
