"""Most patterns need a word that a request lacks, which is far quicker to see than to read them."""

from collections import defaultdict
from collections.abc import Iterable

from ask_github.golden.patterns import Node
from ask_github.golden.vocabulary import Vocabulary


class Shortlist:
    def __init__(self, patterns: Iterable[Node], vocabulary: Vocabulary) -> None:
        self._needs = [vocabulary.needs(pattern) for pattern in patterns]
        self._by_word: dict[str | None, list[int]] = defaultdict(list)
        """Each pattern stands under the words of its narrowest need, or under None if it has no need."""
        for place, needs in enumerate(self._needs):
            for word in min(needs, key=len) if needs else [None]:
                self._by_word[word].append(place)

    def places(self, words: set[str]) -> list[int]:
        """Of the patterns that may fit a request with these words, in order."""
        likely = {place for word in (None, *words) for place in self._by_word.get(word, ())}
        return sorted(place for place in likely if not any(map(words.isdisjoint, self._needs[place])))
