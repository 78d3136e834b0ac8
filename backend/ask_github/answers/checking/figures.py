"""Whether a number was shown, or follows from what was shown by a step that the sentence names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from http import HTTPStatus
from itertools import accumulate, combinations, islice, pairwise, permutations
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
# A smaller figure is too often a sum or a difference by chance.
_TELLING = 13
_LARGE_INPUT = 100
_ROUGHLY = re.compile(
    r"(?:about|around|roughly|approx\w*\.?|nearly|almost|over|than|under|some|약|~|≈) ?[+$]?$"
)
_OR_SO = re.compile(r"\+|여|\S{0,3} ?(?:정도|이상|넘|가량|남짓)")
_ADDS_UP = re.compile(
    r"\b(?:total\w*(?![./]\w)|adds? up|in all|\w*together|combined|sum|overall|across|between them"
    r"|changed)\b|총|합"
)
_DIFFERS = re.compile(
    r"\b(?:more|fewer|less|others?|rest|remain\w*|net|up(?! to)|down|ahead|behind|left|differ\w*|not"
    r"|without)\b|나머지|더|차이|남[은았]|증가|감소|그 외|많|적"
)
_DIVIDES = re.compile(r"\b(?:average|mean|median|per|times)\b|\dx|평균|중앙값|배")
_STATUSES = frozenset(status.value for status in HTTPStatus)
_RESULTS = ("passed", "failed")
_SOME_OF_THEM = re.compile(r"\d of (?:them|these|those)\b|[이그] ?중 \d")
_FINDING = re.compile(r"\bbugs?\b|버그|found \d")
_FEW_FINDINGS = 5
_BESIDES = re.compile(r"\b(?:besides|apart from|other than|excluding)\b|외에|말고|제외")
_CONSTANT = re.compile(r"\b(?:step|option|rfc|iso|top|상위) $")
_PLAIN_FIGURE = re.compile(r"\d|1[0-2]|[12]5|24|\d\d?0+|9+|0\.\d+")
_RECENT = re.compile(r"(?:\b(?:last|past)|최근|지난) $")
_OF_HTTP = re.compile(
    r"http|status|respon|return|answer|error|\bgot\b|\ba \d|not found|forbidden|응답|반환|오류|에러"
)
_OF_ITS_READING = re.compile(r"\bI (?:did not |didn't |only |have not )?(?:read|open|skim)|읽지 [않못]")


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
        # Where no log has counts of its own, those of the checks are all that passed or failed.
        needs_role |= (
            sense.role in _RESULTS
            and not self._grounds.has_code
            and any(each.role in _RESULTS for each in stated)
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
            return number.value == 100 or any(map(figure.is_near, self._shares(number, statement, scopes)))
        is_count = sense.unit not in SECONDS and sense.unit not in BYTES and not is_given
        return (is_count and number.value in self._counts(number, statement, scopes)) or any(
            map(figure.is_near, self._results(number, statement, scopes))
        )

    def is_no_claim(self, number: Mention, statement: Statement) -> bool:
        """A constant, an ordinal, how much the model read or found, or a figure in advice or an example."""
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
        if (
            sense.unit == "item"
            and number.value <= _FEW_FINDINGS
            and grounds.has_diff
            and _FINDING.search(statement.clause_at(number.start))
        ):
            return True
        if sense.unit in SECONDS and _RECENT.search(statement.text[: number.start].lower()):
            return not re.search(rf"\d ?(?:{sense.unit}|[일주])", grounds.request)
        if number.value == grounds.now.year and sense.unit in ("", "year") and not sense.role:
            return not re.match("[개건명]| of ", statement.text[number.end :])
        # Whoever makes up an example takes a plain figure.
        is_example = grounds.has_code and (
            (statement.supposes and _PLAIN_FIGURE.fullmatch(number.detail))
            or (number.value in (0, 1) and not sense.unit)
        )
        return (
            sense.unit not in THINGS
            and not sense.role
            and bool(is_example or statement.advises_at(number.start))
        )

    def _counts(self, number: Mention, statement: Statement, scopes: Sequence[Holdings]) -> Iterator[float]:
        """Of the rows that the clause describes, and of what the answer itself lists."""
        clause, sense = statement.clause_at(number.start), statement.senses[number]
        part = statement.part_at(number.start)
        for mentions in (statement.mentions, [each for each in statement.mentions if each.start in part]):
            sorts = Counter(key[0] for key in {each.key for each in mentions if each.sort is not Sort.NUMBER})
            yield from (count for sort, count in sorts.items() if count > 1 or _is_lone(sense, sort, clause))
        following = Counter(
            each.sort
            for each in statement.mentions
            if each.start > number.start and each.sort is not Sort.NUMBER
        )
        yield from (count for count in following.values() if count > 1)
        if (spans := sum(each.start > number.start for each in statement.excerpts)) and ":" in statement.text:
            yield spans
        if not sense.unit and (code := sum(line.is_code for line in self._grounds.all.lines)):
            yield code
        if statement.listed:
            yield len(statement.listed)
        if sense.unit in ("", "item") and self._items > 1 and scopes[0] is self._grounds.all:
            yield self._items
        terms = {*words_in(clause), *states_in(clause)} - PLAIN_WORDS | states_in(clause)
        for size, rows_with in self._tables:
            chosen = [rows_with[term] for term in terms if 0 < len(rows_with.get(term, ())) < size]
            counts = {*map(len, chosen), len(set.intersection(*chosen))} if chosen else {size}
            yield from (size - count for count in counts) if DENIES.search(clause) else ()
            if not (chosen or sense.role) and _SOME_OF_THEM.search(
                clause
            ):  # by a test that only a reader can apply
                yield from range(1, size)
            yield from (size - 1,) if _BESIDES.search(clause) else ()
            is_all = sense.role in ("", "whole") and not self._is_of_one(statement)
            yield from counts | {size} if is_all else counts if chosen else ()
        if not number.value and (
            sense != Sense() or statement.text.startswith(("개", "건", "명"), number.end)
        ):
            yield from (0 for scope in scopes if not _states(scope, sense, self._remainders(scope)))

    def _shares(self, number: Mention, statement: Statement, scopes: Sequence[Holdings]) -> Iterator[float]:
        """In percent. If its clause gives figures, it is a share of one of those or a change between them."""
        part = statement.part_at(number.start)
        given = {
            each.value
            for each in _numbers(statement)
            if each.start in part
            and statement.senses[each].unit != "percent"
            and statement.senses[each].role != "whole"
        }
        for operands in self._with_wholes(*self._operands(number, statement, scopes)):
            for a, b in permutations(operands, 2):
                if b and (a in given or not given):
                    yield from (100 * a / b, 100 * a / (a + b)) if a else (0,)
                    yield from (
                        (100 * abs(a - b) / b,)
                        if not given or b in given or _DIFFERS.search(statement.text)
                        else ()
                    )

    def _is_of_one(self, statement: Statement) -> bool:
        return statement.is_row and any(each.key in self._grounds.owners for each in statement.mentions)

    def _results(self, number: Mention, statement: Statement, scopes: Sequence[Holdings]) -> Iterator[float]:
        sense, clause = statement.senses[number], statement.clause_at(number.start).lower()
        adds_up, differs = _ADDS_UP.search(statement.text.lower()), _DIFFERS.search(clause) and not sense.role
        for rest in (each for scope in scopes for each in self._remainders(scope).get(number.value, ())):
            if fits(sense, rest) and (
                (rest.role and differs) or (sense.role == rest.role and sense != Sense())
            ):
                yield number.value
        stated = _alike(number, statement, statement)
        listed = [found[0].value for row in statement.listed if (found := _numbers(row))]
        yield from (sum(each) for each in (stated, listed) if len(each) > 1)
        is_telling = number.value >= _TELLING and not sense.role
        if is_telling:
            runs = (stated[start:end] for start, end in combinations(range(len(stated) + 1), 2))
            yield from (sum(run) for run in runs if min(run) >= _TELLING and len(run) > 1)
        if self._grounds.has_code:
            yield from (a * b for a, b in combinations(stated, 2) if min(a, b) > 1)
            yield from self._sums_in_code if is_telling else ()
        if not sense.role and sense.unit not in SECONDS:  # the rest of an "N of M", or all but one
            both = [
                each
                for one in (statement.previous, statement)
                if one
                for each in _numbers(one)
                if each is not number and one.senses[each].role == "whole"
            ]
            parts = (1, *_alike(number, statement, statement.previous))
            yield from (whole.value - part for whole in both for part in parts)
        if is_telling and (adds_up or differs):
            yield from self._tails
        divides = _DIVIDES.search(clause)
        for total, mean, middle in self._columns:
            yield from (mean, middle) if divides else ()
            yield from (total,) if adds_up or sense.role == "whole" else ()
        if divides:
            others = (each for each in _numbers(statement)[:_MOST_OPERANDS] if each is not number)
            sizes = (each.value * SECONDS.get(statement.senses[each].unit, 1) for each in others)
            yield from (a / b for a, b in permutations(sizes, 2) if b)
        near, shown = self._operands(number, statement, scopes)
        for operands in (near, shown):
            yield from map(sum, combinations(operands, 2)) if adds_up else ()
        for a, b in (pair for each in self._with_wholes(near, shown) for pair in permutations(each, 2)):
            yield from (a - b,) if differs or (is_telling and b >= _TELLING and a in self._said) else ()
            yield from (a / b,) if divides and b else ()

    def _operands(
        self, number: Mention, statement: Statement, scopes: Sequence[Holdings]
    ) -> tuple[list[float], list[float]]:
        """The figures of its kind that the answer gives near it, and those that were shown."""
        near = _alike(number, statement, statement) + _alike(number, statement, statement.previous)
        unit = statement.senses[number].unit
        said = Sense("" if unit == "percent" else unit)
        shown = {
            value
            for scope in scopes
            for value, senses in islice(scope.values(Sort.NUMBER).items(), _MOST_COMPARED)
            if any(each.unit != "literal" and fits(said, each) for each in senses)
            and (unit or value >= _TELLING or number.value < _TELLING or any(each.role for each in senses))
        }
        return near[:_MOST_OPERANDS], sorted(shown) if len(shown) <= _MOST_OPERANDS else []

    def _with_wholes(self, near: list[float], shown: list[float]) -> Iterator[list[float]]:
        yield from (near, shown)
        yield from ([*near, total] for total, _, _ in self._columns[:_MOST_OPERANDS])
        yield from ([*near, size] for size, _ in self._tables[:_MOST_OPERANDS])

    @cached_property
    def _tails(self) -> set[float]:
        """The sums of a column's first and last rows."""
        return {
            total
            for each in self._cells
            for order in (each, each[::-1])
            for total in accumulate(order[:_MOST_OPERANDS])
        }

    @cached_property
    def _sums_in_code(self) -> set[float]:
        """Of two large values on one line, such as a test's inputs."""
        code = (line for line in self._grounds.all.lines if line.is_code)
        values = ([each.value for each in _numbers(line) if each.value >= _LARGE_INPUT] for line in code)
        return {a + b for each in values for a, b in combinations(each[:_MOST_OPERANDS], 2)}

    @cached_property
    def _said(self) -> set[float]:
        return {each.value for one in self._statements for each in _numbers(one)}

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
        return [(sum(each), fmean(each), median(each)) for each in self._cells]

    @cached_property
    def _cells(self) -> list[list[float]]:
        """By column."""
        columns = defaultdict(list)
        for table, rows in enumerate(self._grounds.tables):
            for row in rows:
                for each in _numbers(row):
                    heading = row.text[: each.start].rpartition(" · ")[2] if " · " in row.text else ""
                    columns[table, row.sense(each), heading].append(each.value)
        return [each for each in columns.values() if len(each) > 1][:_MOST_COMPARED]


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
                size for size in sizes if not bare or (size >= 1 and (scale is BYTES or size % 0.5 == 0))
            )


def _remainders(holdings: Holdings) -> dict[float, set[Sense]]:
    """Of "3 of 4 passed", 1 failed; of "+3 −2", 5 lines changed."""
    found = defaultdict(set)
    for line in holdings.lines:
        for first, second in pairwise(_numbers(line)):
            part, whole = line.sense(first), line.sense(second)
            if whole.role == "whole":
                unpassed = "pending" if "pending" in states_in(line.text) else "failed"
                rest = {"passed": unpassed, "failed": "passed"}.get(part.role, "rest")
                found[second.value - first.value].add(Sense(whole.unit, rest))
            elif (part.role, whole.role) == ("added", "removed"):
                found[first.value + second.value].add(Sense("line"))
    return found


def _numbers(where: Statement | ShownLine) -> list[Mention]:
    return [each for each in where.mentions if each.sort is Sort.NUMBER and each.detail]


def _alike(number: Mention, statement: Statement, source: Statement | None) -> list[float]:
    """The other figures of `source` that may be reckoned with it."""
    if source is None:
        return []
    unit = statement.senses[number].unit
    units = {"", *THINGS} if unit in ("", "percent") else {"", unit} if unit in THINGS else {unit}
    units |= {*SECONDS, *BYTES} if unit == "percent" else set()
    others = (each for each in _numbers(source) if each is not number)
    return [each.value for each in others if source.senses[each].unit in units][:_MOST_OPERANDS]


def _is_lone(sense: Sense, sort: Sort, clause: str) -> bool:
    """As in "1 PR: #12", where the one thing follows its count."""
    counted = {"item": Sort.ITEM, "": Sort.ITEM, "file": Sort.PATH, "commit": Sort.SHA, "approval": Sort.NAME}
    return counted.get(sense.unit) is sort and bool(re.search(r"\b1\D*[:(]", clause))


def _states(holdings: Holdings, sense: Sense, remainders: dict[float, set[Sense]]) -> bool:
    """Whether a figure of this sense is given. If none is, there are none."""
    given = [each for sort, each in holdings.roles if sort is Sort.NUMBER]
    given += (each for value, senses in remainders.items() if value for each in senses)
    return any(
        fits(sense, each) and each.unit != "literal" and sense.role in ("", each.role) for each in given
    )
