"""The numbers, names, dates and paths in one line. An answer and its data are read by the same rules."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple


class Sort(Enum):
    ITEM = auto()
    """The number of an issue, a pull request or an alert."""
    SHA = auto()
    NAME = auto()
    """A login, or whatever else a row of the data begins with."""
    PATH = auto()
    VERSION = auto()
    CODE = auto()
    """Letters with digits, as in TS2339 or CVE-2026-1234."""
    NUMBER = auto()
    LINE = auto()
    YEAR = auto()
    DAY = auto()
    TIME = auto()


Key = tuple[Sort, Any]


@dataclass(eq=False, slots=True)
class Mention:
    sort: Sort
    value: Any
    """A day is (month, day) and a time (hour, minute). Text is in lower case."""
    start: int
    end: int
    detail: str = ""
    """An item's repository, a line's file, a day's year, a whole SHA, or a number as it was written."""

    @property
    def key(self) -> Key:
        return self.sort, self.value


@dataclass
class KnownNames:
    people: set[str] = field(default_factory=set)
    repositories: dict[str, str] = field(default_factory=dict)
    """The full name of each that has a row, by its name without the owner."""
    by_first_word: dict[str, list[str]] = field(default_factory=dict)

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            alike = self.by_first_word.setdefault(name.partition(" ")[0], [])
            if name not in alike and len(alike) < _MOST_ALIKE and name not in PLAIN_WORDS:
                alike.append(name)
                alike.sort(key=len, reverse=True)


class _Found(NamedTuple):
    sort: Sort
    value: Any
    detail: str = ""


_PLAIN = """a about after again all also an and another any anybody anyone are as at author authors be because
been before being below both bot bots but by can code could default design did do does draft each either else
even ever every everyone few first five for four from had half hand has have he her here him his how however i
if in into is it its just last later less many may me merge mistake more most much must my neither never new
next no nobody none nor not nothing now null of off on once one only open or other others our out over own
people per pull reviewer reviewers same several she should since so some somebody someone still such team ten
than that the their them then there these they this those three to today too total two under unknown until up
us user users very via was we were what when where which while who whom why will with without would yes
yesterday yet you your accident correct gone hidden right rebase squash unclear wrong already almost always
often soon twice together earlier afterwards meanwhile otherwise instead therefore thus perhaps maybe
rather quite long well auto force plus etc cannot whoever"""
PLAIN_WORDS = frozenset(_PLAIN.split())
"""Never taken for a name, though somebody may have chosen one as a login."""
WORD = re.compile(r"[a-z0-9]+|[^\W_a-z0-9]+")
"""In lower-case text. A Korean particle is not part of the Latin word that it follows."""

_MOST_ALIKE = 20
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_EXTENSIONS = (
    "c|cc|cfg|conf|cpp|cs|css|csv|dart|env|exs?|go|gradle|graphql|h|hpp|html|ini|ipynb|java|[cm]?js|json|jsx"
    "|kts?|lock|lua|mdx?|mod|php|png|properties|proto|ps1|pyi?|rb|rs|rst|scala|scss|sh|sql|sum|svelte|svg"
    "|swift|tf|tfvars|toml|tsv|tsx?|txt|vue|xml|ya?ml"
)
FILE_NAME = re.compile(rf"[^/]\.(?:{_EXTENSIONS})$")
_ENDS = r"(?!\w|\.\w|/[A-Za-z])"
_SCAN = re.compile(
    rf"""
    (?P<url>https?://[\w./%?&=\#~+:@-]+)
  | (?P<iso>(?P<iso_y>\d{{4}})(?P<mark>[-./])\ ?(?P<iso_m>\d\d?)(?P=mark)\ ?(?P<iso_d>\d\d?)(?!\d|\.\d)T?)
  | (?P<either>(?P<first>\d\d?)[-./](?P<second>\d\d?)[-./](?P<either_y>20\d\d){_ENDS})
  | (?P<korean>(?:(?P<korean_y>\d{{4}})년\ ?)?(?P<korean_m>\d\d?)월
        (?:\ ?(?P<korean_d>\d\d?)(?:일?\ ?[~–-]\ ?\d\d?)?일)?)
  | (?P<dm>(?:\d\d?[–-])?(?P<dm_d>\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?(?P<dm_m>{_MONTH})
        (?:,?\ (?P<dm_y>\d{{4}})\b)?)
  | (?P<md>(?P<md_m>{_MONTH})\.?
        (?:\ (?P<md_d>\d\d?)(?:st|nd|rd|th)?(?:[–-]\d\d?)?(?![\w:])|(?=\ \d{{4}}\b))
        (?:,?\ (?P<md_y>\d{{4}})\b)?)
  | (?P<short>(?P<short_m>0[1-9]|1[0-2])-(?P<short_d>[0-3]\d){_ENDS}
        (?!-|%|\ ?(?:sec|min|hour|day|line|개|초|분)))
  | (?P<clock>(?:(?P<half>오전|오후)\ ?)?(?P<hour>[0-2]?\d)
        (?::(?P<minute>[0-5]\d)(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?(?!\d)|시(?!간)(?:\ ?(?P<bun>\d\d?)분)?
          |(?=\ ?[apAP][mM]\b))(?:\ ?(?P<meridiem>[apAP][mM])\b)?)
  | (?P<offset>(?:UTC|GMT)\ ?[+−-]\d\d?(?::\d\d)?)
  | (?P<item>(?:(?P<repository>[\w.-]{{1,100}}(?:/[\w.-]{{1,100}})?)?\#
          |(?:PR|[Ii]ssue|request|[Aa]lert|이슈)\ (?!\d+\ ?[개건]))
        (?P<item_n>\d{{1,9}}){_ENDS}|(?P<item_k>\d{{1,9}})번(?=\ ?(?:PR|이슈)))
  | (?P<line>(?:[Ll]ines?\ |L)(?P<line_n>\d{{1,7}})(?:(?:[–-]L?|\ to\ |\ and\ )\d{{1,7}})?{_ENDS}
        |(?P<line_k>\d{{1,7}})(?:[~–-]\d{{1,7}})?\ ?(?:번째?\ ?(?:줄|라인|행)|행))
  | (?P<number>(?P<digits>(?:\d{{1,3}}(?:[,_]\d{{3}}){{1,5}}(?!\d)|\d{{1,18}})(?:\.\d{{1,18}})?)
        (?:ms|[smhdkKMx]|[KMG]i?B|st|nd|rd|th)?{_ENDS}|(?P<hours>\d\d?)[hm](?=\d\d?[ms]\b))
  | (?P<token>(?:[A-Za-z0-9_@]|[./](?=[A-Za-z_.]))(?:[\w./@-]*[\w/])?)(?:\[bot\])?
        (?:(?::|\#L|\((?=\d+,\d+\)))(?P<at>\d{{1,7}})(?:[:,–-]L?\d{{1,7}})?(?!\w))?
    """,
    re.ASCII | re.VERBOSE,
)
_ITEM_URL = re.compile(r"/([^/]+)/(?:pulls?|issues|discussions)/(\d{1,9})\b")
_SHA = re.compile(r"(?=[a-f]*\d)[0-9a-f]{7,64}")
_VERSION = re.compile(r"v?(\d+(?:\.(?:\d+|x))+(?:-?(?:rc|alpha|beta|dev|pre|a|b)[.\d]*)?|(?<=v)\d+)")
_CODE = re.compile(r"(?:cve|ghsa|cwe)-[\w-]+|[a-z]{1,8}-?\d{1,9}")
_JOINTS = re.compile(r"\.{2,3}|(?<=.)@|-(?=v?\d+\.\d)|(?<=\d)/(?=v?\d+\.\d)")
_SCALES = {"k": 1e3, "K": 1e3, "M": 1e6, " thousand": 1e3, " million": 1e6, " billion": 1e9}
_SCALES |= {"천만": 1e7, "백만": 1e6, "천": 1e3, "만": 1e4, "억": 1e8}
_SCALE = re.compile(f"(?:{'|'.join(_SCALES)})(?![A-Za-z])")
_SLASHED_DAY = re.compile(r"/(\d\d?)(?![\d/])")


def mentions_in(text: str, names: KnownNames, days: Container[tuple[int, int]] = ()) -> list[Mention]:
    """12/11 is a day only if it is among `days`, which also say how to read 11-12-2026."""
    found: list[Mention] = []
    for match in _SCAN.finditer(text):
        if found and match.start() < found[-1].end:
            continue
        if match["token"]:
            found += _in_token(match, names)
        elif match["either"]:
            written = int(match["first"]), int(match["second"])
            found.append(
                Mention(
                    Sort.DAY, written if written in days else written[::-1], *match.span(), match["either_y"]
                )
            )
        elif match["number"] and (day := _slashed_day(match, days)):
            found.append(day)
        elif read := _read(match):
            found.append(Mention(read.sort, read.value, *match.span(), read.detail))
    return found


def scale_of(number: Mention, text: str) -> float:
    """What "1.5k" or "9천만" multiplies its digits by."""
    digits_end = number.start + len(text[number.start : number.end].rstrip("kKM"))
    return _SCALES[found[0]] if (found := _SCALE.match(text, digits_end)) else 1


def words_in(text: str) -> list[str]:
    return WORD.findall(text.lower())


def _read(match: re.Match[str]) -> _Found | None:
    match match.lastgroup:
        case "url":
            page = _ITEM_URL.search(match[0])
            return _Found(Sort.ITEM, int(page[2]), page[1].lower()) if page else None
        case "iso" | "korean" | "dm" | "md" | "short" as form:
            year, month, day = (match.groupdict().get(f"{form}_{part}") or "" for part in "ymd")
            number = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
            if not day:
                return _Found(Sort.YEAR, int(year)) if year else None
            return _Found(Sort.DAY, (number, int(day)), year)
        case "clock":
            half, hour = (match["half"] or match["meridiem"] or "").lower(), int(match["hour"])
            hour = hour % 12 + 12 * (half in ("pm", "오후")) if half else hour
            minute = match["minute"] or match["bun"]
            return _Found(Sort.TIME, (hour, int(minute or 0)), "" if minute else "hour")
        case "item":
            repository = (match["repository"] or "").rpartition("/")[2].lower()
            number = int(match["item_n"] or match["item_k"])
            return _Found(Sort.ITEM, number, "" if repository in ("pr", "issue") else repository)
        case "line":
            return _Found(Sort.LINE, int(match["line_n"] or match["line_k"]))
        case "number":
            digits = (match["digits"] or match["hours"]).replace(",", "").replace("_", "")
            return _Found(Sort.NUMBER, float(digits), digits)
    return None


def _slashed_day(match: re.Match[str], days: Container[tuple[int, int]]) -> Mention | None:
    second = _SLASHED_DAY.match(match.string, match.end()) if match[0].isdigit() else None
    if second and (day := (int(match[0]), int(second[1]))) in days:
        return Mention(Sort.DAY, day, match.start(), second.end())
    return None


def _in_token(match: re.Match[str], names: KnownNames) -> Iterator[Mention]:
    token, start = match["token"].lower(), match.start()
    bare = token.removeprefix("@")
    for name in names.by_first_word.get(bare, ()):
        end = start + len(token) - len(bare) + len(name)
        if match.string[end - len(name) : end].lower() == name:
            yield Mention(Sort.NAME, name, start, max(end, match.end()))
            return
    if repository := names.repositories.get(match["token"]):
        yield Mention(Sort.PATH, repository, *match.span("token"))
    elif token.isalpha():
        if token in _SPELLED:
            yield Mention(Sort.NUMBER, float(_SPELLED.index(token) + 2), *match.span("token"))
    elif token != bare and "/" not in bare:
        yield Mention(Sort.NAME, bare, *match.span())
    elif ("/" in token and not _JOINTS.search(token)) or FILE_NAME.search(token):
        path = bare.removeprefix("./").strip("/")
        yield Mention(Sort.PATH, path, *match.span("token"))
        if match["at"]:
            yield Mention(Sort.LINE, int(match["at"]), match.start("at"), match.end(), path)
        return
    else:
        yield from _in_pieces(token, start)
    if match["at"]:
        yield Mention(Sort.NUMBER, float(match["at"]), *match.span("at"), match["at"])


def _in_pieces(token: str, start: int) -> Iterator[Mention]:
    """As in v1.2.0..v1.3.0 or left-pad@1.3.0."""
    at = 0
    for piece in _JOINTS.split(token):
        at = token.index(piece, at)
        span = start + at, start + at + len(piece)
        if version := _VERSION.fullmatch(piece):
            yield Mention(Sort.VERSION, version[1].removesuffix(".x"), *span)
        elif _SHA.fullmatch(piece):
            yield Mention(Sort.SHA, piece[:7], *span, piece)
        elif _CODE.fullmatch(piece):
            yield Mention(Sort.CODE, piece, *span)
        elif "/" in piece.strip("/"):
            yield Mention(Sort.PATH, piece.strip("/@"), *span)
