"""Removes credentials from text. Line numbers stay as they were, and JSON stays valid."""

import re
from collections.abc import Iterable

MARKER = "[redacted secret]"
"""Stands where a secret was. Text that holds it must never be written back to GitHub."""

_SHORTEST_KNOWN = 8  # a shorter value would match ordinary words

# A literal start and what follows it. No word boundary comes first, because in JSON or a coloured log a
# token may follow the letter of an escape. None matches a quote or a backslash.
_TOKENS = (
    ("gh", r"[pousr]_[A-Za-z0-9]{30,}+(?:_eyJ[\w.-]++)?"),
    ("ghs_", r"\d++_eyJ[\w.-]{30,}+"),
    ("github_pat_", r"(?=\w{0,60}\d)\w{40,}+"),
    ("glpat-", r"[\w-]{20,}+"),
    ("sk-", r"(?:ant-[a-z]++\d\d|proj|svcacct|admin)-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}+"),
    ("sk-", r"[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20}"),
    ("sk_live_", r"[A-Za-z0-9]{20,}+"),
    ("rk_live_", r"[A-Za-z0-9]{20,}+"),
    ("xox", r"[abeprs]-\d++-[A-Za-z0-9-]{10,}+"),
    ("hooks.slack.com/services/", r"T[A-Z0-9]++/B[A-Z0-9]++/[A-Za-z0-9]{20,}+"),
    ("AKIA", r"[A-Z0-9]{16}(?![A-Za-z0-9+/])"),
    ("ASIA", r"(?=[A-Z]{0,15}\d)[A-Z0-9]{16}(?![A-Za-z0-9+/])"),
    ("AIza", r"[\w-]{35}(?![\w+/-])"),
    ("npm_", r"[A-Za-z0-9]{36}(?![A-Za-z0-9])"),
    ("pypi-AgE", r"[\w-]{50,}+"),
    ("hf_", r"[A-Za-z]{34}(?![A-Za-z0-9])"),
    ("SG.", r"[\w-]{22}\.[\w-]{43}"),
    ("eyJ", r"[\w-]{10,300}+\.eyJ[\w-]{10,4000}+\.[\w-]{20,}+"),
)
# The same, where the start is a label that stays.
_LABELLED = (
    ("?token=", r"[A-Z0-9]{29}(?![A-Za-z0-9])"),  # the download link of a private file
    ('"temp_clone_token":"', r"\w++"),
    ("aws_secret_access_key", r"[A-Za-z0-9+/]{40}(?![A-Za-z0-9+/])"),
    ("AWS_SECRET_ACCESS_KEY", r"[A-Za-z0-9+/]{40}(?![A-Za-z0-9+/])"),
)
_RULES = [(start, re.compile(re.escape(start) + rest, re.ASCII), MARKER) for start, rest in _TOKENS] + [
    (label, re.compile(f"({re.escape(label)}[ =:]*+){rest}", re.ASCII), rf"\1{MARKER}")
    for label, rest in _LABELLED
]

# The lines of a key may each have a diff's sign, a log's timestamp or a string's quotes round them.
_PRIVATE_KEY = re.compile(
    r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)"
    r"((?:.{0,120}?[A-Za-z0-9+/]{48,}+=*+)++(?:.{0,160}?-----END)?)",
    re.DOTALL,
)
_ESCAPE_OR_BASE64 = re.compile(r"(\\++(?:u[0-9a-fA-F]{4}|.))|[A-Za-z0-9/][A-Za-z0-9+/]{11,}=*")


def redact(text: str, known: Iterable[str] = ()) -> str:
    """Replaces recognisable tokens, private keys and the `known` values."""
    for secret in known:
        if len(secret) >= _SHORTEST_KNOWN:
            text = text.replace(secret, MARKER)
    text = _PRIVATE_KEY.sub(_redact_key, text)
    for start, pattern, replacement in _RULES:
        if start in text:
            text = pattern.sub(replacement, text)
    return text


def redact_fields(text: str, fields: Iterable[str]) -> str:
    """Replaces the values of the named fields in JSON, and any copy of them elsewhere in it."""
    for field in fields:
        pattern = re.compile(rf'("{re.escape(field)}"\s*:\s*")((?:[^"\\]++|\\.)++)')
        values = {match[2] for match in pattern.finditer(text) if len(match[2]) >= _SHORTEST_KNOWN}
        text = pattern.sub(rf"\1{MARKER}", text)
        if values:
            text = _redact_copies(text, values)
    return text


def _redact_copies(text: str, values: set[str]) -> str:
    """Only inside string values, and not from the middle of an escape."""
    longest_first = sorted(values, key=len, reverse=True)
    copies = re.compile("|".join(map(re.escape, longest_first)) + r"|(\\u....|\\.)")
    return re.sub(
        r'"(?:[^"\\]++|\\.)*+"(\s*:)?',
        lambda string: string[0] if string[1] else copies.sub(lambda found: found[1] or MARKER, string[0]),
        text,
    )


def _redact_key(key: re.Match[str]) -> str:
    return key[1] + _ESCAPE_OR_BASE64.sub(lambda found: found[1] or MARKER, key[2])
