"""The stand-in on a loopback port."""

import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

import orjson

from .api import API_KEY, Api
from .models import find_model
from .request import ApiError, Request
from .rules import check_request
from .streaming import event_stream

_MAX_BYTES = 32_000_000


class StandIn(Api):
    """Serves from a thread while it is entered. A reply function's own exception is raised on exit."""

    def __init__(self, replies=None, *, port=0, **options):
        super().__init__(replies, **options)
        self._server = _StandInServer(("127.0.0.1", port), _Handler)
        self._server.api = self
        self._server.crashes = []
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    @property
    def environment(self):
        return {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": API_KEY}

    def url_for(self, task):
        """A base URL that names the task of each request sent to it."""
        return f"{self.url}/task/{quote(task, safe='')}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.close()
        self._server.shutdown()
        self._server.server_close()
        if self._server.crashes:
            raise self._server.crashes[0]


class _StandInServer(ThreadingHTTPServer):
    request_queue_size = 1024

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # clients cancel and get killed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        try:
            self._route(sent)
        except ApiError as error:
            self._send(error.status, orjson.dumps(error.body), error.headers)
        except ConnectionError:
            raise
        except Exception as crash:
            self.server.crashes.append(crash)
            self._send(400, orjson.dumps(ApiError(f"The stand-in's reply raised {crash!r}").body))

    do_GET = do_POST

    def _route(self, sent):
        api = self.server.api
        task, path = re.fullmatch(r"(?:/task/([^/]+))?(.*)", urlsplit(self.path).path).groups()
        if path == "/bill":
            bill = {"total_usd": api.bill.total_usd, "calls": len(api.bill), "tokens": api.bill.tokens}
            return self._send(200, orjson.dumps(bill, default=str))
        if API_KEY not in (
            self.headers["x-api-key"],
            self.headers.get("authorization", "")[len("Bearer ") :],
        ):
            raise ApiError("invalid API key", 401)
        match self.command, path.strip("/").split("/"):
            case "POST", ["v1", "messages"]:
                headers = {name.lower(): value for name, value in self.headers.items()}
                return self._message(Request(_parse(sent), headers, task and unquote(task)))
            case "POST", ["v1", "messages", "count_tokens"]:
                check_request(body := _parse(sent), counting=True)
                return self._send(200, orjson.dumps({"input_tokens": api.billing.input_tokens(body)}))
            case "GET", ["v1", "models", name]:
                return self._send(200, orjson.dumps(_describe(name)))
        raise ApiError("Not found", 404)

    def _message(self, request):
        message, reply = self.server.api.answer(request)
        if request.body.get("stream"):
            events = event_stream(message, error=reply.error, cut=reply.hangs_up)
            self._send(200, events, {"content-type": "text/event-stream"}, cut=reply.hangs_up)
        else:
            self._send(200, orjson.dumps(message), cut=reply.hangs_up)

    def _send(self, status, payload, headers=None, *, cut=False):
        self.send_response_only(status)
        # Promising one byte more than is sent makes the client see a broken connection.
        standard = {"content-type": "application/json", "content-length": len(payload) + cut}
        for name, value in (standard | {"request-id": "req_stand_in"} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)
        self.close_connection |= cut


def _parse(sent):
    if len(sent) > _MAX_BYTES:
        raise ApiError("Request exceeds the maximum size", 413)
    try:
        return orjson.loads(sent)
    except orjson.JSONDecodeError as error:
        raise ApiError(f"The request body is not valid JSON: {error}") from None


def _describe(name):
    model = find_model(name)
    return {
        "type": "model",
        "id": name,
        "display_name": name,
        "created_at": "2026-01-01T00:00:00Z",
        "lifecycle": "active",
        "max_input_tokens": model.context,
        "max_tokens": model.max_output,
    }
