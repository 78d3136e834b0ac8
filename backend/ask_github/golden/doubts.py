"""What keeps a template from answering a request whose words all fit, and leaves it to one model call."""

from collections.abc import Collection

from ask_github.golden.slots import Guess, Slots

FIELD = "field_"
"""Starts the name of a slot that says which field the answer should show."""
HINTS = frozenset({"any_state", "said_open", "began_as", "whose"})
"""Slots that only choose a plan's default state or a person's role, and so do not tell two readings apart."""
MARKS = frozenset({"unsure", "doubt", "question"})
"""Slots that are for the model, so that no plan has to read them."""

FROM_THE_RESULTS = "Answer the request briefly from these results, with links."


def doubts(slots: Slots, shows: Collection[str], repo: str | None) -> tuple[str, ...]:
    """A sentence to the model for each. `repo` is the tool's argument of that name."""
    guessed: dict[str, object] = {name: value for name, value in slots.items() if isinstance(value, Guess)}
    if "unsure" in slots and not repo:
        guessed["repository"] = slots.get("repo")
    found = [
        f"“{value}” was read as the {name}; say so, or reply NEEDS_MORE if it means something else."
        for name, value in sorted(guessed.items())
    ]
    if "doubt" in slots:
        found.append("The wording has several senses; reply NEEDS_MORE if the results are for the wrong one.")
    if any(name.removeprefix(FIELD) not in shows for name in slots if name.startswith(FIELD)):
        found.append("Give the fields that the request names.")
    return tuple(found)
