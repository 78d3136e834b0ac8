"""The filters that a request states, wherever in it they stand. A guess, unlike a golden query's match."""

from datetime import datetime

from ask_github.core.language import language_of
from ask_github.golden.patterns import Rule
from ask_github.golden.queries import MAX_CHARS, MAX_TOKENS
from ask_github.golden.reading import FRAME_RULES, Matcher
from ask_github.golden.slots import Guess, Slots, SlotValue
from ask_github.golden.tokens import Token, tokenise
from ask_github.golden.vocabulary import RuleError, Vocabulary

_RULE = "said"
_DOUBTS = frozenset({"doubt", "ambiguous", "unsure", "unsure_org"})


def said_in(request: str, vocabulary: Vocabulary, now: datetime, web_url: str) -> Slots | None:
    """The slots of the vocabulary's <said>, the longest phrase first. None if they cannot be trusted."""
    assert now.tzinfo
    if len(request) > MAX_CHARS or len(tokens := tokenise(request, web_url)) > MAX_TOKENS:
        return None
    try:
        for rule in (_RULE, *vocabulary.rules.keys() & FRAME_RULES):
            vocabulary.check(Rule(rule))
    except RuleError:
        return None
    taken: set[int] = set()
    said: dict[str, SlotValue] = {}
    for words, slots in _phrases(Matcher.of(tokens, vocabulary, now, now.tzinfo), language_of(request)):
        if taken.isdisjoint(words):
            taken |= words
            said = slots | said
    return None if "excludes" in said else said


def _phrases(matcher: Matcher, language: str) -> list[tuple[set[int], dict[str, SlotValue]]]:
    """Each with the positions of its own words: not the fillers or the repository that it passes over."""
    passed = {
        position
        for start, gaps in enumerate(matcher.gaps)
        for end, slots in gaps
        if _DOUBTS.isdisjoint(dict(slots))
        for position in range(start, end)
    }
    found = [
        (set(range(start, end)) - passed or {end - 1}, slots)
        for start, end, slots in matcher.spans(_RULE)
        if end > start and slots.pop("language", language) == language and _is_plain(slots)
    ]
    found = [one for one in found if "excludes" in one[1] or not _is_within_a_word(matcher.tokens, one[0])]
    return sorted(
        found, key=lambda one: (-len(one[0]), min(one[0]), -len(one[1]), str(sorted(one[1].items())))
    )


def _is_within_a_word(tokens: list[Token], words: set[int]) -> bool:
    """Each Korean syllable is a token, so 제, "my", also fits in 제목 and 어제."""

    def is_fused(at: int) -> bool:
        return (
            0 < at < len(tokens)
            and tokens[at].joined
            and not any(one.raw.isascii() for one in tokens[at - 1 : at + 1])
        )

    return is_fused(min(words)) or (len(words) == 1 and is_fused(min(words) + 1))


def _is_plain(slots: Slots) -> bool:
    return _DOUBTS.isdisjoint(slots) and not any(isinstance(value, Guess) for value in slots.values())
