"""The server as the protocol's own conformance suite and the TypeScript SDK meet it."""

import json
import re
from pathlib import Path

import anyio
import pytest

from benchmarks.load.stage import Downstream
from tests.support.needs import require
from tests.support.node import has_node, install_packages
from tests.support.product import COMMAND, served
from tests.support.stand_in import say
from tests.writes.hub import comment

CLIENTS = Path(__file__).with_name("clients")
SUITE = ["--import", "./node20.mjs", "node_modules/@modelcontextprotocol/conformance/dist/index.js"]

APPLY = {"server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"}
# These call a tool by a name of the suite's own. The front sends ours the same kind of call in its place.
STAND_FOR = {
    "tools-call-simple-text": ("test_simple_text", {"request": "open PRs in acme/infra"}),
    "tools-call-error": ("test_error_handling", {"request": ""}),
}
DO_NOT_APPLY = {
    "a capability that the server does not declare": r"resources-.*|prompts-.*|completion-.*|.*logging.*",
    "content that the tool never returns": r"tools-call-(image|audio|embedded-resource|mixed-content)",
    "sampling, which it never asks for": r"tools-call-sampling",
    "a test tool's exact schema, form or progress": r"json-schema-.*|.*elicitation.*|.*-with-progress",
    "resuming a stream, which is optional": r"server-sse-polling",
}


@pytest.fixture(scope="module", autouse=True)
def packages():
    require(has_node(), "the TypeScript clients need Node and npm")
    install_packages(CLIENTS)


async def node(*arguments):
    done = await anyio.run_process(["node", *map(str, arguments)], cwd=CLIENTS, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()[-3000:]
    return done.stdout.decode()


def front(app, key):
    """The suite can send no key. Every other header passes unchanged."""

    async def with_key(scope, receive, send):
        async def renaming():
            message = await receive()
            for name, arguments in STAND_FOR.values():
                if name.encode() in message.get("body", b""):
                    call = json.loads(message["body"]) | {
                        "params": {"name": "ask_github", "arguments": arguments}
                    }
                    return message | {"body": json.dumps(call).encode()}
            return message

        headers = [*scope.get("headers", ()), (b"authorization", f"Bearer {key}".encode())]
        await app(scope | {"headers": headers}, renaming, send)

    return with_key


async def test_every_scenario_is_run_or_has_its_reason():
    listed = set(re.findall(r"- (\S+) \[", await node(*SUITE, "list", "--server")))
    left_out = {name for name in listed if re.fullmatch("|".join(DO_NOT_APPLY.values()), name)}
    assert listed - left_out == APPLY | STAND_FOR.keys()


async def test_the_scenarios_that_apply_pass(http_server, tmp_path):
    async with http_server(front=front) as (_, server):
        for scenario in sorted(APPLY | STAND_FOR.keys()):
            folder = tmp_path / scenario
            await node(*SUITE, "server", "--url", f"{server.url}/mcp", "--scenario", scenario, "-o", folder)
            checks = json.loads(next(folder.rglob("checks.json")).read_text())
            assert {check["status"] for check in checks} - {"INFO"} == {"SUCCESS"}, checks


@pytest.fixture
def write_log(stand_in, monkeypatch, tmp_path):
    with Downstream(tmp_path / "writes.log") as downstream:
        monkeypatch.setenv("ASK_GITHUB_DOWNSTREAM", downstream.url)
        monkeypatch.setenv("GITHUB_TOKEN", "made-up-token")
        monkeypatch.setenv("ASK_GITHUB_WRITES", "confirm")
        yield downstream.write_log


@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_a_client_on_the_typescript_sdk(stand_in, write_log, transport):
    stand_in.script(say("The backups."), comment("Noted"))
    if transport == "http":
        with served() as server:
            seen = json.loads(await node("sdk_client.mjs", "http", f"{server.url}/mcp", server.key))
    else:
        seen = json.loads(await node("sdk_client.mjs", "stdio", *COMMAND, "stdio"))

    assert [tool["name"] for tool in seen["tools"]] == ["ask_github"]
    assert "열린 PR" in seen["template"]["content"][0]["text"] and "Reading GitHub" in seen["progress"]
    assert seen["followUp"]["content"][0]["text"].startswith("The backups.")
    assert "Encrypt backups" in stand_in.requests[0].first_text
    assert 'body: "Noted"' in seen["forms"][0] and seen["write"]["_meta"]["status"] == "ok"
    assert write_log.read_text() == "Noted\n"
    assert (seen["invalid"]["isError"], seen["unknownTool"], seen["errors"]) == (True, -32602, [])
