"""The stand-ins as processes of their own, and the settings that point the product at them."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ask_github.core.clock import utc_now
from tests.support.stand_in.process import StandInProcess

_RAISED_LIMITS = dict.fromkeys(
    (
        "requests_per_minute",
        "shared_key_requests_per_minute",
        "repeat_limit",
        "caller_cpu_seconds_per_minute",
        "max_concurrent_requests",
        "downstream_calls_per_caller_hour",
    ),
    10_000_000,
) | dict.fromkeys(("caller_daily_budget_usd", "shared_key_daily_budget_usd", "daily_budget_usd"), 1000)


class Downstream:
    def __init__(self, write_log):
        self.write_log = write_log
        self.port = 0
        write_log.touch()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/mcp"

    def start(self):
        """On the same port as before."""
        command = [sys.executable, "-m", "benchmarks.load.downstream", str(self.port), self.write_log]
        self.process = subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE)
        self.port = int(self.process.stdout.readline())

    def kill(self):
        self.process.kill()
        self.process.communicate()


class LoadStage:
    def __enter__(self):
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.model = stack.enter_context(StandInProcess("--replies", "benchmarks.load.script:reply"))
            self.downstream = stack.enter_context(Downstream(self.folder / "writes.log"))
            self._stack = stack.pop_all()
        self._noon_zone = f"Etc/GMT{utc_now().hour - 12:+}"  # so that a budget's day cannot end in a run
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def default_environment(self, **settings):
        """With the limits that the product ships with."""
        return self.environment(**dict.fromkeys(_RAISED_LIMITS) | settings)

    def environment(self, **settings):
        """None of the developer's own keys or settings. A setting of None keeps its default."""
        # An installed package has its bytecode.
        own = ("ASK_GITHUB_", "ANTHROPIC_", "GITHUB_", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        chosen = {
            "home": self.folder / "home",
            "downstream": self.downstream.url,
            "timezone": self._noon_zone,
            "encoder": "none",
            **_RAISED_LIMITS,
            **settings,
        }
        variables = {f"ASK_GITHUB_{name.upper()}": str(v) for name, v in chosen.items() if v is not None}
        return inherited | self.model.environment | variables | {"GITHUB_TOKEN": "made-up-token"}
