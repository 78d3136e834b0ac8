import json
from base64 import b64encode
from string import ascii_letters

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import SecretStr

from ask_github.core.caller import Caller
from ask_github.core.secrets import MARKER, callers_secrets, known_secrets, redact, redact_fields
from ask_github.core.settings import Settings
from ask_github.github.downstream import locate
from ask_github.github.saved import saved_result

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
    "xapp-" + "1-A01B2-12345-" + "a1b2" * 16,
    "whsec_" + MIXED[:32],
    "GOCSPX-" + MIXED[:28],
    "ya29." + MIXED,
    "dckr_pat_" + MIXED[:27],
    "npm_" + MIXED[:36],
    "glpat-" + MIXED[:20],
    "agkey_" + MIXED[:20] + "-" + MIXED[:22],
    "agadmin_" + MIXED[:43],
    "agaccess_" + MIXED[:43],
    f"agrefresh_{MIXED[:22]}.{MIXED[:43]}",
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
        "task-proj-1234-fix-login-redirect-loop and risk-admin-JIRA-4821-Remove-Legacy-Flags",
        "task-proj-77-fix-OAuth2-on-iOS17-redirect-loop",
        "sk-proj-2041-migrate-billing-to-v2 glpat-rotation-for-2027-deploy-keys",
        "highs_ComputeInfeasibilityCertificateForModel(x); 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()",
        "aws_secret_access_key = credentialsProviderChainResolvedSecretKey"[:-1],
        f'HEADER = "{KEY_LINES[0]}"\nreturn decodeEncryptedPrivateKeyInformationFromPemEncodedString(text)',
        f'HEADER = "{KEY_LINES[0]}"\nALPHABET = "{ascii_letters}0123456789+/"\nvalidateCertificateChain()',
        f'if line == "{KEY_LINES[0]}":\n    # see commit {"3f786850e3" * 6}\n    parsePrivateKey(line)',
        "postgres://user:password@localhost/db https://ci:${DEPLOY_TOKEN_2027_STAGING}@host",
        "Authorization: Bearer YOUR_PERSONAL_ACCESS_TOKEN_FOR_API_V2",
        "task-proj-550e8400-e29b-41d4-a716-446655440000 disk-proj-20240115-103000-a1b2c3d4",
        f"flask-admin-7d9f8b6c5d-x2k4p-worker helpdesk-admin-{'3f786850e3' * 4}",
        b64encode(f"-----BEGIN CERTIFICATE-----\n{MIXED}".encode()).decode(),
    ],
)
def test_ordinary_text_is_untouched(text):
    assert redact(text) == text


def test_a_label_stays():
    assert redact("a.md?token=" + "A1" * 14 + "Z&b") == f"a.md?token={MARKER}&b"
    assert redact(f"aws_secret_access_key = {MIXED[:40]}") == f"aws_secret_access_key = {MARKER}"


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("postgres://app:{}@db/x", MIXED[:24]),
        ("https://x-access-token:{}@host/a.git", "3f786850e3" * 4),
        ("curl -H 'Authorization: Bearer {}'", MIXED[:48]),
        ("AUTHORIZATION: basic {}", b64encode(f"x-access-token:{TOKENS[1]}".encode()).decode()),
        ("AccountName=a;AccountKey={};", MIXED[:86] + "=="),
        ("tls.key: {}", b64encode("\n".join(KEY_LINES).encode()).decode()),
    ],
)
@pytest.mark.parametrize("encode", [str, json.dumps])
def test_a_secret_that_its_place_gives_away_goes(line, secret, encode):
    assert redact(encode(line.format(secret))) == encode(line.format(MARKER))


def test_an_aws_secret_goes_however_json_escapes_it():
    assert redact(rf'"secret_key =\u003e {MIXED[:20]}\/{MIXED[:19]}"') == rf'"secret_key =\u003e {MARKER}"'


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


@pytest.mark.parametrize("secret", [*TOKENS, "a-configured-value"])
@pytest.mark.parametrize("unseen", ["\x1b[0m\x1b[1;31m", "^[[m", "\u200b", "\xad", "\U000e0041", "\x08"])
@pytest.mark.parametrize("encode", [str, json.dumps])
def test_a_secret_that_unseen_text_splits_goes(secret, unseen, encode):
    split = unseen.join((secret[:2], secret[2:15], secret[15:]))
    text = encode(f"a{unseen} {split}{unseen} b")
    assert redact(text, ["a-configured-value"]) == encode(f"a{unseen} {MARKER}{unseen} b")


@pytest.mark.parametrize("secret", TOKENS)
@pytest.mark.parametrize("encode", [str, json.dumps])
def test_a_secret_that_is_escaped_for_markdown_goes(secret, encode):
    escaped = secret.replace("_", "\\_").replace("-", "\\-")
    assert redact(encode(f"a\\_b {escaped} c")) == encode(f"a\\_b {MARKER} c")


@pytest.mark.parametrize(
    "line",
    [
        'aws_secret_access_key = "{}"',
        '"SecretAccessKey": "{}",',
        "secretAccessKey: '{}'",
        'os.environ["AWS_SECRET_ACCESS_KEY"] = "{}"',
        "<SecretAccessKey>{}</SecretAccessKey>",
        "aws configure set aws_secret_access_key {}",
        "AWS Secret Access Key: {}",
        "- name: AWS_SECRET_ACCESS_KEY\n  value: {}",
        "+ - name: AWS_SECRET_ACCESS_KEY\n+   value: {}",
        '{{"name": "AWS_SECRET_ACCESS_KEY", "value": "{}"}}',
        "aws_secret_access_key = &#34;{}&#34;",
        "${{AWS_SECRET_ACCESS_KEY:-{}}}",
        "AWS_SECRET_ACCESS_KEY ?= {}",
        "AWS_SECRET={}",
    ],
)
@pytest.mark.parametrize("encode", [str, json.dumps])
def test_an_aws_secret_goes_however_it_is_assigned(line, encode):
    assert redact(encode(line.format(f"{MIXED[:19]}/+{MIXED[:19]}"))) == encode(line.format(MARKER))


@pytest.mark.parametrize("line", ['pem.append("{}\\n");', "#8 0.31 deploy | {}", '  "{}" +', "# {}"])
def test_a_private_key_goes_from_code_and_labelled_logs(line):
    shown = [KEY_LINES[0], MARKER, MARKER, MARKER, KEY_LINES[-1]]
    assert redact("\n".join(map(line.format, KEY_LINES))) == "\n".join(map(line.format, shown))


@pytest.mark.parametrize("tool", ["list_secret_scanning_alerts", "get_secret_scanning_alert"])
@pytest.mark.parametrize("before", ["", "Found 1 alert.\n"])
def test_an_alerts_value_goes_from_csv(tool, before):
    text = saved_result(tool, f'{before}number,secret,comment\n7,"open, sesame","was open, sesame"\n').text
    assert "sesame" not in text and f"was {MARKER}" in text


def test_every_configured_secret_is_known(monkeypatch):
    class Later(Settings):
        signing_keys: tuple[SecretStr, ...] = (SecretStr("signing-value"),)

    monkeypatch.setenv("ANTHROPIC_API_KEY", "model-value")
    settings = Later(metrics_token="metrics-value", database_url="postgresql://postgres:pass%40word1@db/x")
    known = known_secrets(settings) + callers_secrets(Caller(github_token=SecretStr("callers-value")))
    text = "signing-value model-value metrics-value pass@word1 callers-value postgres"
    assert redact(text, known) == f"{MARKER} " * 5 + "postgres"


def test_githubs_server_gets_its_own_token_and_no_other(monkeypatch):
    for name in ("GITHUB_ENTERPRISE_TOKEN", "GITHUB_PAT", "GITHUB_CLIENT_SECRET", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(name, "unneeded")
    monkeypatch.setenv("GITHUB_READ_ONLY", "1")
    environment = locate(Settings(downstream="a-server stdio", github_token="its-own"), None).environment
    assert "unneeded" not in environment.values()
    assert (environment["GITHUB_PERSONAL_ACCESS_TOKEN"], environment["GITHUB_READ_ONLY"]) == ("its-own", "1")
