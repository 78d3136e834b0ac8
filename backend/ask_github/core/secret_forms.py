"""Finds credentials by their form, and tells them from names that only begin like one."""

import re
from base64 import b64decode
from collections.abc import Iterator

from ask_github.core.pattern_set import PatternSet

Span = tuple[int, int]

_BASE64 = "[A-Za-z0-9+/]"
# Between a label and its value: quotes (also as JSON and HTML escape them), brackets, a type, the second
# half of a name and value pair, and any way to assign.
_ASSIGNED = (
    r"(?:\\[nrt]|(?:&|\\u0026)(?:#3[49]|quot|gt);|\\u003[ce]|: ?(?i:str|string)\b|(?i:value|default)\b"
    r"|\n[+-]|(?<=\\n)[+-]|:-|[?+]=|[\s\\\"'`=:>,|*\])({]){1,80}+"
)

# Each form starts with fixed text, which lets the search skip ahead, and its group is the secret's
# random part. None matches a quote or half an escape there, so JSON stays valid.
_DISTINCTIVE = (
    r"gh[pousr]_([A-Za-z0-9]{30,}+(?:_eyJ[\w.-]++)?|\d++_eyJ[\w.-]{30,}+)",
    r"sk-(?:ant-[a-z]++\d\d-(?=[\w-]{0,60}[A-Z\d])|(?=[A-Za-z0-9]{20}T3BlbkFJ))([\w-]{20,}+)",
    r"sk_live_([A-Za-z0-9]{20,}+)",
    r"rk_live_([A-Za-z0-9]{20,}+)",
    r"xox[abeprs]-\d++-([A-Za-z0-9-]{10,}+)",
    r"hooks\.slack\.com/services/T[A-Z0-9]++/B[A-Z0-9]++/([A-Za-z0-9]{20,}+)",
    r"xapp-\d-[A-Z0-9]++-\d++-([a-f0-9]{32,}+)",
    r"pypi-AgE([\w-]{50,}+)",
    r"eyJ([\w-]{10,300}+\.eyJ[\w-]{10,4000}+\.[\w-]{20,}+)",
    r"ag(?:key|admin|access)_([\w-]{43})(?![\w-])",
    r"agrefresh_([\w-]{22}\.[\w-]{43})",
)
# A branch, a function or a constant could have one of these forms.
_LIKE_NAMES = (
    r"github_pat_(?=\w{0,60}\d)(\w{40,}+)",
    r"glpat-([\w-]{20,}+)",
    # The dates, UUIDs and hashes that follow "task-proj" or "flask-admin" have one case, and a key has both.
    r"sk-(?:proj|svcacct|admin)-(?=[\w-]{0,60}[A-Z])(?=[\w-]{0,60}[a-z])([\w-]{40,}+)",
    r"whsec_([A-Za-z0-9]{32,}+)",
    r"GOCSPX-([\w-]{28})(?![\w-])",
    r"ya29\.((?:c\.)?[\w-]{50,}+)",
    r"dckr_pat_([\w-]{27,}+)",
    r"npm_([A-Za-z0-9]{36})(?![A-Za-z0-9])",
    r"hf_([A-Za-z]{34})(?![A-Za-z0-9])",
    r"SG\.([\w-]{22}\.[\w-]{43})(?![\w-])",
)
# So short a start turns up inside encoded data, so these count only where a word begins.
_SHORT = (
    rf"AKIA([A-Z0-9]{{16}})(?!{_BASE64})",
    rf"ASIA(?=[A-Z]{{0,15}}\d)([A-Z0-9]{{16}})(?!{_BASE64})",
    r"AIza([\w-]{35})(?![\w+/-])",
)
_AWS_SECRET = rf"{_ASSIGNED}((?:{_BASE64}|\\/){{40}})(?![\w+/])"
_LETTERS_AND_DIGITS = r"(?=[\w.~+/%-]{0,60}\d)(?=[\w.~+/%-]{0,60}[A-Za-z])"
# Here only the group goes, and the label stays.
_LABELLED = (
    r"\?token=([A-Z0-9]{29})(?![A-Za-z0-9])",  # the download link of a private file
    r'"temp_clone_token": ?"(\w++)',
    *(rf"{start}(?i:[ _.-]?(?:access[ _.-]?)?key){_AWS_SECRET}" for start in ("ecret", "ECRET")),
    rf"AWS_SECRET{_AWS_SECRET}",
    rf"AccountKey=({_BASE64}{{86}}==)",
    rf"://[\w.%-]{{0,64}}+:{_LETTERS_AND_DIGITS}([\w.~+%-]{{16,}}+)@",
    *(
        rf"{end}{_ASSIGNED}(?i:bearer|basic|token) {_LETTERS_AND_DIGITS}([\w.~+/-]{{32,}}+=*+)"
        for end in ("uthorization", "UTHORIZATION")
    ),
    rf"AKIA[A-Z0-9]{{16}}{_AWS_SECRET}",  # a downloaded pair of credentials
    *(rf"{start}(?i:[_-]?token){_ASSIGNED}({_BASE64}{{100,}}+=*+)" for start in ("ession", "ESSION")),
)

_ESCAPE = r"\\++(?:u[0-9a-fA-F]{4}|.)"
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z0-9])(?<!\\[a-z])(?<!%[0-9A-F]{2})(?<!\\u[0-9a-f]{4})")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_SPEAKABLE = re.compile(r"(?=.*[aeiouy])(?!.*[^aeiouy]{5})[a-z]{3,18}", re.IGNORECASE)
_PLAIN_PART = re.compile(r"[a-z0-9]{0,18}|[A-Z0-9]{1,18}|[A-Z][a-z]{1,17}\d*")

_KEY_HEADER = r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
_ENCODED_PEM = rf"LS0tLS1CRUdJTi{_BASE64}{{100,}}+=*+"  # as Kubernetes keeps keys
_BETWEEN = rf"(?>{_ESCAPE}|[A-Za-z0-9]++|(?!-----).)"
_KEY_LINE = re.compile(rf"({_BETWEEN}{{0,160}}?)([A-Za-z0-9/]{_BASE64}{{39,}}+=*+)", re.DOTALL)
_KEY_END = re.compile(rf"{_BETWEEN}{{0,160}}?-----END", re.DOTALL)
_LAST_LINE = re.compile(rf"{_ESCAPE}|\d++(?:T\d\d|Z)?\b(?![+/=])|([A-Za-z0-9/]{_BASE64}++=*+)")
_KEY_START = re.compile("M[CHI][A-Za-z0-9]|b3BlbnNzaC")  # DER and OpenSSH
_LABEL_WORD = re.compile(
    rf"{_ESCAPE}|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{{0,80}}|([A-Za-z_]{{2,}})"
)

_FORMS = PatternSet(*_DISTINCTIVE, *_LIKE_NAMES, *_SHORT, *_LABELLED, _KEY_HEADER, _ENCODED_PEM)


def find_secrets(text: str) -> Iterator[Span]:
    """In no order, and they may overlap."""
    for found in _FORMS.finditer(text):
        form = found.re.pattern
        if form == _KEY_HEADER:
            yield from _lines_of_key(text, found)
        elif _is_secret(found):
            yield found.span(1 if form in _LABELLED else 0)


def _is_secret(found: re.Match[str]) -> bool:
    form = found.re.pattern
    if form == _ENCODED_PEM:
        return bool(re.match(_KEY_HEADER, b64decode(found[0][:64]).decode("latin-1")))
    is_inside_a_word = _INSIDE_A_WORD.match(found.string, found.start())
    if form in _SHORT:
        return not is_inside_a_word
    return (form in _DISTINCTIVE and not is_inside_a_word) or not _reads_as_words(found[1])


def _reads_as_words(text: str) -> bool:
    """Random text changes case every character or two, and a name only between its words."""
    text = text[:300]
    parts = re.split("[-_./]", text)
    plain = [part for part in parts if _PLAIN_PART.fullmatch(part)]
    spoken = sum(bool(_SPEAKABLE.fullmatch(part)) for part in plain)
    if spoken >= 3 or (spoken and len(plain) == len(parts) > 3):
        return True
    words = _WORD.findall(text)
    sizes = [len(word) for word in words if _SPEAKABLE.fullmatch(word) and not word.isupper()]
    letters = sum(len(word) for word in words if not word.isdigit())
    return len(sizes) >= 4 and sum(sizes) >= max(0.8 * letters, 4.2 * len(sizes))


def _lines_of_key(text: str, header: re.Match[str]) -> Iterator[Span]:
    """A key's lines may each have a log's label or a string's quotes, but no other words come between."""
    usual = _label_words(text[max(header.start() - 200, 0) : header.start()].rpartition("\n")[2])
    at = header.end()
    while line := _KEY_LINE.match(text, at):
        words, content = _label_words(line[1]), line[2]
        is_sure = (
            _KEY_START.match(content)
            if at == header.end()
            else _KEY_END.match(text, line.end()) or len(content) >= 64
        )
        if not (is_sure or (words <= usual and not _reads_as_words(content))):
            break
        usual |= words
        at = line.end()
        yield line.span(2)
    if at > header.end() and (end := _KEY_END.match(text, at)):
        pieces = _LAST_LINE.finditer(text, at, end.end() - len("END"))
        yield from (piece.span() for piece in pieces if len(piece[1] or "") > 2 and piece[1] not in usual)


def _label_words(text: str) -> set[str]:
    return set(filter(None, _LABEL_WORD.findall(text)))
