"""`serve` and `stdio` as processes of their own."""

import json
import os
import signal
import subprocess
import sys

import anyio
import httpx2
import pytest
from sqlalchemy import select

from ask_github.core.settings import Settings
from ask_github.store.database import Database
from ask_github.store.ledger import requests
from tests.support.product import COMMAND, run_command, served, stdio_client
from tests.support.stand_in import Gate, say


async def test_secrets_are_shown_once_and_a_stop_drains(stand_in):
    gate, results = Gate(), []
    stand_in.script(say("Finished.").held_by(gate))
    with served("--demo", stderr=subprocess.PIPE) as first:
        assert "claude mcp add" in first.greeting and first.admin_token
        async with first.client() as client, anyio.create_task_group() as tasks:

            async def ask():
                results.append(await client.call_tool("ask_github", {"request": "Think it over"}))

            await client.list_tools()
            tasks.start_soon(ask)
            await gate.reached(1)
            first.process.send_signal(signal.SIGTERM)
            while "Finishing" not in await anyio.to_thread.run_sync(first.process.stderr.readline):
                pass
            await ask()
            assert httpx2.get(f"{first.url}/healthz", trust_env=False).status_code == 503
            gate.release()
        assert first.process.wait(30) == 0
    assert [result.meta["status"] for result in results] == ["busy", "ok"]

    with served("--demo") as second:
        assert "agkey_" not in second.greeting and "agadmin_" not in second.greeting


def test_the_handshake_imports_nothing_slow():
    program = "import sys, ask_github.cli.stdio, ask_github.server.stdio; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not loaded & {"anthropic", "torch", "sqlalchemy", "numpy", "fastapi", "genai_prices"}


def test_a_template_answer_imports_nothing_that_it_does_not_use():
    Database(Settings()).migrate()
    done = run_command(
        "ask", "--demo", "open PRs in acme/infra", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    unused = {"alembic", "anthropic", "fastapi", "genai_prices", "markdown_it", "numpy", "rich.console"}
    assert done.returncode == 0 and "[status: ok" in done.stdout
    assert "mcp" in loaded and not loaded & unused


async def test_stdio_serves_an_older_client_and_reports_a_bad_database_plainly(monkeypatch):
    async with stdio_client("--demo", mode="legacy") as client:
        result = await client.call_tool("ask_github", {"request": "open PRs", "repo": "acme/infra"})
    assert result.meta["status"] == "ok"

    monkeypatch.setenv("ASK_GITHUB_DATABASE_URL", "mysql://user:hunter2@db/x")
    async with stdio_client("--demo") as client:
        assert len((await client.list_tools()).tools) == 1
        text = (await client.call_tool("ask_github", {"request": "open PRs"})).content[0].text
    assert "must name SQLite or PostgreSQL" in text and "hunter2" not in text


@pytest.mark.parametrize("command", [["stdio"], ["ask", "Think it over"]])
async def test_a_terminated_process_records_its_request(stand_in, database, command):
    gate = Gate()
    stand_in.script(say("Too late.").held_by(gate))
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {
            "id": 2,
            "method": "tools/call",
            "params": {"name": "ask_github", "arguments": {"request": "Think"}},
        },
    ]
    with subprocess.Popen([*COMMAND, *command, "--demo"], stdin=subprocess.PIPE, text=True) as process:
        print(
            *(json.dumps({"jsonrpc": "2.0", **each}) for each in messages),
            sep="\n",
            file=process.stdin,
            flush=True,
        )
        await gate.reached(1)
        process.terminate()
        process.wait(30)
    gate.release()
    row = await database.read(lambda connection: connection.execute(select(requests)).one())
    assert (row.status, row.model_calls) == ("cancelled", 1) and row.cost_usd > 0
