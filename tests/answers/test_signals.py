"""The signals as models write them, and the same words where they are only quoted."""

import pytest

from ask_github.answers.signals import hands_over, needs_more, question_in


@pytest.mark.parametrize(
    "text", ["NEEDS_MORE: the diff", "`NEEDS_MORE`", "No diff.\n\nNEEDS_MORE", "No diff is shown. NEEDS_MORE"]
)
def test_a_call_for_more(text):
    assert needs_more(text)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("NEEDS_INPUT: Which?", "Which?"),
        ("**NEEDS_INPUT:** Which?", "Which?"),
        ("NEEDS_INPUT: **web** or api?", "**web** or api?"),
        ("There are two.\nNEEDS_INPUT: Which?", "There are two.\nWhich?"),
    ],
)
def test_a_question_to_the_caller(text, question):
    assert question_in(text) == question


@pytest.mark.parametrize(
    "text",
    [
        "The enum has NEEDS_MORE and NEEDS_INPUT: both are unused.",
        "It holds:\n```\nNEEDS_MORE\nNEEDS_INPUT: 2\n```",
        "They hand over on Fridays.",
    ],
)
def test_an_answer_that_only_holds_the_words(text):
    assert (needs_more(text), question_in(text), hands_over(text)) == (False, None, False)
