"""What teaches the choices of model and reader: the entries of prompts/choices, and the tools' examples."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ask_github.github.catalogue import Catalogue
from ask_github.library.kind import Kind, LineError
from ask_github.library.prompts import Prompts
from ask_github.readers.registry import READERS
from ask_github.routing.entries import TEAM, ExtraExamples, choice_rules, numbered_examples
from ask_github_embeddings.corpus import Example, LabelSet, Lesson
from ask_github_embeddings.text import mask

MODEL, READER = "model", "reader"
SMALL, MAIN, WRITE, FOLLOW_UP = "small", "main", "write", "follow_up"
DIFF, NO_READER = "diff", "no_reader"
LABELS = {MODEL: (SMALL, MAIN, WRITE, FOLLOW_UP), READER: (*READERS, DIFF, NO_READER)}
"""A write goes to the main model, and a follow-up where the request before it went."""

_CHOICE_OF = {label: choice for choice, labels in LABELS.items() for label in labels}
_FROM_TOOLS, _FILED, _CORRECTION = 0.5, 2.0, 6.0


def choice_of(label: str) -> str | None:
    return _CHOICE_OF.get(label)


def parse_choices(text: str) -> tuple[Example, ...]:
    """Lines of `model+reader<TAB>request`, where either label may be left out."""
    examples = numbered_examples(text)
    for number, example in examples:
        choices = set(map(choice_of, example.tools))
        if not choices or None in choices or len(choices) < len(example.tools):
            models, readers = (", ".join(labels) for labels in LABELS.values())
            raise LineError(number, f"give a model ({models}), a reader ({readers}), or both joined by +")
    return tuple(example for _, example in examples)


CHOICES = Kind("choices", ".tsv", parse_choices)


def wording(request: str) -> str:
    """What two requests share if they differ only in numbers, repositories and case."""
    return mask(request).rstrip(".?!。 ")


@lru_cache(maxsize=8)
def corrections(prompts: Prompts) -> dict[tuple[str, str], str]:
    """The team's labels, by choice and wording. They hold whatever the classifier says."""
    return {
        (_CHOICE_OF[label], wording(example.text)): label
        for example in prompts.entries(CHOICES).get(TEAM, ())
        for label in example.tools
    }


def filed_lessons(prompts: Prompts, choice: str) -> list[Lesson]:
    """The team's word on a request replaces any other file's."""
    files = sorted(prompts.entries(CHOICES).items(), key=lambda file: file[0] == TEAM)
    return _last_of_each(
        Lesson(example.text, label, _CORRECTION if name == TEAM else _FILED)
        for name, examples in files
        for example in examples
        for label in example.tools
        if choice_of(label) == choice
    )


def label_sets(
    catalogue: Catalogue, prompts: Prompts, examples: Sequence[Example], extra_examples: ExtraExamples
) -> tuple[LabelSet, ...]:
    implied = {
        MODEL: _models_implied(catalogue, prompts, examples),
        READER: _readers_implied(prompts, examples, extra_examples),
    }
    return tuple(
        LabelSet(choice, LABELS[choice], tuple(_last_of_each([*lessons, *filed_lessons(prompts, choice)])))
        for choice, lessons in implied.items()
    )


def _models_implied(catalogue: Catalogue, prompts: Prompts, examples: Sequence[Example]) -> Iterator[Lesson]:
    reads = {name for name, tool in catalogue.tools.items() if tool.read_only}
    writes, look_ups = catalogue.tools.keys() - reads, reads.difference(choice_rules(prompts).read_code)
    for example in examples:
        if not writes.isdisjoint(example.tools):
            yield Lesson(example.text, WRITE, _FROM_TOOLS)
        elif example.tools and look_ups.issuperset(example.tools):
            yield Lesson(example.text, SMALL, _FROM_TOOLS)


def _readers_implied(
    prompts: Prompts, examples: Sequence[Example], extra_examples: ExtraExamples
) -> Iterator[Lesson]:
    rules = choice_rules(prompts)
    readers = {tool: name for name, tools in rules.readers.items() if name in READERS for tool in tools}
    for example in examples:
        labels = {readers.get(tool, NO_READER) for tool in example.tools} or {NO_READER}
        if len(labels) == 1 and set(example.tools).isdisjoint(rules.several_readers):
            yield Lesson(example.text, labels.pop(), _FROM_TOOLS)
    for text, names in extra_examples:
        if len(set(names)) == 1 and names[0] in READERS:
            yield Lesson(text, names[0])


def _last_of_each(lessons: Iterable[Lesson]) -> list[Lesson]:
    return list({lesson.text.casefold(): lesson for lesson in lessons}.values())
