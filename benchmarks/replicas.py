"""Two replicas on PostgreSQL under load, while the downstream, a replica and the database are each killed.

    python -m benchmarks.replicas [--requests 5000] [--at-a-time 200]

It exits 1 if a check fails.
"""

import argparse
import os
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from decimal import Decimal
from statistics import median

import psutil
from sqlalchemy import select

from ask_github.core.settings import Settings
from ask_github.store.audit import Outcome, audit_log
from ask_github.store.database import Database
from ask_github.store.ledger import requests
from ask_github.store.model_calls import model_calls
from benchmarks.load import script
from benchmarks.load.clients import HttpClient
from benchmarks.load.stage import LoadStage
from benchmarks.load.traffic import Traffic
from tests.support.postgres import Postgres
from tests.support.product import run_command, served

_OUTAGE_SECONDS = 2
_CATCH_UP_SECONDS = 6  # a replica records every 5 s what ended while the database was down
_MOST_LATE_GROWTH = 0.03


class Soak:
    def __init__(self, stack, size, at_a_time):
        self._stack, self._size, self._at_a_time = stack, size, at_a_time
        self._stage = stack.enter_context(LoadStage())
        self._postgres = stack.enter_context(Postgres(durable=True))
        self._url = self._postgres.new_database()
        # Room for the cheap part of the run and the reservations in flight, but not for the dear part.
        self._cap = Decimal("0.003") * size + Decimal("0.1") * at_a_time
        self._log = self._stage.folder / "replicas.log"
        self._environment = self._stage.environment(
            database_url=self._url, writes="confirm", daily_budget_usd=self._cap
        )
        created = run_command("keys", "create", "load", "--chatbot", env=self._environment)
        self._key = created.stdout.split()[0]
        self._replicas = [self._start_replica(), self._start_replica()]
        self._traffic = Traffic([one.url for one in self._replicas], self._key, size, seconds=120 + size / 10)
        self._memory = []
        self._killed = []

    def run(self):
        traffic, started = self._traffic, time.monotonic()
        with ThreadPoolExecutor(self._at_a_time + 1) as pool:
            work = [pool.submit(traffic.user, number) for number in range(self._at_a_time)]
            work.append(pool.submit(self._inject_faults))
            try:
                while traffic.running and not any(one.done() and one.exception() for one in work):
                    resident = psutil.Process(self._replicas[0].process.pid).memory_info().rss
                    self._memory.append((traffic.progress, resident / 1e6))
                    time.sleep(0.25)
            finally:
                traffic.stop()
            for one in work:
                one.result()
        seconds = time.monotonic() - started
        time.sleep(_CATCH_UP_SECONDS)
        print(f"{len(traffic.replies):,} sent in {seconds:.0f} s; load average {os.getloadavg()[0]:.1f}")
        tally = Counter((reply.kind, reply.status, reply.layer or "") for reply in traffic.replies)
        for (kind, status, layer), number in sorted(tally.items()):
            print(f"{number:7,}  {kind}: {status} {layer}")

    def _start_replica(self):
        log = self._stack.enter_context(self._log.open("a"))
        replica = self._stack.enter_context(served(env=self._environment, stderr=log))
        with closing(HttpClient(replica.url, self._key)) as client:
            client.ask(script.AGENT)
        return replica

    def _replace_replica(self):
        self._replicas[1] = self._start_replica()
        self._traffic.urls[1] = self._replicas[1].url

    def _inject_faults(self):
        downstream = self._stage.downstream
        for share, name, kill, restart in (
            (0.15, "the downstream", downstream.kill, downstream.start),
            (0.3, "a replica", self._replicas[1].process.kill, self._replace_replica),
            (0.55, "the database", self._postgres.kill, self._postgres.start),
        ):
            self._wait_for(lambda share=share: self._traffic.progress >= share)
            # The worst moment: a write has arrived, and nobody has been told.
            size = downstream.write_log.stat().st_size
            if not self._wait_for(lambda size=size: downstream.write_log.stat().st_size > size):
                return
            kill()
            self._killed.append(f"{name} at {self._traffic.progress:.0%}")
            time.sleep(_OUTAGE_SECONDS)
            restart()

    def _wait_for(self, condition):
        while self._traffic.running and not condition():
            time.sleep(0.01)
        return self._traffic.running

    def checks(self):
        """Each is whether it holds, and what was found."""
        with closing(Database(Settings(database_url=self._url))) as database, database.engine.connect() as c:
            ledger = dict(c.execute(select(requests.c.id, requests.c.status)).all())
            calls, audit = c.execute(select(model_calls)).all(), c.execute(select(audit_log)).all()
        yield from self._check_service()
        yield from self._check_ledger(ledger, [*calls, *audit])
        yield from self._check_writes(audit)
        yield from self._check_budget(calls)
        yield self._check_memory()

    def _check_service(self):
        replies, log = self._traffic.replies, self._log.read_text()
        answered = sum(bool(reply.request_id) for reply in replies)
        yield (
            answered >= self._size and len(self._killed) == 3,
            f"{answered:,} answered, {self._at_a_time} at a time; killed {', '.join(self._killed)}",
        )
        last = [reply.status for reply in replies if reply.kind == "template" and reply.progress > 0.95]
        yield set(last) == {"ok"}, f"{last.count('ok')} of the last {len(last)} template requests succeeded"
        _, crash, rest = log.partition("Traceback")
        yield not crash, f"{log.count('Traceback')} tracebacks in the replicas' logs {rest[:4000]}"

    def _check_ledger(self, ledger, effects):
        replies = self._traffic.replies
        # One that could not be written down was refused, before any work: it must have had no effect.
        accepted = [r for r in replies if r.request_id and (r.layer != "database" or r.request_id in ledger)]
        wrong = sum(ledger.get(reply.request_id) != reply.status for reply in accepted)
        yield not wrong, f"{len(accepted):,} accepted; {wrong} not in the ledger as the caller was told"
        orphans = sum(row.request_id not in ledger for row in effects if row.request_id)
        yield not orphans, f"{orphans} model calls or writes without their request in the ledger"
        running, cut = Counter(ledger.values())["running"], sum(r.status == "cut off" for r in replies)
        yield running <= cut, f"{running} left running by the killed replica, which cut off {cut}"

    def _check_writes(self, audit):
        received = Counter(self._stage.downstream.write_log.read_text().split())
        doubled = sum(number > 1 for number in received.values())
        confirmations = sum(reply.kind == "confirmation" for reply in self._traffic.replies)
        yield not doubled, f"{len(received)} writes from {confirmations} confirmations; {doubled} doubled"
        possible = (Outcome.DONE, Outcome.UNKNOWN, Outcome.SENT)
        unaudited = received.keys() - {row.arguments["body"] for row in audit if row.outcome in possible}
        imagined = self._traffic.reported_done - received.keys()
        outcomes = dict(Counter(row.outcome for row in audit))
        yield (
            not unaudited and not imagined,
            f"{len(unaudited)} not in the audit log {outcomes}; {len(imagined)} reported but never received",
        )

    def _check_budget(self, calls):
        bill, charged = self._stage.model.read_bill(), sum(call.cost_usd for call in calls)
        refused = sum(reply.status == "budget" for reply in self._traffic.replies)
        yield (
            bill["total_usd"] <= charged <= self._cap and refused > 0,
            f"cap ${self._cap:.2f}, ledger ${charged:.2f}, the model's bill ${bill['total_usd']:.2f};"
            f" {refused} refused at the cap",
        )
        yield bill["calls"] <= len(calls), f"{bill['calls']:,} model calls billed, {len(calls):,} recorded"

    def _check_memory(self):
        tenths = [[mb for share, mb in self._memory if int(share * 10) == tenth] for tenth in range(10)]
        levels = [median(tenth) for tenth in tenths if tenth]
        # Each fault piles requests up and sets a new high-water mark, so the level is judged after the last.
        growth = levels[-1] / min(levels[-3:]) - 1
        return (
            growth < _MOST_LATE_GROWTH,
            f"the surviving replica's MB by tenths of the run: {' '.join(f'{mb:.0f}' for mb in levels)};"
            f" {growth:+.1%} over the last three",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--requests", type=int, default=5000)
    parser.add_argument("--at-a-time", type=int, default=200)
    options = parser.parse_args()
    with ExitStack() as stack:
        soak = Soak(stack, options.requests, options.at_a_time)
        soak.run()
        checks = list(soak.checks())
    for holds, found in checks:
        print("ok    " if holds else "FAILED", found)
    sys.exit(not all(holds for holds, _ in checks))


if __name__ == "__main__":
    main()
