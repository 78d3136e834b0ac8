"""YAML into a pydantic model, with the line of any mistake."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from backend.library.kind import LineError


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


M = TypeVar("M", bound=BaseModel)


def yaml_parser(model: type[M]) -> Callable[[str], M]:
    """Every scalar is read as text and the model gives it its type, so `no` and `2024` stay as typed."""

    def parse(text: str) -> M:
        try:
            root = yaml.compose(text, Loader=yaml.CBaseLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise LineError(line, str(error.problem)) from None
        except yaml.YAMLError as error:
            raise LineError(1, str(error)) from None
        try:
            return model.model_validate(_plain(root) if root else {})
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            raise LineError(_line_of(root, first["loc"]), f"{field}: {first['msg']}".lstrip(": ")) from None

    return parse


def _plain(node: yaml.Node) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise LineError(key.start_mark.line + 1, "put quotes round text that starts with { or [")
        if key.value in mapping:
            raise LineError(key.start_mark.line + 1, f"{key.value} is given twice")
        mapping[key.value] = _plain(value)
    return mapping


def _line_of(node: yaml.Node | None, location: Sequence[int | str]) -> int:
    line = 0
    for step in location:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    line, node = key.start_mark.line, value
    return line + 1
