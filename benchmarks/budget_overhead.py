"""What metering adds to a call, in CPU time, beside the SDK's own work for the same call.

    python -m benchmarks.budget_overhead

Uses SQLite in a temporary folder, a prefix of real size and the stand-in in another process.
"""

import os
import tempfile
import time
from contextlib import closing
from pathlib import Path

import anyio

from ask_github.claude.prompt import Prompt
from ask_github.claude.service import Claude
from ask_github.core.caller import Caller
from ask_github.core.settings import Settings
from ask_github.spend.bill import Bill
from ask_github.spend.service import Spend
from ask_github.store.database import Database
from tests.support.stand_in.process import StandInProcess

ROUNDS = 300
SCHEMA = {
    "type": "object",
    "properties": {f"field_{n}": {"type": "string", "description": "What it holds. " * 8} for n in range(7)},
}
PROMPT = Prompt(
    [{"name": f"tool_{n}", "description": "Reads. " * 20, "input_schema": SCHEMA} for n in range(15)],
    [{"type": "text", "text": "Be brief. " * 400, "cache_control": {"type": "ephemeral", "ttl": "1h"}}],
    [{"role": "user", "content": [{"type": "text", "text": "A question. " * 400}]}],
)


async def cpu_milliseconds(work):
    await work(0)
    started = time.process_time()
    for number in range(ROUNDS):
        await work(number)
    return (time.process_time() - started) * 1000 / ROUNDS


async def main():
    with tempfile.TemporaryDirectory() as home, StandInProcess() as stand_in:
        os.environ.update(stand_in.environment)
        settings = Settings(home=Path(home), database_url=None, provider="anthropic")
        with closing(Database(settings)) as database:
            database.migrate()
            spend = Spend(settings, database, serving=True)
            claude = Claude(spend)

            async def metered(_):
                bill = Bill("request", Caller("key"))
                deadline = anyio.current_time() + 55
                await claude.main.meter.create(PROMPT, bill, deadline=deadline, max_tokens=8192, last=False)

            steps = {
                "admit": lambda number: spend.guard.admit(Caller(f"key-{number}")),
                "breaker and shared rate": lambda number: spend.guard.before_model(
                    Caller(f"key-{number}"), "?"
                ),
                "the SDK's call alone": lambda _: claude.client.send(claude.main.model, PROMPT, 8192),
                "the same call, metered": metered,
            }
            for name, work in steps.items():
                print(f"{name:<26}{await cpu_milliseconds(work):7.2f} ms")
            await claude.aclose()


if __name__ == "__main__":
    anyio.run(main)
