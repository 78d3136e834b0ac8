import json
import logging
import os
import subprocess
import sys

import httpx2
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from ask_github.core.logs import LineFormatter
from tests.support.loopback import loopback
from tests.support.product import COMMAND, served
from tests.support.stand_in import call, say

TRACE = "0af7651916cd43dd8448eb211c80319c"
TOKEN = "ghp_" + "a1B2" * 9


def test_a_request_leaves_one_line_and_its_spans_and_no_content(stand_in):
    stand_in.script(call("list_tags", owner="acme", repo="gateway"), say("Mostly quinces."))
    with loopback(lambda path, body: b"") as (url, received):
        environment = os.environ | {
            "ASK_GITHUB_LOG_FORMAT": "json",
            "ASK_GITHUB_LOG_LEVEL": "DEBUG",
            "OTEL_EXPORTER_OTLP_ENDPOINT": url,
            "OTEL_SERVICE_NAME": "asker",
        }
        with served("--demo", env=environment, stderr=subprocess.PIPE) as server:
            headers = {"Authorization": f"Bearer {server.key}", "traceparent": f"00-{TRACE}-{'b' * 16}-01"}
            with httpx2.Client(base_url=server.url, trust_env=False, timeout=90) as http:
                reply = http.post("/ask", json={"request": "Weigh up the persimmons"}, headers=headers).json()
                http.post("/mcp?persimmons", headers={"Authorization": "Bearer persimmons"})
                http.get("/persimmons", headers={"Host": "persimmons.example"})
            server.process.terminate()
            log = server.process.communicate(timeout=60)[1]

    lines = [json.loads(line) for line in log.splitlines()]
    (asked,) = [line for line in lines if line["message"] == "request"]
    assert (asked["request_id"], asked["status"], asked["caller"]) == (reply["request_id"], "ok", "default")
    assert (asked["model_calls"], asked["trace_id"]) == (2, TRACE)
    refused = [(line["http_status"], line["path"]) for line in lines if line["message"] == "refused"]
    assert refused == [(401, "/mcp"), (421, "other")]

    exports = [ExportTraceServiceRequest.FromString(body) for _, body in received]
    groups = [group for export in exports for group in export.resource_spans]
    spans = [span for group in groups for scope in group.scope_spans for span in scope.spans]
    (root,) = [span for span in spans if span.name == "ask"]
    children = [span.name for span in spans if span.parent_span_id == root.span_id]
    assert root.trace_id.hex() == TRACE and '"asker"' in str(groups[0].resource)
    assert "github list_tags" in children and sum(name.startswith("chat claude-") for name in children) == 2
    for private in ("persimmons", "quinces", "gateway", server.key):
        assert private not in log + str(exports)


@pytest.mark.parametrize("as_json", [True, False])
def test_a_line_is_one_line_and_quotes_no_exception_or_secret(as_json):
    try:
        raise KeyError("persimmons")
    except KeyError:
        failure = sys.exc_info()
    record = logging.LogRecord("ask_github.x", logging.ERROR, "", 1, "Failed\n%s", (TOKEN,), failure)
    record.fields = {"caller": "bot/a b\x1b[2J"}
    line = LineFormatter(as_json=as_json).format(record)
    assert line.isprintable() and "KeyError" in line and "test_logs.py" in line
    assert "persimmons" not in line and TOKEN not in line


def test_under_stdio_the_line_goes_to_standard_error():
    meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    params = {"name": "ask_github", "arguments": {"persimmons": 1}, "_meta": meta}
    message = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "stdio", "--demo"], encoding="utf-8", **pipes) as process:
        print(message, file=process.stdin, flush=True)
        reply = json.loads(process.stdout.readline())
        rest, log = process.communicate(timeout=60)
    assert (reply["result"]["isError"], rest) == (True, "")
    assert "WARNING request status=invalid" in log and "persimmons" not in log
