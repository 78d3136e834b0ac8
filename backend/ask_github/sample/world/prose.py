"""Text of generated items, written to the lengths measured in data/lengths.yaml."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable
from random import Random

from ask_github.sample.content import content

PLACEHOLDER = re.compile(r"«(\w+)»")


class Writer:
    """Fills «placeholders»: from `words`, else with a random number, hash or phrase of that name."""

    def __init__(self, random: Random, **words: str) -> None:
        self.random = random
        self.words = words

    def fill(self, template: str) -> str:
        return PLACEHOLDER.sub(self._word, template)

    def pick(self, templates: list[str]) -> str:
        return self.fill(self.random.choice(templates))

    def _word(self, match: re.Match[str]) -> str:
        name = match[1]
        if name in self.words:
            return self.words[name]
        if name.startswith("hex"):
            return self.random.randbytes(32).hex()[: int(name[3:])]
        if name[1:].isdigit():
            return str(1 + int(self.random.random() * int(name[1:])))
        return self.pick(content("prose")["phrases"][name])

    def length(self, kind: str) -> int:
        lengths = content("lengths")
        points, sizes = lengths["percentiles"], lengths[kind]
        point = self.random.random() * 100
        upper = bisect(points, point)
        share = (point - points[upper - 1]) / (points[upper] - points[upper - 1])
        return int(sizes[upper - 1] + share * (sizes[upper] - sizes[upper - 1]))

    def paragraphs(self, length: int, opening: str, templates: list[str]) -> str:
        """The opening, then those of the templates, in order, that bring the text nearer to `length`."""
        text = self.fill(opening) if length else ""
        for template in templates:
            wanted = length - len(text)
            if len(template) < 2 * wanted and self.random.random() < 0.4 + wanted / 800:
                text += "\n\n" + self.fill(template).rstrip()
        return text

    def lines(self, length: int, templates: list[str]) -> str:
        return "\n".join(_until(length, lambda: self.pick(templates)))


def _until(length: int, line: Callable[[], str]) -> Iterable[str]:
    while length > 0:
        text = line()
        length -= len(text) + 1
        yield text


def spellings(key: str, phrase: str) -> dict[str, str]:
    """A phrase as prose and as identifiers: «Key», «key_snake», «keyCamel» and so on."""
    words = phrase.lower().split()
    pascal = "".join(word.capitalize() for word in words)
    return {
        key: phrase,
        key.capitalize(): phrase[0].upper() + phrase[1:],
        f"{key}_snake": "_".join(words),
        f"{key}_kebab": "-".join(words),
        f"{key}Camel": pascal[0].lower() + pascal[1:],
        f"{key.capitalize()}Pascal": pascal,
    }
