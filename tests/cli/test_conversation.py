import os
import select
import signal
import subprocess

import pytest
from rich.console import Console

from ask_github.cli.terminal import rendered
from tests.support.product import COMMAND, share_fitted_models
from tests.support.stand_in import Gate, say
from tests.writes.hub import comment

pty = pytest.importorskip("pty")

ESCAPES = "\x1b]0;owned\x07 \x1b[2J \x9b2J &#27;[2J &#x202e; \u202e"


def test_no_escape_gets_through_and_no_text_is_lost():
    console = Console(force_terminal=True, color_system=None)
    with console.capture() as captured:
        console.print(rendered(f"Vec<T> [red] {ESCAPES} `{ESCAPES}`\nnext\n\n```\n{ESCAPES}\n```"))
    assert not set(captured.get()) & set("\x1b\x07\x9b\u202e")
    assert "Vec<T> [red]" in captured.get() and "\nnext" in captured.get()


def test_a_conversation_follows_up_stops_and_confirms(stand_in):
    share_fitted_models()
    ours, theirs = pty.openpty()
    environment = os.environ | {"ASK_GITHUB_WRITES": "confirm", "TERM": "xterm"}
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs}

    def until(text, typing=None):
        if typing:
            os.write(ours, f"{typing}\n".encode())
        seen = b""
        while text.encode() not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 65536)
        return seen.decode(errors="replace")

    with subprocess.Popen([*COMMAND, "ask", "--demo"], env=environment, **terminal) as process:
        try:
            until("\n> ")
            listed = until("\n> ", "open PRs in acme/infra")
            assert "ok · no model" in listed and "](" not in listed

            mostly = say(f"**Mostly** {ESCAPES}")  # twice, since the check asks for its figures to be mended
            stand_in.script(mostly, mostly, say("Late.").held_by(gate := Gate()), comment(number=612))
            weighed = until("\n> ", "Weigh them up")
            assert "\x1b[1mMostly" in weighed and "\x1b]0" not in weighed and "\x1b[2J" not in weighed
            assert "open PRs in acme/infra" in stand_in.requests[0].first_text
            assert not gate.arrivals

            until("Asking Claude", "Weigh them up again")
            gate.wait_for()
            process.send_signal(signal.SIGINT)
            assert "Stopped." in until("\n> ")
            gate.release()

            until("\n> ", "/new")
            assert "add_issue_comment" in until("[y/N]", "Greet them on acme/web#612")
            assert "acme/infra" not in stand_in.requests[-1].first_text
            assert "1 of 1 change made" in until("\n> ", "y")
            os.write(ours, b"\x04")
            assert process.wait(30) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
