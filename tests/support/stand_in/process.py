"""The stand-in in a process of its own, so that load tests do not time its work."""

import http.client
import json
import subprocess
import sys
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from .api import API_KEY


class StandInProcess:
    """Takes the arguments of `python -m tests.support.stand_in`."""

    def __init__(self, *arguments):
        self._command = [sys.executable, "-m", __package__, *map(str, arguments)]

    def __enter__(self):
        root = Path(__file__).parents[3]
        self.process = subprocess.Popen(self._command, cwd=root, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        if not self.url:
            raise RuntimeError(f"The stand-in exited with status {self.process.wait()}")
        self.environment = {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": API_KEY}
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.communicate()

    def read_bill(self):
        """{total_usd, calls, tokens}"""
        with closing(http.client.HTTPConnection(self.url.removeprefix("http://"))) as connection:
            connection.request("GET", "/bill")
            bill = json.load(connection.getresponse())
        return bill | {"total_usd": Decimal(bill["total_usd"])}
