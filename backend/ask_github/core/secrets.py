"""Removes credentials from text. Line numbers stay as they were, and JSON stays valid."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import unquote

import regex
from pydantic import BaseModel, SecretStr

from ask_github.core.allowance import give_way
from ask_github.core.caller import Caller
from ask_github.core.secret_forms import Span, find_secrets
from ask_github.core.unseen import HIDDEN_CHARACTER, SPELLED_ESCAPE, TERMINAL_ESCAPE

MARKER = "[redacted secret]"
"""Stands where a secret was. Text that holds it must never be written back to GitHub."""

_SHORTEST_KNOWN = 8  # a shorter value would match ordinary words
# Libraries read these for themselves, so they are in no setting.
_SECRET_VARIABLES = (
    *("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK", "AWS_SECRET_ACCESS_KEY"),
    *("AWS_SESSION_TOKEN", "GITHUB_TOKEN", "GH_TOKEN", "GITHUB_PERSONAL_ACCESS_TOKEN", "HF_TOKEN"),
)
# Without a digit it may be a word such as "postgres".
_URL_PASSWORD = re.compile(r"://[^\s/:@]*:((?=[^\s@]*\d)[^\s@]+|[^\s@]{16,})@")
# What can split a secret and not show, as it is and as JSON writes it.
_UNSEEN: tuple[re.Pattern[str] | regex.Pattern[str], ...] = (
    re.compile(TERMINAL_ESCAPE),
    re.compile(SPELLED_ESCAPE),
    re.compile(r"\\\\?(?=[_.-])"),  # Markdown's escape, as in ghp\_
    re.compile(
        r"\\(?:u001[bB](?:\[[0-?]*+[@-Za-z]|\([0-9AB])|b|u(?i:00(?:0[^9ad]|1.|7f|[89].|ad)|034f|061c|180e"
        r"|200[b-f]|202[a-e]|206.|fe0.|feff|db40\\u....))"
    ),
    regex.compile(rf"[{HIDDEN_CHARACTER}--\r]+", regex.V1),
)
_as_json = json.JSONEncoder(ensure_ascii=False).encode
_SEEN_ASCII = b"\t\n\r" + bytes(range(0x20, 0x7F))


def known_secrets(settings: BaseModel) -> tuple[str, ...]:
    """Every secret that this process was given."""
    held = [*_secret_values(settings), *(os.environ.get(name, "") for name in _SECRET_VARIABLES)]
    return _with_passwords(held, [value for _, value in settings if isinstance(value, str)])


def callers_secrets(caller: Caller) -> tuple[str, ...]:
    return _with_passwords(
        [one.get_secret_value() for one in vars(caller).values() if isinstance(one, SecretStr)], []
    )


def _with_passwords(held: list[str], others: list[str]) -> tuple[str, ...]:
    passwords = [password for address in (*held, *others) for password in _URL_PASSWORD.findall(address)]
    return tuple(dict.fromkeys(filter(None, map(str.strip, (*held, *passwords, *map(unquote, passwords))))))


def _secret_values(value: object) -> Iterator[str]:
    if isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, BaseModel):
        yield from _secret_values(vars(value))
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _secret_values(inner)


def redact(text: str, known: Iterable[str] = ()) -> str:
    """Replaces recognisable tokens, private keys and the `known` values, even if unseen text splits them."""
    values = {
        spelling
        for secret in known
        if len(secret) >= _SHORTEST_KNOWN
        for spelling in (secret, _as_json(secret)[1:-1])
    }
    shown, layers = text, []
    for unseen in _UNSEEN if _has_hidden_character(text) else _UNSEEN[:-1]:
        give_way()
        if len(without := unseen.sub("", shown)) < len(shown):
            layers.append((unseen, shown))
            shown = without
    spans = _spans(shown, values)
    for unseen, layer in reversed(layers):
        spans = _before_removal(spans, (found.span() for found in unseen.finditer(layer)))
    if layers:  # a colour code may also be all that parts a secret from the next word
        spans = _merged([*spans, *_spans(text, values)])
    pieces, at = [], 0
    for start, end in spans:
        pieces += [text[at:start], MARKER, "\n" * text.count("\n", start, end)]
        at = end
    return "".join([*pieces, text[at:]])


def _has_hidden_character(text: str) -> bool:
    """Looking up a character's properties is slow, so those that are plainly seen go first."""
    others = text.encode(errors="replace").translate(None, _SEEN_ASCII).decode()
    return bool(others and _UNSEEN[-1].search(others))


def _spans(text: str, values: set[str]) -> list[Span]:
    held = (value for value in values if value in text)
    copies = (found.span() for value in held for found in re.finditer(re.escape(value), text))
    return _merged([*find_secrets(text), *copies])


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _before_removal(spans: list[Span], removed: Iterator[Span]) -> list[Span]:
    """Where the spans lay in the text that still held the `removed` parts."""
    places, shift, gap = [], 0, next(removed, None)
    for place in (place for start, end in spans for place in (start, end - 1)):
        while gap and gap[0] <= place + shift:
            shift += gap[1] - gap[0]
            gap = next(removed, None)
        places.append(place + shift)
    return [(first, last + 1) for first, last in zip(places[::2], places[1::2], strict=True)]


def redact_fields(text: str, fields: Iterable[str]) -> str:
    """Replaces the values of the named fields in JSON or CSV, and any copy of them elsewhere in it."""
    for field in fields:
        if not text.lstrip().startswith(("{", "[")):
            text = _redact_column(text, field)
        pattern = re.compile(rf'("{re.escape(field)}"\s*:\s*")((?:[^"\\]++|\\.)++)')
        values = {match[2] for match in pattern.finditer(text) if len(match[2]) >= _SHORTEST_KNOWN}
        text = pattern.sub(rf"\1{MARKER}", text)
        if values:
            text = _redact_copies(text, values)
    return text


def _redact_column(text: str, field: str) -> str:
    """Comment lines may come before the heading, and a nested field's heading is its dotted path."""
    heading = re.search(rf'^(?:.*[,.])?"?{re.escape(field)}"?(?:,|\r?$)', text, re.MULTILINE)
    if heading is None:
        return text
    try:
        names, *rows = csv.reader(io.StringIO(text[heading.start() :], newline=""))
    except csv.Error:  # a cell too long to read, so nothing after the heading can be vouched for
        return text[: heading.start()] + MARKER
    columns = {at for at, name in enumerate(names) if name.rpartition(".")[2] == field}
    values = {cell for row in rows for at, cell in enumerate(row) if at in columns and cell}
    if not values:
        return text
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(
        [
            names,
            *([MARKER if at in columns and cell else cell for at, cell in enumerate(row)] for row in rows),
        ]
    )
    return redact(text[: heading.start()] + written.getvalue(), values)


def _redact_copies(text: str, values: set[str]) -> str:
    """Only inside string values, and not from the middle of an escape."""
    longest_first = sorted(values, key=len, reverse=True)
    copies = re.compile("|".join(map(re.escape, longest_first)) + r"|(\\u....|\\.)")
    return re.sub(
        r'"(?:[^"\\]++|\\.)*+"(\s*:)?',
        lambda string: string[0] if string[1] else copies.sub(lambda found: found[1] or MARKER, string[0]),
        text,
    )
