"""Which of the things in a statement a fact is said of."""

import re

from ask_github.answers.checking.grounds import Grounds
from ask_github.answers.checking.mentions import Mention, Sort
from ask_github.answers.checking.statements import DENIES, Statement, groups_in

_SHORT_CLAUSE = 4
_GOES_ON = re.compile(r"(?:with|at|on|by|from|each|both|which|[a-z]+ed) |각")


def subjects_of(fact: Mention, statement: Statement, grounds: Grounds) -> list[list[Mention]]:
    """The things of which the fact may be said: those in its clause, or else in its row."""
    clause = statement.clause_at(fact.start)
    if fact.sort is Sort.NAME and (DENIES.search(clause) or statement.advises_at(fact.start)):
        return []
    owners = [each for each in statement.mentions if _may_own(each, fact, statement, grounds)]
    part = statement.part_at(fact.start)
    near = [each for each in owners if each.start in part]
    goes_on = (
        statement.is_row or statement.head or len(clause.split()) <= _SHORT_CLAUSE or _GOES_ON.match(clause)
    )
    is_second = fact.sort is Sort.NAME and any(
        each.sort is Sort.NAME and each.start < part.start for each in statement.mentions
    )
    if not near and goes_on and (statement.is_row or not is_second):
        head = statement.head
        if head and not owners:
            return [[each] for each in head.mentions if _may_own(each, fact, statement, grounds)]
        near = owners
    if any(fact in group and len(group) > 1 for group in statement.groups):  # "#1 and #2, by mina and kenji"
        return [[each] for each in near]
    return _nearest(list(groups_in(statement.text, near)), fact, statement)


def _may_own(subject: Mention, fact: Mention, statement: Statement, grounds: Grounds) -> bool:
    if subject.sort is fact.sort or subject.key not in grounds.all.places:
        return False
    if subject.key in grounds.owners:
        return fact.sort is not Sort.ITEM or subject.sort in (Sort.NAME, Sort.SHA)
    is_dated = fact.sort is Sort.DAY and subject.sort in (Sort.VERSION, Sort.SHA)
    return is_dated or (subject.sort is Sort.ITEM and is_deed(fact, statement))


def _nearest(groups: list[list[Mention]], fact: Mention, statement: Statement) -> list[list[Mention]]:
    """In "kenji (3) or mina (2)", a bracket belongs to what stands before it."""
    for group in groups:
        if re.fullmatch(r" ?\((?!각|each|both|all)[^()]*", statement.text[group[-1].end : fact.start]):
            return [group if re.match(r"[^()]*\b(?:each|both)", statement.text[fact.end :]) else group[-1:]]
    return groups


def is_deed(fact: Mention, statement: Statement) -> bool:
    return fact.sort in (Sort.NAME, Sort.DAY) and bool(statement.senses[fact].role)
