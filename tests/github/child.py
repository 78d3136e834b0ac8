"""A bare stdio server of the handshake era, which can misbehave in ways that the SDK's server cannot."""

import json
import os
import sys

READS = {"readOnlyHint": True}
TOOLS = [
    {"name": "read", "inputSchema": {"type": "object", "properties": {"do": {}}}, "annotations": READS},
    {"name": "write", "inputSchema": {"type": "object", "properties": {"do": {}}}},
    {"name": "broken", "inputSchema": {"type": "array", "properties": {"a": 3}, "required": True}},
    {"name": "bare", "description": 7},
    "not a tool",
]


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def call(request):
    wanted = request["params"]["arguments"].get("do")
    with open(sys.argv[1], "a+") as journal:  # noqa: PTH123
        journal.seek(0)
        first_time = str(wanted) not in journal.read().split()
        journal.write(f"{wanted}\n")
    if wanted == "die" and first_time:
        sys.exit(1)
    if wanted == "hang" and first_time:
        sys.stdin.read()
        sys.exit(1)
    if wanted == "grow":
        TOOLS.append({"name": "new", "inputSchema": {"type": "object"}, "annotations": READS})
        send(method="notifications/tools/list_changed")
    state = {"id": os.getpid(), "variables": sorted(os.environ), "host": os.environ.get("GITHUB_HOST")}
    send(id=request["id"], result={"content": [{"type": "text", "text": json.dumps(state)}]})


for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "initialize":
        about = {"protocolVersion": "2025-06-18", "serverInfo": {"name": "child", "version": "1"}}
        send(id=request["id"], result=about | {"capabilities": {"tools": {"listChanged": True}}})
    elif request["method"] == "tools/list":
        send(id=request["id"], result={"tools": TOOLS})
    elif request["method"] == "tools/call":
        call(request)
    elif "id" in request:
        send(id=request["id"], error={"code": -32601, "message": "Method not found"})
