"""200 requests at once over 4 processes, against a model that bills all it may, under one daily cap.

    python -m benchmarks.budget [EMPTY_DATABASE_URL]

It does so on two days of a shifted clock. On the second, one process is killed in the middle of a call.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import anyio
from sqlalchemy import select

from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.core.caller import Caller
from ask_github.core.clock import utc_now
from ask_github.core.question import Channel, Question
from ask_github.core.settings import Settings
from ask_github.store.database import Database
from ask_github.store.model_calls import CallState, model_calls
from tests.support.stand_in import Gate, StandIn, say

PROCESSES, REQUESTS_EACH = 4, 50
CAP = Decimal(3)


@dataclass(frozen=True)
class BudgetOutcome:
    statuses: Counter
    bill_usd: Decimal
    ledger_usd: Decimal
    unsettled: int


async def work(number):
    """One process. Each line of input shifts its clock by that many hours and starts a burst."""
    shift = timedelta()
    services = Services(Settings(), demo=True, serving=True, clock=lambda: utc_now() + shift)

    async def ask(index, statuses):
        question = Question(f"Explain the purpose of experiment {number}-{index} in plain words.")
        answer = await Asker(services).ask(question, Caller(f"key-{index % 10}"), Channel("test"))
        statuses.append(answer.status)

    async with services.running():
        await services.claude.client.ready()
        print("ready", flush=True)
        while line := await anyio.to_thread.run_sync(sys.stdin.readline):
            shift, statuses = timedelta(hours=int(line)), []
            async with anyio.create_task_group() as tasks:
                for index in range(REQUESTS_EACH):
                    tasks.start_soon(ask, index, statuses)
            print(json.dumps(statuses), flush=True)


def run(database_url, home):
    """The outcomes of the day on which nothing is killed and of the day after."""
    dear, gate = say("Done.").billing_all().after(0.1), Gate()
    midday = 12 - utc_now().hour  # so that a budget's day cannot end during a burst
    with StandIn(dear) as stand_in, ExitStack() as stack:
        database = stack.enter_context(closing(Database(Settings(database_url=database_url))))
        workers = [stack.enter_context(_start(n, database_url, home, stand_in)) for n in range(PROCESSES)]
        for worker in workers:
            stack.callback(worker.kill)
        assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * PROCESSES

        _begin(workers, midday)
        whole = _finish(workers, stand_in, database, midday)

        victim, *survivors = workers
        stand_in.bill.clear()
        stand_in.script(dear.held_by(gate))
        _begin([victim], midday + 24)
        gate.wait_for(1)  # a head start, so that it surely dies with a call in flight
        _begin(survivors, midday + 24)
        victim.kill()
        gate.release()
        return whole, _finish(survivors, stand_in, database, midday + 24)


def _start(number, database_url, home, stand_in):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ASK_GITHUB_")}
    settings = {
        "ASK_GITHUB_HOME": str(home),
        "ASK_GITHUB_DATABASE_URL": database_url,
        "ASK_GITHUB_ENCODER": "none",
        "ASK_GITHUB_TIMEZONE": "UTC",
        "ASK_GITHUB_DAILY_BUDGET_USD": str(CAP),
        "ASK_GITHUB_BUDGET_WAIT_SECONDS": "1",
        "ASK_GITHUB_DEADLINE_SECONDS": "300",  # on a slow machine, no call may be lost to it
    }
    quiet = "import logging; logging.disable(logging.WARNING)"
    return subprocess.Popen(
        [sys.executable, "-c", f"{quiet}; import anyio, benchmarks.budget as b; anyio.run(b.work, {number})"],
        cwd=Path(__file__).parents[1],
        env=inherited | stand_in.environment | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _begin(workers, hours):
    for worker in workers:
        print(hours, file=worker.stdin, flush=True)


def _finish(workers, stand_in, database, hours):
    statuses = Counter(status for worker in workers for status in json.loads(worker.stdout.readline()))
    today = model_calls.c.started_at > utc_now() + timedelta(hours=hours - 12)
    with database.engine.connect() as connection:
        calls = connection.execute(select(model_calls.c.state, model_calls.c.cost_usd).where(today)).all()
    unsettled = sum(call.state == CallState.RESERVED for call in calls)
    return BudgetOutcome(statuses, stand_in.bill.total_usd, sum(call.cost_usd for call in calls), unsettled)


def main():
    with tempfile.TemporaryDirectory() as home:
        outcomes = run(sys.argv[1] if sys.argv[1:] else f"sqlite:///{home}/budget.db", home)
    for name, outcome in zip(("nothing killed", "one process killed"), outcomes, strict=True):
        print(
            f"{name}: cap ${CAP}, billed ${outcome.bill_usd:.6f}, ledger ${outcome.ledger_usd:.6f}, "
            f"{outcome.unsettled} unsettled, {json.dumps(outcome.statuses)}"
        )


if __name__ == "__main__":
    main()
