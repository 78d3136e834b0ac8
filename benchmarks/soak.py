"""One server under steady mixed traffic, to see whether its memory is level over the second half.

    python -m benchmarks.soak [--minutes 20] [--at-a-time 16]

It exits 1 if a check fails.
"""

import argparse
import math
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from benchmarks.load import script
from benchmarks.load.clients import HttpClient
from benchmarks.load.memory import MemoryWatch, check_level
from benchmarks.load.stage import LoadStage
from benchmarks.load.traffic import Traffic
from tests.support.product import run_command, served

_LEAST_SUCCESS = 0.99


def soak(minutes, at_a_time):
    with LoadStage() as stage, (stage.folder / "soak.log").open("w+") as log:
        environment = stage.environment(writes="confirm")
        key = run_command("keys", "create", "load", "--chatbot", env=environment).stdout.split()[0]
        with served(env=environment, stderr=log) as server:
            with closing(HttpClient(server.url, key)) as client:
                client.ask(script.AGENT)
            traffic = Traffic([server.url] * 2, key, math.inf, minutes * 60)
            with MemoryWatch(server.process) as memory, ThreadPoolExecutor(at_a_time) as pool:
                try:
                    list(pool.map(traffic.user, range(at_a_time)))
                finally:
                    traffic.stop()
        log.seek(0)
        _, crash, rest = log.read().partition("Traceback")
    reads = Counter(
        reply.status for reply in traffic.replies if reply.kind in ("template", "agent", "follow-up")
    )
    yield (
        reads["ok"] >= _LEAST_SUCCESS * reads.total() > 0,
        f"{len(traffic.replies):,} requests, {len(traffic.reported_done):,} writes; reads: {dict(reads)}",
    )
    yield not crash, f"{'a' if crash else 'no'} traceback in the server's log {rest[:2000]}"
    yield check_level(memory.samples)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--at-a-time", type=int, default=16)
    options = parser.parse_args()
    checks = list(soak(options.minutes, options.at_a_time))
    for holds, found in checks:
        print("ok    " if holds else "FAILED", found)
    sys.exit(not all(holds for holds, _ in checks))


if __name__ == "__main__":
    main()
