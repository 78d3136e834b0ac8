"""Has a player answer the questions that the recording lacks: python -m tests.played.record FOLDER"""

import os
import sys
import tempfile
from pathlib import Path

import anyio

from tests.played.questions import questions
from tests.support.product import product
from tests.support.stand_in import Relay, StandIn

RECORDING = Path(__file__).with_name("recording.json")
AT_ONCE = 10


async def record(folder):
    with Relay(folder, RECORDING, questions()) as relay, StandIn(relay) as stand_in:
        os.environ.update(stand_in.environment)
        with tempfile.TemporaryDirectory() as home:
            settings = {"home": home, "encoder": "none", "timezone": "UTC", "deadline_seconds": 3000}
            async with product(**settings, daily_budget_usd=100) as app, anyio.create_task_group() as tasks:
                slots = anyio.Semaphore(AT_ONCE)

                async def play(question, check):
                    async with slots:
                        answer = await app.ask(question)
                    print(
                        question,
                        answer.with_footer,
                        answer.model_calls,
                        check.faults(answer.text),
                        "",
                        sep="\n",
                    )

                for question, check in questions().items():
                    tasks.start_soon(play, question, check)


if __name__ == "__main__":
    anyio.run(record, sys.argv[1])
