"""Ten minutes in which the model's endpoint answers 502, on a fake clock, under the default settings."""

import os
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from unittest.mock import patch

from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.core.caller import Caller
from ask_github.core.question import Channel, Question
from ask_github.core.settings import Settings
from tests.support.stand_in import StandIn, fail, say

_OUTAGE_SECONDS, _RECOVERY_SECONDS = 600, 60
_SECONDS_APART = 5
_KEYS = 20
_LEAST_USABLE = Decimal("0.9")


async def outage_check(home, *, probes_fail):
    """A gateway may fail every call, or let the smallest through, which is the dearer case."""
    began = now = datetime(2027, 3, 1, 9, tzinfo=UTC)
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ASK_GITHUB_", "ANTHROPIC_"))
    }
    with StandIn(fail(502)) as model, patch.dict(os.environ, inherited | model.environment, clear=True):
        model.always_ping(fail(502) if probes_fail else None)
        settings = Settings(home=home, encoder="none", timezone="UTC")
        services = Services(settings, demo=True, serving=True, clock=lambda: now)

        async def ask():
            nonlocal now
            now += timedelta(seconds=_SECONDS_APART)
            number = (now - began).seconds // _SECONDS_APART
            question = Question(f"Explain the purpose of experiment {number} in plain words.")
            return await Asker(services).ask(question, Caller(f"key-{number % _KEYS}"), Channel("test"))

        async with services.running():
            prompts = await services.library.current()
            await services.prepare(prompts, await services.github.catalogue(prompts))
            answers = [await ask() for _ in range(_OUTAGE_SECONDS // _SECONDS_APART)]
            day = (await services.spend.budgets())[1]
            sent = Counter("probes" if request.is_ping else "calls" for request in model.requests)
            model.always(say("Done."))
            model.always_ping(None)
            after = [(await ask()).status for _ in range(2 * _RECOVERY_SECONDS // _SECONDS_APART)]

    waited = max((n + 2 for n, status in enumerate(after) if status != "ok"), default=1) * _SECONDS_APART
    reported = sum((answer.status, answer.layer) == ("error", "claude") for answer in answers)
    usable = day.remaining / day.budget.cap
    return usable >= _LEAST_USABLE and waited <= _RECOVERY_SECONDS and reported == len(answers), (
        f"502s, probes {'failing' if probes_fail else 'passing'}:"
        f" {reported} of {len(answers)} requests named Claude;"
        f" {sent['calls']} calls and {sent['probes']} probes sent; {usable:.1%} of the day's budget usable;"
        f" all succeed from {waited} s after recovery"
    )
