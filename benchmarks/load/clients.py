"""Blocking MCP 2026-07-28 clients. The SDK's own would take as much of the machine as the server does."""

import http.client
import subprocess

import orjson

from tests.support.product import COMMAND

_VERSION = "2026-07-28"
_TOOL = "ask_github"
_META = {
    "io.modelcontextprotocol/protocolVersion": _VERSION,
    "io.modelcontextprotocol/clientCapabilities": {"elicitation": {"form": {}}},
}


class Refused(Exception):
    """An HTTP error: the request did not reach the tool."""


class _Client:
    def list_tools(self):
        return self._call("tools/list", {})["tools"]

    def ask(self, request, *, thread=None, accepting=None):
        """The tool's result. `accepting` is an earlier result that asked for confirmation."""
        params = {"name": _TOOL, "arguments": {"request": request, "thread": thread}}
        if accepting:
            params["requestState"] = accepting["requestState"]
            params["inputResponses"] = {name: {"action": "accept"} for name in accepting["inputRequests"]}
        return self._call("tools/call", params)

    def _call(self, method, params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params | {"_meta": _META}}
        return orjson.loads(self._exchange(method, orjson.dumps(message)))["result"]


class HttpClient(_Client):
    """One connection, kept open."""

    def __init__(self, url, key, end_user=None):
        self._connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=90)
        self._credentials = {"Authorization": f"Bearer {key}"}
        self._headers = {
            **self._credentials,
            "Accept": "application/json, text/event-stream",
            "Content-Type": "application/json",
            "MCP-Protocol-Version": _VERSION,
            "Mcp-Name": _TOOL,
        } | ({"X-End-User": end_user} if end_user else {})

    def close(self):
        self._connection.close()

    def _exchange(self, method, body):
        self._connection.request("POST", "/mcp", body, self._headers | {"Mcp-Method": method})
        response = self._connection.getresponse()
        reply = response.read()
        if response.status != 200:
            raise Refused(f"HTTP {response.status}")
        # A slow answer comes as an event stream.
        return reply if reply.startswith(b"{") else reply.rpartition(b"\ndata: ")[2]


class AskClient(HttpClient):
    """POST /ask, with its reply in the shape of the tool's."""

    def ask(self, request):
        self._connection.request("POST", "/ask", orjson.dumps({"request": request}), self._credentials)
        response = self._connection.getresponse()
        reply = response.read()
        if response.status != 200:
            raise Refused(f"HTTP {response.status}")
        return {"_meta": orjson.loads(reply)}


class StdioClient(_Client):
    def __init__(self, environment):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*COMMAND, "stdio"], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )

    def close(self):
        self.process.kill()
        self.process.communicate()

    def _exchange(self, method, body):
        self.process.stdin.write(body + b"\n")
        self.process.stdin.flush()
        return self.process.stdout.readline()


def facts(result):
    """The status, thread and request id, wherever this kind of result has them."""
    return orjson.loads(result["requestState"]) if "requestState" in result else result["_meta"]
