"""An emulated GitHub on loopback, and the real MCP servers pointed at it."""

import json
import shlex
import shutil
import subprocess
import sysconfig
from contextlib import ExitStack
from pathlib import Path

import httpx2

from tests.support.node import install_packages

from . import seed

HERE = Path(__file__).parent
WEB_URL = "http://github.test"  # a reserved name, so nothing answers if the proxy is bypassed


def official_binary():
    return shutil.which("github-mcp-server", path=sysconfig.get_path("scripts"))


class World:
    """A context manager. Each world starts from the seed and shares nothing with another."""

    def __enter__(self):
        install_packages(HERE)
        command = ["node", HERE / "world.mjs", WEB_URL, json.dumps(seed.ACCOUNTS)]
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
            seed.fill(self.api)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def api(self, method, path, /, **body):
        """Call GitHub's REST API as alice, to arrange a state or to check one."""
        response = self._client.request(method, path, json=body or None).raise_for_status()
        return response.json() if response.content else None

    @property
    def official_server(self):
        """The variables that point ask-github at GitHub's v0.12.1 binary."""
        # This version drops the port from its host, so the emulator is reached as a proxy. The flag repeats
        # GITHUB_HOST because a child that was not given the variable would call the real GitHub.
        proxies = {"HTTP_PROXY": self.url, "HTTPS_PROXY": self.url, "NO_PROXY": "127.0.0.1,localhost"}
        lower_case = {name.lower(): value for name, value in proxies.items()}
        return _downstream(official_binary(), "stdio", "--gh-host", WEB_URL) | proxies | lower_case

    @property
    def reference_server(self):
        """The variables that point ask-github at the npm reference server."""
        return _downstream(shutil.which("node"), str(HERE / "reference_server.mjs"), self.url)


def _downstream(*command):
    return {"ASK_GITHUB_DOWNSTREAM": shlex.join(command), "GITHUB_TOKEN": seed.TOKEN, "GITHUB_HOST": WEB_URL}
