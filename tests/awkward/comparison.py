"""Asks the product, which has no model, and holds each `ok` answer against the oracle."""

import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from ask_github.core.caller import Caller
from ask_github.core.errors import Status
from ask_github.core.question import Channel
from ask_github.sample import OWNER
from tests.awkward.questions import KINDS, AwkwardCase, cases
from tests.awkward.reading import AnswerReading
from tests.awkward.server import AwkwardGitHub
from tests.support.product import product

# One caller asks far more, and far faster, than a person would.
UNTHROTTLED = {"requests_per_minute": 10**6, "downstream_calls_per_caller_hour": 10**7, "repeat_limit": 10**6}


@dataclass
class Judged:
    seed: int
    dialect: str
    case: AwkwardCase
    answer: str
    outcome: str  # right, partial (right in what it claims), wrong, model, or another status than `ok`
    fault: str | None
    calls: list
    round_trips: int

    def __str__(self):
        turns = " >> ".join(self.case.turns)
        checkout = (
            f" (in a checkout of {self.case.place.name}, {self.case.checkout})" if self.case.checkout else ""
        )
        answer = "\n".join(f"    {line}" for line in self.answer.splitlines())
        return (
            f"seed {self.seed}, {self.dialect}, {self.case.kind}: {turns}{checkout}\n"
            f"  {self.outcome}: {self.fault or ''}\n  oracle: {self.case.fact.about}\n{answer}\n"
        )


class Examiner:
    def __init__(self, dialect, stack, **options):
        self.dialect, self.github = dialect, AwkwardGitHub(dialect, **options)
        self._stack, self._products = stack, {}

    async def _product(self, zone):
        if zone not in self._products:
            settings = {"default_owner": OWNER, "timezone": zone, "encoder": "none", **UNTHROTTLED}
            started = product(downstream=self.github.server, clock=self._now, **settings)
            self._products[zone] = await self._stack.enter_async_context(started)
        return self._products[zone]

    def _now(self):
        return self.github.world.now.astimezone(UTC)

    async def judge(self, world, case):
        """Each world is seen through a token of its own, so that the product remembers no other."""
        github = self.github
        github.world = world
        asked = await self._product(str(world.now.tzinfo))
        caller = Caller(key=f"world-{world.seed}", github_token=SecretStr(f"world-{world.seed}"))
        with _checkout(case) as directory:
            thread, reading, channel = None, None, Channel("test", directory)
            for request in case.turns:
                github.start_counting()
                answer = await asked.ask(request, caller=caller, channel=channel, thread=thread)
                thread, reading = answer.thread, AnswerReading(answer.text, before=reading)
                if answer.status not in (Status.OK, Status.NEEDS_INPUT):
                    break
        outcome, fault = answer.status.value, None
        if github.faults:
            outcome, fault = "wrong", f"a call was not understood: {github.faults[0]}"
        elif answer.status is Status.OK:
            fault = case.fact.check(reading)
            outcome = "wrong" if fault else "partial" if reading.says("partial") else "right"
        elif "ANTHROPIC_API_KEY" in answer.text:
            fault = case.fact.check_calls(github.calls)
            outcome = "wrong" if fault else "model"
        return Judged(
            world.seed,
            self.dialect.value,
            case,
            answer.text,
            outcome,
            fault,
            github.calls,
            github.round_trips,
        )


@asynccontextmanager
async def examiners(*dialects, **options):
    async with AsyncExitStack() as stack:
        yield [Examiner(dialect, stack, **options) for dialect in dialects]


def share(world, size, offset=0):
    """The next kinds in turn, so that a few worlds in a row cover them all."""
    names = list(KINDS)
    start = world.seed * size + offset
    return cases(world, [names[(start + rank) % len(names)] for rank in range(min(size, len(names)))])


@contextmanager
def _checkout(case):
    if not case.checkout:
        yield None
        return
    with TemporaryDirectory() as directory:
        for command in (["init", "-q", "-b", case.checkout], ["remote", "add", "origin", case.place.url]):
            subprocess.run(["git", *command], cwd=directory, check=True)
        yield Path(directory)
