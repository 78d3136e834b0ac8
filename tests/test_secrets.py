import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github.core.secrets import MARKER, redact, redact_fields

# Put together here, so that no scanner takes this file for a leak.
MIXED = "a1B2c3D4e5" * 10
TOKENS = [
    "ghp_" + MIXED[:36],
    "ghs_" + MIXED[:36],
    "github_pat_" + MIXED[:22] + "_" + MIXED[:59],
    "sk-ant-" + "api03-" + MIXED[:90],
    "sk-proj-" + MIXED[:50],
    "sk_live_" + MIXED[:24],
    "xoxb-" + "1234567890-" + MIXED[:24],
    "AKIA" + "Q7" * 8,
    "AIza" + MIXED[:35],
    "npm_" + MIXED[:36],
    "glpat-" + MIXED[:20],
    f"eyJ{MIXED[:20]}.eyJ{MIXED[:40]}.{MIXED[:43]}",
]
KEY_LINES = ["-----BEGIN RSA " + "PRIVATE KEY-----", "nM" + MIXED[:62], MIXED[:64], MIXED[:18] + "=="]
KEY_LINES.append("-----END RSA " + "PRIVATE KEY-----")


@pytest.mark.parametrize("token", TOKENS)
@pytest.mark.parametrize("before", ["", "key=", "\n", "\x1b[31m", "토큰은"])
def test_a_token_goes_and_json_stays_valid(token, before):
    assert json.loads(redact(json.dumps(f'{before}{token}" end'))) == f'{before}{MARKER}" end'


@pytest.mark.parametrize("prefix", ["", "+", "    ", "2026-01-02T03:04:05.1234567Z "])
@pytest.mark.parametrize("encode", [str, json.dumps])
def test_a_private_key_goes_and_its_lines_stay(prefix, encode):
    def text(lines):
        return encode("\n".join(prefix + line for line in ["before", *lines, "something_afterwards"]))

    assert redact(text(KEY_LINES)) == text([KEY_LINES[0], MARKER, MARKER, MARKER, KEY_LINES[-1]])


@pytest.mark.parametrize(
    "text",
    [
        "token: ${{ secrets.GITHUB_TOKEN }} and ghp_xxx",
        "3f786850e387550fdab836ed7e6dc881de23001b",
        "task-proj-some-long-branch-name-that-goes-on npm_config_registry",
        "def github_pat_validation_helper_for_the_settings_page_form(): pass",
        f'HEADER = "{KEY_LINES[0]}"\nparseCertificate(x)\nFOOTER = "{KEY_LINES[-1]}"',
        "postgres://user:password@localhost/db",
    ],
)
def test_ordinary_text_is_untouched(text):
    assert redact(text) == text


def test_a_label_stays():
    assert redact("a.md?token=" + "A1" * 14 + "Z&b") == f"a.md?token={MARKER}&b"
    assert redact(f"aws_secret_access_key = {MIXED[:40]}") == f"aws_secret_access_key = {MARKER}"


def test_known_values_go_unless_they_are_short():
    assert redact("a plain-token x", ["plain-token", "x"]) == f"a {MARKER} x"


@given(secret=st.text(min_size=1), other=st.text())
def test_a_secret_field_goes_whatever_it_holds(secret, other):
    alert = {"secret": secret, "secret_type": "kind", "number": 12345678, "note": other}
    cleaned = json.loads(redact_fields(json.dumps([alert]), ["secret"]))[0]
    assert (cleaned["secret"], cleaned["secret_type"], cleaned["number"]) == (MARKER, "kind", 12345678)


def test_copies_of_a_secret_field_go_too():
    alert = json.dumps({"secret": "12345678", "comment": "rotated\n12345678", "id": 12345678})
    cleaned = json.loads(redact_fields(alert, ["secret"]))
    assert cleaned == {"secret": MARKER, "comment": f"rotated\n{MARKER}", "id": 12345678}


@given(st.lists(st.sampled_from([*TOKENS, *KEY_LINES, "\n", "\\", '"', "<", "é"]) | st.text(max_size=4)))
def test_redaction_keeps_json_and_line_numbers(pieces):
    text = "".join(pieces)
    assert json.loads(redact(json.dumps(text))).count("\n") == text.count("\n") == redact(text).count("\n")
