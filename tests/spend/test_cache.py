from datetime import timedelta

import anyio
import pytest

from ask_github.claude.prompt import Prompt
from tests.support.stand_in import say


@pytest.mark.parametrize("ttl", ["5m", "1h"])
async def test_a_burst_on_a_cold_cache_writes_it_once(start, stand_in, clock, any_database, ttl):
    stand_in.always(say("Done.").after(0.05))
    processes = [start(cache_ttl=ttl) for _ in range(3)]
    for bursts in (1, 2):
        async with anyio.create_task_group() as tasks:
            for process in processes * 6:
                tasks.start_soon(process.call)
        assert sum(charge.read == 0 for charge in stand_in.bill) == bursts
        clock.advance(hours=2)


async def test_a_miss_says_what_changed(start, stand_in, clock):
    process = start()
    other_tool = {"name": "get_teams", "description": "Teams.", "input_schema": {"type": "object"}}
    edited = process.prompt(system="Be kind. " * 2000)
    with_tool = process.prompt(system="Be kind. " * 2000, tools=[*edited.tools, other_tool])
    for prompt in (None, None, edited, with_tool):
        await process.call(prompt)
        clock.advance(minutes=1)
    stand_in.billing.forget()
    await process.call(with_tool)
    clock.advance(hours=2)
    await process.call(with_tool)
    await start(effort="high").call(with_tool)
    assert [row.cache_miss for row in await process.calls()] == [
        "first use",
        None,
        "the system prompt changed",
        "tools changed (get_teams)",
        "nothing changed here: the provider dropped it, or had not finished writing it",
        "it expired while idle",
        "the model settings changed from claude-sonnet-5-6 on anthropic, low effort, 1h",
    ]


async def test_a_prefix_too_short_to_cache_is_noticed_and_not_warmed(start, stand_in, clock):
    process = start(model="claude-haiku-4-5")
    marked = [{"type": "text", "text": "word " * 3000, "cache_control": {"type": "ephemeral"}}]
    await process.call(process.prompt({"role": "user", "content": marked}, system="Be brief."))
    clock.advance(minutes=59)
    await process.claude.main.warmer.tick()
    assert len(stand_in.requests) == 1
    assert [alert.kind for alert in await process.alerts()] == ["prefix_too_short"]


async def test_a_prompt_with_no_breakpoint_is_no_miss(start, clock):
    process = start()
    await process.call(
        Prompt([], [{"type": "text", "text": "Be brief."}], [{"role": "user", "content": "Hi"}])
    )
    health = await process.health(clock() - timedelta(hours=1))
    assert (health.requests, health.hit_rate, health.misses) == (1, None, {})
    assert not await process.alerts()
    assert not await process.claude.main.warmer.status()
