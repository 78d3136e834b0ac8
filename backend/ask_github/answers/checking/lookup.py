"""Whether some lines hold a fact, in any of the forms that an answer may give it."""

import re
from collections.abc import Sequence
from functools import cached_property

from ask_github.answers.checking.days import is_day_shown, is_time_shown
from ask_github.answers.checking.figures import Figures
from ask_github.answers.checking.grounds import Grounds, Holdings
from ask_github.answers.checking.mentions import FILE_NAME, Mention, Sort, words_in
from ask_github.answers.checking.senses import Sense, role_asked_for
from ask_github.answers.checking.statements import DENIES, Statement

_MOST_PLACES = 12
_LONG_ID = 10_000
_PROPOSES_A_FILE = re.compile(
    r"\b(?:new|create|add|move|extract|run|check|cover|no)\b|새|추가|만[들드]|분리|없", re.IGNORECASE
)
_NO_SUCH = re.compile(
    r"(?:\b[Nn]o (?:\w+ )?(?:matches |for |named |called )?|(?:n't|not) (?:find|see|have) (?:an? )?)$"
)
_IS_ABSENT = re.compile(r" (?:does(?: not|n't) exist|(?:is|was) (?:not found|missing))|\S? ?(?:파일\S? )?없")
_DIGITS = re.compile(r"\d+")
_LIBRARY = re.compile(r"[A-Z][a-z]+\.js")


class Lookup:
    def __init__(self, grounds: Grounds, statements: Sequence[Statement], figures: Figures) -> None:
        self._grounds, self._statements, self._figures = grounds, statements, figures

    def is_no_claim(self, fact: Mention, statement: Statement) -> bool:
        """It only looks like a fact about GitHub's data."""
        grounds = self._grounds
        match fact.sort:
            case Sort.NUMBER:
                return self._figures.is_no_claim(fact, statement)
            case Sort.NAME if fact.value not in grounds.names.people:
                is_decorator = "." in fact.value or (statement.is_code_at(fact.start) and grounds.has_code)
                return fact.value in grounds.tokens or " " in fact.value or is_decorator
            case Sort.CODE if not fact.value.startswith(("cve-", "ghsa-")):
                # utf8 is a word, but TS2340 where TS2339 was shown is a slip.
                return _DIGITS.sub("", fact.value) not in self._code_shapes or statement.advises_at(
                    fact.start
                )
            case Sort.PATH:
                return not self._is_said_to_exist(fact, statement)
        return False

    def holds(self, holdings: Holdings, fact: Mention, statement: Statement, *, is_own: bool = False) -> bool:
        """`is_own` if the holdings are those of the thing that the fact is said of."""
        grounds = self._grounds
        match fact.sort:
            case Sort.NUMBER:
                is_name = _names_something(holdings, fact, statement)
                return is_name or self._figures.is_shown(fact, statement, holdings, is_own=is_own)
            case Sort.ITEM:
                return self._has_item(holdings, fact)
            case Sort.SHA:
                return any(
                    sha.startswith(fact.detail) and sha in holdings.words
                    for sha in self._shas.get(fact.value, ())
                )
            case Sort.VERSION:
                return fact.value in holdings.versions or f"v{fact.value}" in holdings.words
            case Sort.PATH:
                return _has_path(holdings, fact.value)
            case Sort.YEAR:
                return fact.value == grounds.now.year or str(fact.value) in grounds.all.words
            case Sort.TIME:
                return is_time_shown(fact, statement, holdings, grounds.now)
            case Sort.DAY:
                return is_day_shown(fact, statement, holdings, grounds) and self._has_role(
                    holdings, fact, statement, is_own
                )
            case Sort.NAME:
                return fact.key in holdings.places and self._has_role(holdings, fact, statement, is_own)
        return fact.key in holdings.places or holdings.words.issuperset(words_in(fact.value))

    def knows_sha(self, sha: str) -> bool:
        return any(each.startswith(sha) for each in self._shas.get(sha[:7], ()))

    def _is_said_to_exist(self, path: Mention, statement: Statement) -> bool:
        """Not so read/write, Node.js, response.json(), or a file that the answer proposes."""
        grounds, text, parts = self._grounds, statement.text, path.value.split("/")
        clause = statement.part_at(path.start)
        is_proposed = statement.advises_at(path.end + 1) and _PROPOSES_A_FILE.search(text)
        is_absent = _NO_SUCH.search(text, clause.start, path.start) or _IS_ABSENT.match(text, path.end)
        if is_proposed or is_absent or _LIBRARY.fullmatch(text, path.start, path.end):
            return False
        is_file = FILE_NAME.search(path.value) and not text.startswith("()", path.end)
        is_under_a_root = parts[0] in grounds.all.paths and not grounds.tokens.issuperset(parts)
        return bool(is_file or is_under_a_root or (len(parts) > 1 and statement.is_code_at(path.start)))

    def _has_item(self, holdings: Holdings, item: Mention) -> bool:
        grounds = self._grounds
        if repositories := {each.detail for _, each in holdings.places.get(item.key, ())[:_MOST_PLACES]}:
            return (
                item.detail in ("", *repositories)
                or grounds.about(item.key).words.issuperset(words_in(item.detail))
                or ("" in repositories and item.detail in grounds.request.lower())
            )
        bare = holdings.places.get((Sort.NUMBER, item.value), ())[:_MOST_PLACES]
        is_told = (Sort.NUMBER, item.value) in grounds.told.places
        return is_told or any(not line.is_code and _is_bare(line.text, each) for line, each in bare)

    def _has_role(self, holdings: Holdings, fact: Mention, statement: Statement, is_own: bool) -> bool:
        """Who opened it is not who closed it. Where no role is given to anybody, any is possible."""
        role = statement.senses[fact].role
        if not role and fact is self._first_person and not DENIES.search(statement.text):
            role = role_asked_for(self._grounds.request)
        roles = {each.role for each in holdings.values(fact.sort).get(fact.value, ())}
        if (
            not role
            or not roles
            or role in roles
            or (fact.sort is Sort.DAY and {"closed", "merged"} <= {role, *roles})
        ):
            return True
        if (fact.sort, Sense(role=role)) not in holdings.roles:
            return True
        # A row names its author without saying so.
        places = holdings.places[fact.key][:_MOST_PLACES]
        return (
            not is_own
            and role == "opened"
            and "" in roles
            and any(line.table is not None and len(line.owners) < 2 for line, _ in places)
        )

    @cached_property
    def _first_person(self) -> Mention | None:
        mentions = self._statements[0].mentions
        return next((each for each in mentions if each.value in self._grounds.names.people), None)

    @cached_property
    def _code_shapes(self) -> set[str]:
        return {_DIGITS.sub("", value) for sort, value in self._grounds.all.places if sort is Sort.CODE}

    @cached_property
    def _shas(self) -> dict[str, list[str]]:
        shas: dict[str, list[str]] = {}
        for word in filter(re.compile("[0-9a-f]{7,}").fullmatch, self._grounds.all.words):
            shas.setdefault(word[:7], []).append(word)
        return shas


def _names_something(holdings: Holdings, number: Mention, statement: Statement) -> bool:
    """A job's id, a version of two parts, a day without its month, or an item without its #."""
    if (number.value >= _LONG_ID or re.match(r"0\d\d", number.detail)) and number.detail in holdings.words:
        return True
    if "." in number.detail:
        return number.detail in holdings.versions
    after = statement.text[number.end :]
    if re.match("일(?:에|부터|까지)", after):
        return any(day == number.value for _, day in holdings.values(Sort.DAY))
    counts = statement.senses[number].unit or re.match(r"[개건명]| [a-z]+s\b", after)
    return (Sort.ITEM, number.value) in holdings.places and not counts


def _is_bare(text: str, number: Mention) -> bool:
    """As a selection shows an item's number: alone, in a list, or under a heading of the model's choice."""
    return not re.search(r"[^\W\d]", text) or bool(
        re.search(r"(?:^|\b(?:n|num|\w*number|id|pr|issue)\"?[:=] ?)$", text[: number.start])
    )


def _has_path(holdings: Holdings, path: str) -> bool:
    """A folder's listing gives the folder and the names in it apart."""
    if path in holdings.paths:
        return True
    parts = path.split("/")

    def is_whole(piece: str) -> bool:
        return (Sort.PATH, piece) in holdings.places or (
            not re.search(r"[./]", piece)
            and piece not in holdings.paths
            and holdings.words.issuperset(words_in(piece))
        )

    splits = (("/".join(parts[:at]), "/".join(parts[at:])) for at in range(1, min(len(parts), 16)))
    return (len(parts) == 1 and is_whole(path)) or any(
        (head in holdings.paths or is_whole(head)) and is_whole(tail) for head, tail in splits
    )
