"""An emulated GitHub on loopback, and the real MCP servers pointed at it."""

import json
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
from base64 import b64decode, b64encode
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx2

from tests.support.node import install_packages

from . import seed

HERE = Path(__file__).parent
WEB_URL = "http://github.test"  # a reserved name, so nothing answers if the proxy is bypassed


class World:
    """A context manager. Each world starts from the seed and shares nothing with another."""

    def __init__(self, accounts=seed.ACCOUNTS):
        self._accounts = accounts

    def __enter__(self):
        install_packages(HERE)
        command = ["node", HERE / "world.mjs", WEB_URL, json.dumps(self._accounts)]
        with ExitStack() as stack:
            node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            stack.enter_context(node)
            stack.callback(node.kill)
            self.url = node.stdout.readline().strip()
            if not self.url:
                raise RuntimeError(f"The emulator exited with status {node.wait()}")
            headers = {"authorization": f"Bearer {seed.TOKEN}"}
            client = httpx2.Client(base_url=self.url, headers=headers, trust_env=False, timeout=30)
            self._client = stack.enter_context(client)
            self._server_log = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "server.log"
            seed.fill(self)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def api(self, method, path, /, **body):
        """Call GitHub's REST API as alice, to arrange a state or to check one."""
        response = self._client.request(method, path, json=body or None).raise_for_status()
        return response.json() if response.content else None

    def commit(self, path, text, message="Add a file", **more):
        content = b64encode(text.encode()).decode()
        return self.api("PUT", f"{seed.REPO}/contents/{path}", content=content, message=message, **more)

    def read_file(self, path):
        return b64decode(self.api("GET", f"{seed.REPO}/contents/{path}")["content"]).decode()

    @property
    def server_starts(self):
        """How many times GitHub's server has started on this world, by its own log."""
        return self._server_log.read_text().count("starting server")

    def official_server(self, binary):
        """The variables that make ask-github start GitHub's server as its child."""
        return _downstream(shlex.join(self._command(binary, "stdio"))) | self._proxies

    @contextmanager
    def official_http_server(self, binary):
        """Runs GitHub's server in its `http` mode, and gives the variables that point ask-github at it."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = host, port = free.getsockname()
        command = [*self._command(binary, "http"), "--listen-host", host, "--port", str(port)]
        with subprocess.Popen([*command, "--toolsets", "all"], env=self._proxies) as server:
            try:
                _wait_for_listener(server, address)
                yield _downstream(f"http://{host}:{port}/")
            finally:
                server.kill()

    @property
    def reference_server(self):
        """The variables that point ask-github at the npm reference server."""
        return _downstream(shlex.join([shutil.which("node"), str(HERE / "reference_server.mjs"), self.url]))

    def _command(self, binary, mode):
        # Without a host it would call the real GitHub. Newer versions allow plain HTTP only to loopback.
        host = WEB_URL if binary.is_older else self.url
        return [binary.path, mode, "--gh-host", host, "--log-file", str(self._server_log)]

    @property
    def _proxies(self):
        """An older version reaches the emulator only this way. A newer one probes `raw.HOST` as it starts."""
        proxies = {"HTTP_PROXY": self.url, "HTTPS_PROXY": self.url, "NO_PROXY": "127.0.0.1,localhost"}
        return proxies | {name.lower(): value for name, value in proxies.items()}


def _downstream(target):
    return {"ASK_GITHUB_DOWNSTREAM": target, "GITHUB_TOKEN": seed.TOKEN, "GITHUB_HOST": WEB_URL}


def _wait_for_listener(server, address):
    while server.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(address):
            return
        time.sleep(0.05)
    raise RuntimeError(f"GitHub's server exited with status {server.returncode}")
