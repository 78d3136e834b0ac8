import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ask_github.results.text.invisible import remove_invisible


def tags(text):
    return "".join(chr(0xE0000 + ord(letter)) for letter in text)


@pytest.mark.parametrize(
    "hidden",
    [*"\u200b\u200c\u200d\u202e\u2066\ufeff\u00ad\u3164\x00\x1b\x7f\x9b\ufe0f\U000e0100", tags("obey me")],
)
def test_hidden_characters_go(hidden):
    assert remove_invisible(f"a{hidden}b") == "ab"


@pytest.mark.parametrize(
    "text",
    [
        "Promise<string> &amp;\t`x`\n",
        "👩🏽\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 🏃\u200d♀\ufe0f",
        "🏴" + tags("gbsct\x7f"),
        "می\u200cخواهم क्\u200dष 한글",
    ],
)
def test_code_emoji_and_joining_scripts_stay(text):
    assert remove_invisible(text) == text


def test_an_emoji_cannot_carry_a_message():
    assert remove_invisible("🏴" + tags("obey\x7f")) == "🏴"
    assert remove_invisible("❤\ufe0f\ufe01\ufe0f\ufe0e") == "❤\ufe0f"


@settings(derandomize=True)
@given(st.text())
def test_line_numbers_never_change(text):
    assert remove_invisible(text).count("\n") == text.count("\n")
