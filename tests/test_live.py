"""Needs --live, ANTHROPIC_API_KEY and GITHUB_TOKEN, and spends a few cents."""

import pytest

from ask_github.core.clock import utc_now
from ask_github.core.errors import Status
from ask_github.store.model_calls import model_calls
from tests.support.product import product

pytestmark = pytest.mark.live


async def test_claude_reads_the_sample_and_the_prefix_is_cached():
    async with product() as app:
        answer = await app.ask("Which version of jwtcheck does acme/gateway depend on?")
        await app.ask("Which version of muxer does acme/gateway depend on?")
        assert (await app.rows(model_calls))[-1].cache_read_tokens > 4000
    assert answer.status is Status.OK and "6.8.1" in answer.text


async def test_claude_reads_github():
    async with product(demo=False, clock=utc_now) as app:
        answer = await app.ask("Going by its licence file, how is github/github-mcp-server licensed?")
    assert answer.status is Status.OK and "MIT" in answer.text
