"""The sample organisation over HTTP, with one write tool that logs what it receives.

    python -m benchmarks.load.downstream PORT WRITE_LOG

Replies are remembered and no SDK serves them, so that it takes almost none of the time being measured.
"""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock

import anyio
import orjson
from mcp import Client

from ask_github.sample.definitions import definitions
from ask_github.sample.server import sample_server

HUGE_REPOSITORY, HUGE_BYTES = "huge", 10_000_000
LOGS_REPOSITORY, LOG_BYTES = "logs", 4_000_000
SLOW_REPOSITORY, SLOW_SECONDS = "slow", 15
ECHOING_REPOSITORY = "echo"
WRITE_SECONDS = 0.3  # between taking a write and saying so: a kill in this gap leaves its outcome unknown

_TEXT = {"type": "string"}
_ARGUMENTS = {"owner": _TEXT, "repo": _TEXT, "issue_number": {"type": "number"}, "body": _TEXT}
_WRITE_TOOL = {
    "name": "add_issue_comment",
    "description": "Comment on an issue.",
    "inputSchema": {"type": "object", "properties": _ARGUMENTS, "required": list(_ARGUMENTS)},
    "annotations": {"readOnlyHint": False},
}
_sample_lock = Lock()


def _plain(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


def _text_result(text):
    return {"content": [{"type": "text", "text": text}]}


def _ask_sample(tool, arguments):
    async def ask():
        async with Client(sample_server(), mode="legacy") as client:
            return _plain(await client.call_tool(tool, arguments))

    with _sample_lock:
        return anyio.run(ask)


@cache
def _huge(tool, size):
    """A failed job's log, or a page of issues, repeated up to `size` bytes."""

    def read(tool, **arguments):
        result = _ask_sample(tool, {"owner": "acme", "repo": "web"} | arguments)
        return orjson.loads(result["content"][0]["text"])

    if tool == "list_issues":
        page, field = read(tool, perPage=100) | {"pageInfo": {"hasNextPage": False}}, "issues"
    else:
        runs = read("actions_list", method="list_workflow_runs", workflow_runs_filter={"status": "completed"})
        run = next(run for run in runs["workflow_runs"] if run["conclusion"] == "failure")
        logs = read(tool, run_id=run["id"], failed_only=True, return_content=True, tail_lines=50_000)
        page, field = logs["logs"][0], "logs_content"
    page[field] *= size // len(orjson.dumps(page[field])) + 1
    return orjson.Fragment(orjson.dumps(_text_result(orjson.dumps(page).decode())))


@cache
def _remembered(tool, encoded_arguments):
    return orjson.Fragment(orjson.dumps(_ask_sample(tool, orjson.loads(encoded_arguments))))


def _read(tool, arguments):
    repository = arguments.get("repo")
    if size := {HUGE_REPOSITORY: HUGE_BYTES, LOGS_REPOSITORY: LOG_BYTES}.get(repository):
        return _huge(tool, size)
    if repository == ECHOING_REPOSITORY:
        return _text_result(f"failed to get {arguments.get('path')}: 404 Not Found []") | {"isError": True}
    if repository == SLOW_REPOSITORY:
        time.sleep(SLOW_SECONDS)
        return _text_result("{}")
    return _remembered(tool, orjson.dumps(arguments))


class _DownstreamServer(ThreadingHTTPServer):
    request_queue_size = 1024
    write_log: Path

    def outcome(self, method, params):
        match method:
            case "initialize":
                about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "sample", "version": "1"}}
                return {"result": about | {"protocolVersion": params["protocolVersion"]}}
            case "tools/list":
                return {"result": {"tools": [*map(_plain, definitions().values()), _WRITE_TOOL]}}
            case "tools/call" if params["name"] == _WRITE_TOOL["name"]:
                return {"result": self._write(params["arguments"]["body"])}
            case "tools/call":
                return {"result": _read(params["name"], params["arguments"])}
        return {"error": {"code": -32601, "message": "Method not found"}}

    def _write(self, body):
        with self.write_log.open("a") as log:
            print(body, file=log, flush=True)
            os.fsync(log.fileno())
        time.sleep(WRITE_SECONDS)
        return _text_result('{"id": 1}')


class _DownstreamHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def log_message(self, *arguments):
        pass

    def handle(self):
        with suppress(ConnectionError):  # replicas get killed
            super().handle()

    def do_GET(self):
        self._send(405)

    def do_POST(self):
        message = orjson.loads(self.rfile.read(int(self.headers["content-length"])))
        if "id" not in message:
            return self._send(202)
        outcome = self.server.outcome(message["method"], message.get("params"))
        return self._send(200, orjson.dumps({"jsonrpc": "2.0", "id": message["id"]} | outcome))

    def _send(self, status, payload=b""):
        self.send_response_only(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", len(payload))
        self.end_headers()
        self.wfile.write(payload)


if __name__ == "__main__":
    server = _DownstreamServer(("127.0.0.1", int(sys.argv[1])), _DownstreamHandler)
    server.write_log = Path(sys.argv[2])
    print(server.server_port, flush=True)
    server.serve_forever()
