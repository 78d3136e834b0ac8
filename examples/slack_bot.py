"""A Slack bot for ask-github. Mention it or message it; a Slack thread is one conversation for each person.

    ask-github keys create slack --chatbot --confirm-tokens
    pip install slack-bolt httpx2 markdown-it-py
    export ASK_URL=https://ask.example.com ASK_KEY=agkey_... SLACK_BOT_TOKEN=xoxb-... SLACK_APP_TOKEN=xapp-...
    export GITHUB_LOGINS='{"U012AB3CD": "ann-k"}'    # who "me" is, by Slack user id
    python slack_bot.py

The Slack app needs Socket Mode, interactivity, the events app_mention and message.im, and the scopes
app_mentions:read, im:history and chat:write. Everyone in a channel can read what is answered there.
Whoever can reach the bot, guests and Slack Connect users too, has the key's rights: confine it with --repo.
"""

import html
import json
import os
import re

import httpx2
from markdown_it import MarkdownIt
from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler

MARKDOWN = MarkdownIt("zero").enable(
    ["fence", "backticks", "emphasis", "link", "autolink", "escape", "entity", "heading", "newline"]
)
MESSAGE_CHARS = 3000


def add_listeners(app, server, logins):
    """`server` is an HTTP client with ask-github's address and key."""
    threads = {}  # in memory, so after a restart a follow-up begins a new thread

    def ask(user, say, slack_thread, **arguments):
        headers = {"X-End-User": user} | ({"X-GitHub-Login": logins[user]} if user in logins else {})
        conversation = (say.channel, slack_thread, user)
        try:
            arguments["thread"] = threads.get(conversation)
            reply = server.post("/ask", json=arguments, headers=headers).raise_for_status().json()
        except httpx2.HTTPError as error:
            reply = {"answer": f"ask-github did not answer ({type(error).__name__}).", "thread": None}
        threads[conversation] = reply["thread"] or threads.get(conversation)
        # Slack shows `text` in notifications and reads markup in it, so GitHub's words stay out of it.
        quietly = {
            "text": "ask-github",
            "thread_ts": slack_thread,
            "unfurl_links": False,
            "unfurl_media": False,
        }
        for block in blocks(reply["answer"]):
            say(blocks=[block], **quietly)
        if token := reply.get("confirm"):  # only once all of the calls have been shown
            say(blocks=[buttons(json.dumps([user, slack_thread, token]))], **quietly)

    @app.event("app_mention")
    def on_mention(event, say):
        if not event.get("bot_id") and not event.get("edited"):
            ask(event["user"], say, event.get("thread_ts", event["ts"]), request=typed(event["text"]))

    @app.event("message")
    def on_message(event, say):
        if event.get("channel_type") == "im" and not event.get("subtype"):
            on_mention(event, say)

    @app.action(re.compile("^(confirm|decline)$"))
    def on_button(ack, action, body, client, say):
        ack()
        asker, slack_thread, token = json.loads(action["value"])
        user, decision = body["user"]["id"], action["action_id"]
        if user != asker:  # the server would refuse too: a token is its own end user's
            text = f"Only <@{asker}> can decide this."
            client.chat_postEphemeral(channel=say.channel, user=user, thread_ts=slack_thread, text=text)
            return
        text = f"<@{user}> chose to {decision}."
        client.chat_update(channel=say.channel, ts=body["message"]["ts"], text=text, blocks=[])
        ask(user, say, slack_thread, request=decision, **{decision: token})


def typed(text):
    """What the person wrote, without the mention of the bot and Slack's own markup."""
    text = re.sub(r"^\s*<@\w+>", "", text)
    return html.unescape(re.sub(r"<(https?://[^|>]+)(?:\|[^>]*)?>", r"\1", text)).strip()


def buttons(value):
    return {
        "type": "actions",
        "elements": [
            {
                "type": "button",
                "action_id": name,
                "value": value,
                "text": {"type": "plain_text", "text": name.title()},
            }
            for name in ("confirm", "decline")
        ],
    }


def blocks(answer):
    """Rich text, a block for each message. Slack reads no markup in it, so <!channel> pings nobody."""
    parts, size = [], 0
    for kind, element in elements(answer):
        for start in range(0, len(element["text"]), MESSAGE_CHARS):
            piece = element | {"text": element["text"][start : start + MESSAGE_CHARS]}
            weight = len(piece["text"]) + len(piece.get("url", ""))
            if parts and size + weight > MESSAGE_CHARS:
                yield {"type": "rich_text", "elements": parts}
                parts, size = [], 0
            if not parts or parts[-1]["type"] != kind:
                parts.append({"type": kind, "elements": []})
            parts[-1]["elements"].append(piece)
            size += weight
    if parts:
        yield {"type": "rich_text", "elements": parts}


def elements(answer):
    gap = ""
    for block in MARKDOWN.parse(answer):
        if block.type == "fence":
            gap = ""
            yield "rich_text_preformatted", {"type": "text", "text": block.content.removesuffix("\n")}
        elif block.children:
            yield "rich_text_section", {"type": "text", "text": gap}
            gap, url, bold = "\n\n", "", False
            for token in block.children:
                if token.tag == "a":
                    url = token.attrs.get("href", "")
                elif token.tag == "strong":
                    bold = token.nesting > 0
                kind = {"type": "link", "url": url} if url.startswith("https://") else {"type": "text"}
                text = "\n" if token.tag == "br" else token.content
                style = {"bold": bold, "code": token.type == "code_inline"}
                yield "rich_text_section", kind | {"text": text, "style": style}


if __name__ == "__main__":
    bot = App(token=os.environ["SLACK_BOT_TOKEN"])
    key = {"Authorization": f"Bearer {os.environ['ASK_KEY']}"}
    with httpx2.Client(base_url=os.environ["ASK_URL"], headers=key, timeout=70) as client:
        add_listeners(bot, client, json.loads(os.environ.get("GITHUB_LOGINS", "{}")))
        SocketModeHandler(bot, os.environ["SLACK_APP_TOKEN"]).start()
