"""YAML into a pydantic model, with the line of any mistake."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from ask_github.core.validation import describe_problem
from ask_github.library.kind import LineError

MAX_DEPTH = 32
MAX_REPEATED_CHARS = 100_000
_NOTHING = frozenset({"", "~", "null"})
_TOO_DEEP = f"this is nested more than {MAX_DEPTH} levels deep"
_HINTS = {
    "extra_forbidden": "there is no such key; check its spelling and indentation",
    "missing": "this key is required",
    "model_type": "write this as lines of `key: value`",
    "string_type": "this must be text; put quotes round text that starts with { or [, or holds a colon",
}


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


M = TypeVar("M", bound=BaseModel)


def yaml_parser(model: type[M]) -> Callable[[str], M]:
    """Every scalar is read as text and the model gives it its type, so `no` and `2024` stay as typed."""

    def parse(text: str) -> M:
        root = _compose(text)
        fields = _Unfolding(len(text)).value(root) if root and not _is_nothing(root) else {}
        try:
            return model.model_validate(fields)
        except ValidationError as error:
            # A misspelt key is also a missing one, and only the former has a line.
            first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
            field = ".".join(map(str, first["loc"]))
            raise LineError(_line_of(root, first["loc"]), describe_problem(first, field, _HINTS)) from None

    return parse


def _compose(text: str) -> yaml.Node | None:
    try:
        _check_events(text)
        root: yaml.Node | None = yaml.compose(text, Loader=yaml.CBaseLoader)
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise LineError(line, error.reason) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text.split("\n")) from None
    return root


def _check_events(text: str) -> None:
    """Comes first, because libyaml's composer overflows the C stack on deep nesting."""
    depth = 0
    for event in yaml.parse(text, Loader=yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise LineError(_line(event), _TOO_DEEP)
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            raise LineError(_line(event), "YAML reads ! as the start of a tag; put the text in quotes")


def _syntax_error(error: yaml.MarkedYAMLError, lines: list[str]) -> LineError:
    line = min(error.problem_mark.line + 1, len(lines)) if error.problem_mark else 1
    if lines[line - 1].lstrip(" ").startswith("\t"):
        return LineError(line, "indent with spaces; YAML allows no tabs")
    if lines[line - 1].startswith("```"):
        return LineError(line, "remove the Markdown fence round the YAML")
    cause = str(error.problem)
    if cause.startswith(("mapping values are not allowed", "found character that cannot start")):
        return LineError(line, f"{cause}; check the indentation, or put the text in quotes")
    if error.context and error.context_mark:
        cause += f" ({error.context}, from line {error.context_mark.line + 1})"
    return LineError(line, cause)


class _Unfolding:
    """Nodes into plain values. A few aliases can stand for billions of them, so it counts."""

    def __init__(self, length: int) -> None:
        self._room = 2 * length + MAX_REPEATED_CHARS

    def value(self, node: yaml.Node, depth: int = 0) -> Any:
        self._room -= 1 + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if self._room < 0:
            raise LineError(_line(node), "aliases repeat this too often")
        if depth > MAX_DEPTH:
            raise LineError(_line(node), f"an alias refers to itself, or {_TOO_DEEP}")
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, depth + 1) for item in node.value]
        return self._mapping(node, depth + 1) if isinstance(node, yaml.MappingNode) else node.value

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise LineError(_line(key), "put quotes round text that starts with { or [")
            if self.value(key) in mapping:
                raise LineError(_line(key), f"{key.value} is given twice")
            mapping[key.value] = None if _is_nothing(value) else self.value(value, depth)
        merged = mapping.pop("<<", None) or []
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise LineError(_line_of(node, ["<<"]), "<< takes the alias of a mapping")
            mapping = defaults | mapping
        return {key: value for key, value in mapping.items() if value is not None}


def _is_nothing(node: yaml.Node) -> bool:
    """A key with no value counts as left out."""
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in _NOTHING


def _line(item: yaml.Node | yaml.Event) -> int:
    return int(item.start_mark.line) + 1 if item.start_mark else 1


def _line_of(node: yaml.Node | None, location: Sequence[int | str]) -> int:
    line = 1
    for step in location:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            line, node = _line(node.value[step]), node.value[step]
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    line, node = _line(key), value
    return line
