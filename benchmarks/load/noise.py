"""One key sends the worst that it can without pause, while another asks for a template at a steady pace."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import count, cycle, islice
from statistics import quantiles

import anyio

from ask_github.ask.entry_kinds import open_library
from ask_github.core.settings import Settings
from ask_github.library.library import Change, fingerprint
from ask_github.store.database import Database
from ask_github.store.keys import KeyOptions, Keys
from benchmarks.load import script
from benchmarks.load.clients import HttpClient, facts
from benchmarks.load.memory import MemoryWatch
from tests.support.product import served

KINDS = {
    "logs": [script.MANY_LOGS],
    "selects": [script.COSTLY_SELECTS],
    "loops": [script.NESTED_LOOPS],
    "slow": [script.SLOW_FAN_OUT],
    "echo": [script.ECHO],
    "long": [script.OVER_LONG],
}
KINDS["mixed"] = [request for requests in KINDS.values() for request in requests]

_CONNECTIONS = 12
_QUIET_REQUESTS_A_SECOND = 8  # under the default rate limit of a chatbot's key
_QUIET_USERS = 20
_MOST_SLOWDOWN, _MOST_MEGABYTES = 2, 600
_NESTED_LOOPS = f"""\
patterns: [{script.NESTED_LOOPS}]
description: A template that would never end.
plan:
  - {{id: found, tool: list_issues, arguments: {{owner: acme, repo: web, perPage: 100}}}}
answer: "{"{% for _ in found %}" * 6}{"{% endfor %}" * 6}Done."
"""


@dataclass(frozen=True)
class Phase:
    milliseconds: list
    failed: int
    noisy_statuses: Counter
    peak_mb: float

    @property
    def p95(self):
        return quantiles(self.milliseconds, n=20, method="inclusive")[-1]


def noise_checks(stage, kinds, seconds):
    """Each kind has a new key, so that it begins with all its bursts and its budget."""
    home = stage.folder / "noise"
    keys = anyio.run(_prepare, home, kinds)
    with (
        (stage.folder / "noise.log").open("w") as log,
        served(env=stage.default_environment(home=home), stderr=log) as server,
    ):
        with closing(HttpClient(server.url, keys["quiet"], "first")) as client:
            for request in (script.AGENT, *[script.TEMPLATE] * 20):
                client.ask(request)
        quiet = _phase(server, keys["quiet"], None, [], seconds)
        yield (
            not quiet.failed,
            f"quiet: p95 {quiet.p95:.0f} ms over {len(quiet.milliseconds)}, {quiet.peak_mb:.0f} MB",
        )
        for kind in kinds:
            phase = _phase(server, keys["quiet"], keys[kind], KINDS[kind], seconds)
            slowdown = phase.p95 / quiet.p95
            yield (
                slowdown <= _MOST_SLOWDOWN and phase.peak_mb < _MOST_MEGABYTES and not phase.failed,
                f"{kind}: p95 {phase.p95:.0f} ms ({slowdown:.1f} times),"
                f" worst {max(phase.milliseconds):.0f} ms, {phase.failed} failed, {phase.peak_mb:.0f} MB;"
                f" the noisy key got {dict(phase.noisy_statuses)}",
            )
    _, crash, rest = (stage.folder / "noise.log").read_text().partition("Traceback")
    yield not crash, f"{'a' if crash else 'no'} traceback in the server's log {rest[:2000]}"


async def _prepare(home, kinds):
    with closing(Database(Settings(home=home, database_url=None))) as database:
        database.migrate()
        await open_library(database).save(
            [Change("golden/nested_loops.yaml", _NESTED_LOOPS, fingerprint(None))], "benchmark"
        )
        options = [KeyOptions(name="quiet", names_users=True), *(KeyOptions(name=kind) for kind in kinds)]
        return {one.name: await Keys(database).create(one) for one in options}


def _phase(server, quiet_key, noisy_key, requests, seconds):
    stop, numbers = threading.Event(), count()

    def make_noise(request):
        statuses = Counter()
        with closing(HttpClient(server.url, noisy_key)) as client:
            while not stop.is_set():
                # Each differs, or the guard against loops would do the work.
                mark = "" if request == script.NESTED_LOOPS else f" Attempt {next(numbers)}."
                statuses[facts(client.ask(request + mark))["status"]] += 1
        return statuses

    def ask(number):
        with closing(HttpClient(server.url, quiet_key, f"user-{number % _QUIET_USERS}")) as client:
            started = time.perf_counter()
            told = facts(client.ask(script.TEMPLATE))
            return (time.perf_counter() - started) * 1000, (told["status"], told["model_calls"]) == ("ok", 0)

    with MemoryWatch(server.process) as memory, ThreadPoolExecutor(_CONNECTIONS + 64) as pool:
        noise = [pool.submit(make_noise, request) for request in islice(cycle(requests), _CONNECTIONS)]
        asked = []
        try:
            # On a schedule, so that a slow spell gets its full weight.
            for number in range(round(seconds * _QUIET_REQUESTS_A_SECOND)):
                asked.append(pool.submit(ask, number))
                time.sleep(1 / _QUIET_REQUESTS_A_SECOND)
        finally:
            stop.set()
    milliseconds, succeeded = zip(*(one.result() for one in asked), strict=True)
    statuses = sum((one.result() for one in noise), Counter())
    return Phase(list(milliseconds), succeeded.count(False), statuses, memory.peak)
