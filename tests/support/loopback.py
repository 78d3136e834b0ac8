"""A web service on loopback that keeps what is posted to it."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def loopback(reply):
    """Yields its address and a list of each path and body. `reply` makes the response's bytes from those."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(post := (self.path, self.rfile.read(int(self.headers.get("Content-Length", 0)))))
            body = reply(*post)
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", received
        finally:
            server.shutdown()
