"""Replays a model-played recording through the real product and the sample organisation."""

import pytest

from ask_github.core.errors import Status
from tests.played.questions import questions
from tests.played.record import RECORDING
from tests.support.product import product
from tests.support.stand_in import Recording


@pytest.mark.parametrize("question", questions(), ids=range(len(questions())))
async def test_the_answer_is_right(stand_in, question):
    stand_in.always(Recording(RECORDING))
    async with product() as app:
        answer = await app.ask(question)
    assert answer.status is Status.OK, answer.text
    assert questions()[question].faults(answer.text) == [], answer.text
