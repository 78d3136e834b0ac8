"""Turns a good run into the first draft of a golden query."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from ask_github.core.errors import AskError, Layer, Status
from ask_github.github.catalogue import Catalogue
from ask_github.golden.entry import GOLDEN
from ask_github.golden.queries import GITHUB, MAX_CHARS, MAX_TOKENS
from ask_github.golden.slots import SLOT_TYPES
from ask_github.golden.tokens import Token, tokenise
from ask_github.golden.vocabulary import VOCABULARY, Vocabulary
from ask_github.library.prompts import Prompts

Call = tuple[str, Mapping[str, Any]]

_TYPE_OF_ARGUMENT = {
    **dict.fromkeys(
        ("pullNumber", "pull_number", "issue_number", "discussionNumber", "alertNumber"), "number"
    ),
    **dict.fromkeys(("run_id", "job_id", "resource_id"), "number"),
    **dict.fromkeys(("author", "actor", "user", "username", "assignee"), "user"),
    **dict.fromkeys(("base", "branch", "ref", "sha"), "branch"),
    "labels": "label",
    "path": "path",
    "tag": "version",
}
_HEADER = """\
# A draft. Check it before saving:
# - The answer shows each result whole, even if the agent filtered it or summed it up.
# - An argument that is no slot, such as a date or an id from an earlier result, stays fixed.
"""


@dataclass
class _Slot:
    name: str
    type: str


def draft_from_run(
    request: str, calls: Iterable[Call], prompts: Prompts, catalogue: Catalogue, *, web_url: str = GITHUB
) -> str:
    """YAML that answers this request with no model call. `calls` are the run's that succeeded, in order."""
    tokens = tokenise(request, web_url)
    if not tokens or len(request) > MAX_CHARS or len(tokens) > MAX_TOKENS:
        raise _refusal(
            f"A golden query needs a request of at most {MAX_CHARS} characters and {MAX_TOKENS} words."
        )
    distinct = _distinct(calls, catalogue)
    repositories = {f"{given.get('owner')}/{given['repo']}" for _, given, _ in distinct if "repo" in given}
    draft = _Draft(tokens, Vocabulary(prompts.entries(VOCABULARY).values()), repositories)
    plan = [draft.step(number, *call) for number, call in enumerate(distinct, 1)]
    repo = {"repo": min(repositories)} if draft.uses_repository else {}
    entry = {
        "description": " ".join(request.split()),
        "priority": 1,
        "patterns": [draft.pattern()],
        "repository": "required" if draft.uses_repository else "optional",
        "plan": plan,
        "answer": "\n\n".join(f"{{{{ embed({step['id']}) }}}}" for step in plan),
        "tests": [{"request": request, **repo, "calls": [step["tool"] for step in plan], "max_cost_usd": 0}],
    }
    text = _HEADER + yaml.safe_dump(entry, allow_unicode=True, sort_keys=False, width=110)
    GOLDEN.parse("draft", text)
    return text


def _distinct(calls: Iterable[Call], catalogue: Catalogue) -> list[tuple[str, dict[str, Any], bool]]:
    """Each call once, without its paging, and whether it took several pages."""
    pages: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for tool, arguments in calls:
        if tool not in catalogue.tools or not catalogue.tools[tool].read_only:
            raise _refusal(f"A golden query only reads, and this run called {tool}.")
        set_by_server = catalogue.tools[tool].server_arguments  # paging among them
        kept = {name: value for name, value in arguments.items() if name not in set_by_server}
        pages.setdefault(repr((tool, kept)), []).append((tool, kept))
    if not pages:
        raise _refusal("This run called no GitHub tool, so it has no plan to keep.")
    return [(*same[0], len(same) > 1) for same in pages.values()]


class _Draft:
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, repositories: set[str]) -> None:
        self.uses_repository = False
        self._repositories = repositories
        self._tokens = tokens
        self._vocabulary = vocabulary
        self._slots: dict[int, _Slot] = {}

    def step(self, number: int, tool: str, arguments: dict[str, Any], paged: bool) -> dict[str, Any]:
        templates = {name: self._template(name, value) for name, value in arguments.items()}
        if "owner" in arguments and "repo" in arguments:
            full = f"{arguments['owner']}/{arguments['repo']}"
            named = any(self._slot("repository", name, "repo") for name in (full, arguments["repo"]))
            # A request that names no repository is about whichever one its caller is in.
            if named or (len(self._repositories) == 1 and not self._mentions(arguments["repo"])):
                templates |= {"owner": "{{ repo.owner }}", "repo": "{{ repo.name }}"}
                self.uses_repository = True
        step = {"id": f"result{number}", "tool": tool, "arguments": templates}
        return step | ({"rows": "all"} if paged else {})

    def pattern(self) -> str:
        pattern = ""
        for index, token in enumerate(self._tokens):
            if slot := self._slots.get(index):
                pattern += (
                    f" {{{slot.type}}} " if slot.name == slot.type else f" {{{slot.name}:{slot.type}}} "
                )
            elif not token.text or not set(token.text).isdisjoint("()[]{}<>|;"):
                raise _refusal(
                    f"“{token.raw}” cannot stand in a pattern, and no call used it as an argument."
                )
            else:
                within_word = token.joined and not token.text.isascii()
                pattern += token.text if within_word else f" {token.text}"
        return " ".join(pattern.split())

    def _mentions(self, name: str) -> bool:
        return any(token.raw.lower().rpartition("/")[2] == name.lower() for token in self._tokens)

    def _template(self, argument: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._template(name, inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [self._template(argument, inner) for inner in value]
        if (kind := _TYPE_OF_ARGUMENT.get(argument)) and (name := self._slot(kind, value, kind)):
            return f"{{{{ {name} }}}}"
        # The model chose this text, so it must not become a template.
        return value.replace("{", "{{ '{' }}") if isinstance(value, str) else value

    def _slot(self, kind: str, value: Any, name: str) -> str | None:
        """The slot for the one token that reads as this value."""
        reserved = self._vocabulary.reserved
        readings = (SLOT_TYPES[kind](token, reserved) for token in self._tokens)
        found = [at for at, read in enumerate(readings) if read and str(read).lower() == str(value).lower()]
        if len(found) != 1:
            return None
        taken = sum(slot.type == kind for slot in self._slots.values())
        slot = self._slots.get(found[0]) or _Slot(f"{name}{taken + 1}" if taken else name, kind)
        if slot.type != kind or (kind == "repository" and slot.name != name):
            return None
        self._slots[found[0]] = slot
        return slot.name


def _refusal(message: str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)
