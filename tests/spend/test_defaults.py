"""The default budgets must not refuse ordinary work with the real prefix."""

import anyio
import pytest

from ask_github.ask.asker import Asker
from ask_github.ask.services import Services
from ask_github.core.caller import Caller
from ask_github.core.question import Channel, Question
from ask_github.core.settings import Settings
from tests.support.stand_in import call, say


def two_lookups(request):
    done = sum(message["role"] == "assistant" for message in request.messages)
    lookup = call("issue_read", method="get", owner="acme", repo="web", issue_number=done + 1)
    return (lookup if done < 2 else say("Done.")).after(0.05)


@pytest.mark.parametrize("model", ["claude-sonnet-5-6", "claude-opus-5-6"])
async def test_30_requests_at_once_from_one_caller_pass_and_write_the_prefix_once(stand_in, model):
    stand_in.always(two_lookups)
    services, answers = Services(Settings(model=model), demo=True, serving=True), []

    async def ask():
        question = Question("Explain how the two oldest bugs relate to each other.")
        answers.append(await Asker(services).ask(question, Caller("mina"), Channel("test")))

    async with services.running(), anyio.create_task_group() as tasks:
        for _ in range(30):
            tasks.start_soon(ask)
    assert {(answer.status, answer.model_calls) for answer in answers} == {("ok", 3)}
    assert sum(answer.cost_usd for answer in answers) == stand_in.bill.total_usd
    assert sum(charge.write_1h > 0 for charge in stand_in.bill) == 1
