"""Asks the product, which has no model, and holds each `ok` answer against the oracle."""

import subprocess
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from ask_github.core.caller import Caller
from ask_github.core.errors import Layer, Status
from ask_github.core.question import Channel
from ask_github.sample import OWNER
from tests.awkward.generator import FIRST_MONDAY
from tests.awkward.questions import KINDS, Case, cases
from tests.awkward.reading import Reading
from tests.awkward.server import AwkwardGitHub
from tests.support.product import product

# One caller asks far more, and far faster, than a person would.
UNTHROTTLED = {"requests_per_minute": 10**6, "downstream_calls_per_caller_hour": 10**7, "repeat_limit": 10**6}


@dataclass
class Judged:
    seed: int
    dialect: str
    case: Case
    answer: str
    outcome: str  # right, wrong, model, or the status of an answer that is not `ok`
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
    def __init__(self, dialect, **options):
        self.dialect, self.github, self.product = dialect, AwkwardGitHub(dialect, **options), None

    def now(self):
        return self.github.world.now if self.github.world else FIRST_MONDAY - timedelta(days=1)

    async def judge(self, world, case):
        """Each world is seen through a token of its own, so that the product remembers no other."""
        self.github.world = world
        caller = Caller(github_token=SecretStr(f"world-{world.seed}-{len(world.repositories)}"))
        with _checkout(case) as directory:
            thread, channel = None, Channel("test", directory)
            for request in case.turns:
                self.github.start_counting()
                answer = await self.product.ask(request, caller=caller, channel=channel, thread=thread)
                thread = answer.thread
                if answer.status not in (Status.OK, Status.NEEDS_INPUT):
                    break
        fault = None
        if self.github.faults:
            outcome, fault = "wrong", f"a call was not understood: {self.github.faults[0]}"
        elif answer.status is Status.OK:
            fault = case.fact.check(Reading(answer.text))
            outcome = "wrong" if fault else "right"
        else:
            outcome = (
                "model"
                if answer.layer is Layer.CONFIGURATION or "ANTHROPIC" in answer.text
                else answer.status.value
            )
        github = self.github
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
async def examiner(dialect, **options):
    made = Examiner(dialect, **options)
    settings = {"default_owner": OWNER, "timezone": "UTC", "encoder": "none", **UNTHROTTLED}
    async with product(downstream=made.github.server, clock=made.now, **settings) as made.product:
        yield made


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
