from datetime import UTC, datetime, timedelta
from secrets import token_hex

import anyio
import pytest

from ask_github.claude.prompt import Prompt
from ask_github.claude.service import Claude
from ask_github.core.caller import Caller
from ask_github.core.rate_limit import RateLimiter
from ask_github.core.settings import Settings
from ask_github.spend.bill import Bill
from ask_github.spend.health import cache_health
from ask_github.spend.service import Spend
from ask_github.store.ledger import RequestRecord
from ask_github.store.model_calls import model_calls
from tests.support.stand_in import say

TOOLS = [{"name": "get_me", "description": "Who am I?", "input_schema": {"type": "object"}}]


class FakeClock:
    def __init__(self):
        self.now = datetime(2027, 3, 1, 9, tzinfo=UTC)  # a Monday

    def __call__(self):
        return self.now

    def advance(self, **amount):
        self.now += timedelta(**amount)


class Process:
    """A Spend and a Claude, as one process of the product would hold them."""

    def __init__(self, settings, database, clock, serving):
        self.settings, self.database, self.clock = settings, database, clock
        self.spend = Spend(settings, database, serving=serving, clock=clock)
        self.spend.guard.limiter = RateLimiter(lambda: clock().timestamp())
        self.claude = Claude(self.spend)

    def prompt(self, *messages, system="Be brief. " * 2100, tools=TOOLS):
        marker = {"type": "ephemeral", "ttl": self.settings.cache_ttl}
        messages = messages or [{"role": "user", "content": "Hello"}]
        return Prompt(tools, [{"type": "text", "text": system, "cache_control": marker}], list(messages))

    def record(self, caller=None, **fields):
        return RequestRecord(caller or Caller("mina"), "Hello", self.clock(), **fields)

    def bill(self, caller=None):
        return Bill(token_hex(8), caller or Caller("mina"))

    async def call(self, prompt=None, bill=None, *, caller=None, seconds=30, max_tokens=8192, last=False):
        return await self.claude.main.meter.create(
            prompt or self.prompt(),
            bill or self.bill(caller),
            deadline=anyio.current_time() + seconds,
            max_tokens=max_tokens,
            last=last,
        )

    async def check(self):
        return await self.claude.client.check(self.claude.main.model)

    async def calls(self):
        query = model_calls.select().order_by(model_calls.c.id)
        return await self.database.read(lambda connection: connection.execute(query).all())

    async def health(self, since):
        return await self.database.read(lambda connection: cache_health(connection, since, self.clock()))

    async def spent(self):
        """Today, by everyone."""
        return (await self.spend.budgets())[1].spent

    async def alerts(self):
        await self.spend.alerts.deliver()
        return list(reversed(await self.spend.alerts.recent()))


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def start(request, stand_in, clock, monkeypatch):
    """Starts a process with the given settings. All of a test's processes share its database."""
    database = request.getfixturevalue(
        "any_database" if "any_database" in request.fixturenames else "database"
    )
    stand_in.billing.clock = clock
    stand_in.always(say("Done."))
    monkeypatch.setattr("ask_github.claude.meter._FIRST_BACKOFF", 0.001)
    processes = []

    def start(*, serving=True, **settings):
        processes.append(Process(Settings(**settings), database, clock, serving))
        return processes[-1]

    yield start
    for process in processes:
        await process.claude.aclose()
