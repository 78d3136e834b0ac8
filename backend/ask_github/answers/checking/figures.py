"""Whether a number was shown, or follows from what was shown by a step that the sentence names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from http import HTTPStatus
from itertools import combinations, islice, pairwise, permutations
from statistics import fmean, median

from ask_github.answers.checking.days import durations
from ask_github.answers.checking.grounds import Grounds, Holdings
from ask_github.answers.checking.mentions import PLAIN_WORDS, Mention, Sort, scale_of, words_in
from ask_github.answers.checking.senses import BYTES, SECONDS, THINGS, Sense, fits, states_in
from ask_github.answers.checking.shown_lines import ShownLine
from ask_github.answers.checking.statements import DENIES, Statement
from ask_github.core.allowance import checkpoint

# Among more numbers than these, some pair would give any result.
_MOST_OPERANDS = 12
_MOST_COMPARED = 500
_ROUGHLY = re.compile(
    r"(?:about|around|roughly|approx\w*\.?|nearly|almost|over|than|under|some|약|~|≈) ?[+$]?$"
)
_OR_SO = re.compile(r"\+|여|\S{0,3} ?(?:정도|이상|넘|가량|남짓)")
_ADDS_UP = re.compile(
    r"\b(?:total\w*|in all|\w*together|combined|sum|overall|across|between them|changed)\b|총|합"
)
_DIFFERS = re.compile(
    r"\b(?:more|fewer|less|others?|rest|remain\w*|net|up|down|ahead|behind|left|differ\w*|not|without)\b"
    r"|나머지|더|차이|남[은았]|증가|감소|그 외|많|적"
)
_AVERAGES = re.compile(r"\b(?:average|mean|median|per)\b|평균|중앙값")
_STATUSES = frozenset(status.value for status in HTTPStatus)
_CONSTANT = re.compile(r"\b(?:step|option|rfc|iso) $")
_RECENT = re.compile(r"(?:\b(?:last|past)|최근|지난) $")
_OF_HTTP = re.compile(
    r"http|status|respon|return|answer|error|\bgot\b|\ba \d|not found|forbidden|응답|반환|오류|에러"
)
_OF_ITS_READING = re.compile(r"\bI (?:did not |didn't |only |have not )?(?:read|open|skim)|읽지 [않못]")
_OPPOSITES = {"passed": "failed", "failed": "passed"}


class Figures:
    def __init__(self, grounds: Grounds, statements: Sequence[Statement]) -> None:
        self._grounds, self._statements = grounds, statements
        self._remainders = cache(_remainders)

    def is_shown(self, number: Mention, statement: Statement, holdings: Holdings, *, is_own: bool) -> bool:
        """`is_own` if the holdings are those of the thing that the sentence is about."""
        sense, values = statement.senses[number], holdings.values(Sort.NUMBER)
        stated = [each for sort, each in holdings.roles if sort is Sort.NUMBER]
        needs_role = sense.role not in ("", "whole") and any(
            each.role == sense.role and fits(sense, each) for each in stated
        )
        needs_unit = is_own and sense.unit in THINGS and any(each.unit == sense.unit for each in stated)

        def agrees(shown: Sense) -> bool:
            return (
                fits(sense, shown)
                and (not needs_role or shown.role == sense.role)
                and (not needs_unit or shown.unit == sense.unit)
            )

        if any(map(agrees, values.get(number.value * scale_of(number, statement.text), ()))):
            return True
        figure = _Figure(number, statement)
        if any(map(figure.is_near, islice(holdings.scaled, _MOST_COMPARED))):
            return True
        for scale in (SECONDS, BYTES):
            if sense.unit in scale:
                return any(map(figure.is_near, _converted(sense.unit, scale, holdings)))
        return figure.is_rounded and any(
            figure.is_near(value) and any(map(agrees, senses))
            for value, senses in islice(values.items(), _MOST_COMPARED)
        )

    def is_derived(
        self, number: Mention, statement: Statement, scopes: Sequence[Holdings], *, is_given: bool
    ) -> bool:
        """`is_given` if the data has a figure of its own for this, so that nothing was left to count."""
        checkpoint()
        sense, figure = statement.senses[number], _Figure(number, statement)
        if sense.unit in SECONDS and (found := list(durations(sense.unit, statement, scopes, self._grounds))):
            return any(map(figure.is_near, found))
        if sense.unit == "percent":
            pairs = (
                pair for each in self._operands(number, statement, scopes) for pair in permutations(each, 2)
            )
            shares = (share for a, b in pairs if b for share in (a / b, abs(a - b) / b, a / ((a + b) or 1)))
            return number.value == 100 or any(figure.is_near(100 * share) for share in shares)
        is_count = sense.unit not in SECONDS and sense.unit not in BYTES and not is_given
        return (is_count and number.value in self._counts(number, statement, scopes)) or any(
            map(figure.is_near, self._results(number, statement, scopes))
        )

    def is_no_claim(self, number: Mention, statement: Statement) -> bool:
        """A constant, an ordinal, how much the model read, or a figure in a suggestion or an example."""
        sense, grounds = statement.senses[number], self._grounds
        if not number.detail:  # "two things" is a manner of speaking
            return sense.unit not in THINGS or sense.unit in ("item", "test", "line")
        if (
            sense.unit == "ordinal"
            or (sense.unit in ("", "file", "comment") and _OF_ITS_READING.search(statement.text))
            or _CONSTANT.search(statement.text[: number.start].lower())
        ):
            return True
        if number.value in _STATUSES and not sense.unit and _OF_HTTP.search(statement.text.lower()):
            return grounds.has_code or not any(
                (Sort.NUMBER, each) in grounds.told.places for each in _STATUSES
            )
        if sense.unit in SECONDS and _RECENT.search(statement.text[: number.start].lower()):
            return not re.search(rf"\d ?(?:{sense.unit}|[일주])", grounds.request)
        if number.value == grounds.now.year and sense.unit in ("", "year"):
            return True
        is_example = grounds.has_code and (statement.supposes or (number.value in (0, 1) and not sense.unit))
        return (
            sense.unit not in THINGS and not sense.role and (is_example or statement.advises_at(number.start))
        )

    def _counts(self, number: Mention, statement: Statement, scopes: Sequence[Holdings]) -> Iterator[float]:
        """Of the rows that the clause describes, and of what the answer itself lists."""
        clause, sense = statement.clause_at(number.start), statement.senses[number]
        part = statement.part_at(number.start)
        for mentions in (statement.mentions, [each for each in statement.mentions if each.start in part]):
            sorts = Counter(key[0] for key in {each.key for each in mentions if each.sort is not Sort.NUMBER})
            yield from (count for sort, count in sorts.items() if count > 1 or _is_lone(sense, sort, clause))
        if (spans := sum(each.start > number.start for each in statement.excerpts)) and ":" in statement.text:
            yield spans
        if statement.listed:
            yield len(statement.listed)
        if sense.unit in ("", "item") and self._items > 1 and scopes[0] is self._grounds.all:
            yield self._items
        terms = {*words_in(clause), *states_in(clause)} - PLAIN_WORDS | states_in(clause)
        for size, rows_with in self._tables:
            chosen = [rows_with[term] for term in terms if 0 < len(rows_with.get(term, ())) < size]
            counts = {*map(len, chosen), len(set.intersection(*chosen))} if chosen else {size}
            yield from (size - count for count in counts) if DENIES.search(clause) else ()
            is_all = sense.role in ("", "whole") and not self._is_of_one(statement)
            yield from counts | {size} if is_all else counts if chosen else ()
        if not number.value and (
            sense != Sense() or statement.text.startswith(("개", "건", "명"), number.end)
        ):
            yield from (0 for scope in scopes if not _states(scope, sense))

    def _is_of_one(self, statement: Statement) -> bool:
        return statement.is_row and any(each.key in self._grounds.owners for each in statement.mentions)

    def _results(self, number: Mention, statement: Statement, scopes: Sequence[Holdings]) -> Iterator[float]:
        text, sense = statement.text.lower(), statement.senses[number]
        clause = statement.clause_at(number.start).lower()
        for scope in scopes:
            for rest in self._remainders(scope).get(number.value, ()):
                is_rest = rest.role and not sense.role and _DIFFERS.search(clause)
                if fits(sense, rest) and (is_rest or (sense.role == rest.role and sense != Sense())):
                    yield number.value
        others = (each for each in _numbers(statement) if each is not number)
        stated = [each.value for each in others if statement.senses[each].unit in ("", sense.unit)]
        listed = [found[0].value for row in statement.listed if (found := _numbers(row))]
        yield from (sum(each) for each in (stated, listed) if len(each) > 1)
        adds_up, averages = _ADDS_UP.search(text), _AVERAGES.search(text)
        for total, mean, middle in self._columns:
            yield from (mean, middle) if averages else ()
            yield from (total,) if adds_up or sense.role == "whole" else ()
        for operands in self._operands(number, statement, scopes):
            for a, b in combinations(operands, 2):
                yield from (a + b,) if adds_up else ()
                yield from (abs(a - b),) if _DIFFERS.search(clause) and not sense.role else ()
                yield from (
                    (a / b, b / a) if a and b and (averages or re.search(r"times|\dx|배", clause)) else ()
                )

    def _operands(
        self, number: Mention, statement: Statement, scopes: Sequence[Holdings]
    ) -> list[list[float]]:
        near = [*_numbers(statement), *(_numbers(statement.previous) if statement.previous else ())]
        stated = [each.value for each in near if each is not number][:_MOST_OPERANDS]
        unit = statement.senses[number].unit
        said = Sense(unit if unit in THINGS else "")
        alike = {
            value
            for scope in scopes
            for value, senses in islice(scope.values(Sort.NUMBER).items(), _MOST_COMPARED)
            if any(each.unit != "literal" and fits(said, each) for each in senses)
        }
        shown = [sorted(alike)] if len(alike) <= _MOST_OPERANDS else []
        totals = [[*stated, total] for total, _, _ in self._columns[:_MOST_OPERANDS]]
        return [stated, *shown, *totals, *([*stated, size] for size, _ in self._tables[:_MOST_OPERANDS])]

    @cached_property
    def _items(self) -> int:
        return len(
            {each.value for one in self._statements for each in one.mentions if each.sort is Sort.ITEM}
        )

    @cached_property
    def _tables(self) -> list[tuple[int, dict[str, set[int]]]]:
        """Each list's length, and the rows that have each word."""
        tables = []
        for rows in self._grounds.tables:
            rows_with = defaultdict(set)
            for at, row in enumerate(rows):
                checkpoint()
                for term in (*row.words, *states_in(row.text)):
                    rows_with[term if not term.isdigit() else ""].add(at)
            tables.append((len(rows), dict(rows_with)))
        return tables

    @cached_property
    def _columns(self) -> list[tuple[float, float, float]]:
        """The sum, mean and median of each."""
        columns = defaultdict(list)
        for table, rows in enumerate(self._grounds.tables):
            for row in rows:
                for each in _numbers(row):
                    heading = row.text[: each.start].rpartition(" · ")[2] if " · " in row.text else ""
                    columns[table, row.sense(each), heading].append(each.value)
        return [(sum(each), fmean(each), median(each)) for each in columns.values() if len(each) > 1][
            :_MOST_COMPARED
        ]


class _Figure:
    """A number as the answer writes it, which says how exact it is."""

    def __init__(self, number: Mention, statement: Statement) -> None:
        text = statement.text
        scale = scale_of(number, text)
        whole, _, decimals = number.detail.partition(".")
        is_rough = _ROUGHLY.search(text[: number.start][-20:].lower()) or _OR_SO.match(text, number.end)
        self.is_rounded = bool(is_rough or decimals or scale > 1)
        self._value = number.value * scale
        self._margin = scale * 10.0 ** -len(decimals) / 2
        if is_rough:
            last_place = 10 ** (len(whole) - len(whole.rstrip("0") or "0")) * scale
            self._margin = max(self._margin, min(last_place, self._value / 4) if last_place > scale else 0)

    def is_near(self, value: float) -> bool:
        return bool(abs(value - self._value) <= self._margin)


def _converted(unit: str, scale: dict[str, float] | dict[str, int], holdings: Holdings) -> Iterator[float]:
    """A bare number may be in the smallest unit or, for a time, in seconds."""
    for value, senses in islice(holdings.values(Sort.NUMBER).items(), _MOST_COMPARED):
        for shown in senses:
            bare = list(scale)[: 2 if scale is SECONDS else 1] if shown.unit in ("", "literal") else []
            sizes = (value * scale[each] / scale[unit] for each in (shown.unit, *bare) if each in scale)
            yield from (
                size for size in sizes if size >= 1 and (not bare or scale is BYTES or size % 0.5 == 0)
            )


def _remainders(holdings: Holdings) -> dict[float, set[Sense]]:
    """Of "3 of 4 passed", 1 failed; of "+3 −2", 5 lines changed."""
    found = defaultdict(set)
    for line in holdings.lines:
        for first, second in pairwise(_numbers(line)):
            part, whole = line.sense(first), line.sense(second)
            if whole.role == "whole":
                found[second.value - first.value].add(Sense(whole.unit, _OPPOSITES.get(part.role, "rest")))
            elif (part.role, whole.role) == ("added", "removed"):
                found[first.value + second.value].add(Sense("line"))
    return found


def _numbers(where: Statement | ShownLine) -> list[Mention]:
    return [each for each in where.mentions if each.sort is Sort.NUMBER and each.detail]


def _is_lone(sense: Sense, sort: Sort, clause: str) -> bool:
    """As in "1 PR: #12", where the one thing follows its count."""
    counted = {"item": Sort.ITEM, "": Sort.ITEM, "file": Sort.PATH, "commit": Sort.SHA, "approval": Sort.NAME}
    return counted.get(sense.unit) is sort and bool(re.search(r"\b1\D*[:(]", clause))


def _states(holdings: Holdings, sense: Sense) -> bool:
    """Whether a figure of this sense is given. If none is, there are none."""
    given = (each for sort, each in holdings.roles if sort is Sort.NUMBER)
    return any(
        fits(sense, each) and len({each.unit, sense.unit} - {""}) < 2 and each.unit != "literal"
        for each in given
    )
