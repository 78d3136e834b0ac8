"""Fetches what a request names or likely needs, which would be the model's first calls anyway."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import partial

import anyio

from ask_github.core.allowance import compute
from ask_github.core.errors import AskError
from ask_github.core.language import Language
from ask_github.github.allotment import given_up_after
from ask_github.github.names import Repository
from ask_github.github.session import Session
from ask_github.library.prompts import Prompts
from ask_github.plans.named import (
    NO_LIKELY_READER,
    LikelyReader,
    NamedCall,
    named_calls,
    named_lines,
    second_steps,
)
from ask_github.plans.runner import cause_of, run_steps
from ask_github.results.describing import describe_call
from ask_github.results.query import Query, query
from ask_github.results.result import Result

_GUESS_SECONDS = 8
_GUESS_SHARE = 0.2  # of the request's calls and time: a wrong guess must leave room for the right call


@dataclass(frozen=True)
class Fetched:
    results: list[Result]
    failures: list[str]
    """Sentences for the model."""
    faults: list[tuple[NamedCall, Exception]]
    guesses: list[Result]
    """Those of `results` that only the router's pick called for. A guess that failed leaves no trace."""


async def fetch_ahead(
    session: Session,
    prompts: Prompts,
    request: str,
    *,
    repository: Repository | None,
    subject_url: str | None,
    web_url: str,
    zone: tzinfo,
    now: datetime,
    deadline: float,
    fetched: Sequence[Result] = (),
    language: Language = "en",
    likely: LikelyReader = NO_LIKELY_READER,
) -> Fetched:
    """What `fetched` holds is not read again. At `deadline`, on anyio's clock, it gives what it has."""
    named_in = partial(
        named_calls,
        catalogue=session.catalogue,
        prompts=prompts,
        web_url=web_url,
        repository=repository,
        zone=zone,
        now=now,
    )
    calls = named_in(request, likely=likely)
    if not calls and subject_url:
        # For "is it green?" in a thread about one item: the reads that those words add for that item.
        always = named_in(subject_url)
        about_it = named_in(f"{request} {subject_url}", likely=likely)
        calls = [call for call in about_it if call not in always]
    known = {describe_call(result.tool, result.arguments) for result in fetched}
    first: dict[int, Result] = {}
    underlying: list[Result] = []
    second: list[Result] = []
    failed: list[tuple[NamedCall, Exception]] = []

    async def fetch(position: int, call: NamedCall) -> None:
        ran = await run_steps([call.step], call.values, session, language)
        underlying.extend(ran.underlying)
        faults = list(ran.failures.values())
        if not faults:
            try:
                first[position] = await _at_named_lines(ran.results[call.step.id], request)
            except AskError as error:
                faults.append(error)
        failed.extend((call, fault) for fault in faults if not call.is_guess)

    async def fetch_all(*, guessed: bool) -> None:
        async with anyio.create_task_group() as tasks:
            for position, call in enumerate(calls):
                if call.is_guess == guessed and describe_call(call.tool, call.arguments) not in known:
                    tasks.start_soon(fetch, position, call)

    async def guess() -> None:
        most_calls = int(session.settings.downstream_calls_per_request * _GUESS_SHARE)
        seconds = min(_GUESS_SECONDS, (deadline - anyio.current_time()) * _GUESS_SHARE)
        with given_up_after(calls=most_calls, seconds=seconds):
            await fetch_all(guessed=True)

    with anyio.CancelScope(deadline=deadline):
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(guess)
            await fetch_all(guessed=False)
        so_far = [*fetched, *(first[position] for position in sorted(first)), *underlying]
        # Such as the logs of the checks that turned out to have failed. The model can do without.
        for step, values in second_steps(request, so_far, session.catalogue, prompts, zone, now):
            ran = await run_steps([step], values, session, language)
            second += [one for one in ran.results.values() if not ran.failures and (one.pages or one.parts)]
    failures = (f"{describe_call(call.tool, call.arguments)} failed: {cause_of(one)}" for call, one in failed)
    results = [*(first[position] for position in sorted(first)), *second]
    return Fetched(results, sorted(failures), failed, [first[at] for at in first if calls[at].is_guess])


async def _at_named_lines(result: Result, request: str) -> Result:
    lines = named_lines(request, result.arguments)
    return await compute(query, result, Query(lines=lines)) if lines else result
