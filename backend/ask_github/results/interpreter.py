"""Runs JMESPath over a result, within limits of time and size."""

import operator
import re
from datetime import datetime, tzinfo
from typing import Any

import jmespath
from jmespath.visitor import Options, TreeInterpreter

from ask_github.core.allowance import PIECE_SECONDS, checkpoint, time_limit
from ask_github.results.cells import NAME_FIELDS, is_plain_name, name_of
from ask_github.results.errors import QueryError, as_query_error
from ask_github.results.functions import QueryFunctions, parse_time
from ask_github.results.missing_fields import explain_missing
from ask_github.results.result import Result

_SMALLEST_CAP = 1_000_000
_ENUMS = frozenset({"state", "status", "conclusion", "event", "type", "reason", "severity"})
_DATE_LENGTH = len("2026-01-31")
_BUILDERS = frozenset({"multi_select_dict", "multi_select_list", "function_expression"})
_COMPARISONS = {
    name: getattr(operator, name.replace("te", "e")) for name in ("eq", "ne", "lt", "lte", "gt", "gte")
}
_QUOTED = r"""'(?:\\.|[^'\\])*'?|`(?:\\.|[^`\\])*`?"""
_STRING = r'"(?:\\.|[^"\\])*"'
_BARE = r"-?[0-9]+(?:\.[0-9]+)?\b|true\b|false\b|null\b"
_LITERALS = re.compile(rf"{_QUOTED}|([=!<>]=|[<>])\s*({_STRING}|{_BARE})|(,|\|\|)\s*({_BARE})|{_STRING}")

Node = Any  # the library does not export the type of its syntax tree


def parse(expression: str) -> Node:
    """JMESPath wants backticks round 5, true and "open"; where they can mean only one thing, add them."""

    def mend(match: re.Match[str]) -> str:
        before, literal = match[1] or match[3], match[2] or match[4]
        return f"{before}`{literal}`" if literal else match[0]

    return jmespath.compile(_LITERALS.sub(mend, expression)).parsed


class Interpreter(TreeInterpreter):
    def __init__(self, result: Result, root: Any, zone: tzinfo, now: datetime) -> None:
        super().__init__(Options(custom_functions=QueryFunctions(zone, now, result.text, self._spend)))
        self._root, self._zone = root, zone
        self._envelope = result.envelopes[0] if result.envelopes else None
        self._cap = _SMALLEST_CAP + 4 * result.size
        self._allowance = 2 * self._cap
        self._weights: dict[int, tuple[Any, int]] = {}
        self._found: set[int] = set()
        self._missed: dict[int, tuple[str, Any]] = {}
        self._optional = 0
        self._compared: dict[str, set[str]] = {}
        self.made_from: dict[int, Any] = {}
        """By id, the value from which each object or list that the query built was taken."""

    def run(self, tree: Node) -> tuple[Any, list[str]]:
        """The selected value, and notes on fields that no row has."""
        with as_query_error(), time_limit(PIECE_SECONDS):
            value = self.visit(tree, self._root)
        missed = {name: where for node, (name, where) in self._missed.items() if node not in self._found}
        notes = explain_missing(missed, self._root)
        # An empty answer may only mean a wrong guess, such as state=='merged'.
        seen = {} if value else self._compared
        hints = (
            f"Values of {name}: {' '.join(sorted(filter(is_plain_name, found))[:8])}"
            for name, found in seen.items()
        )
        return value, [*notes, *hints]

    def visit(self, node: Node, *args: Any, **kwargs: Any) -> Any:
        checkpoint()
        value = super().visit(node, *args, **kwargs)
        if node["type"] in _BUILDERS or node["type"].endswith("projection"):
            self._check_size(value)
            if isinstance(value, str) and node["type"] == "function_expression" and node["value"] != "text":
                self._spend(len(value))
            elif node["type"].startswith("multi_select") and value is not None:
                self.made_from[id(value)] = args[0]
        return value

    def visit_field(self, node: Node, value: Any) -> Any:
        name = node["value"]
        if value is self._root and (envelope := self._envelope):
            if name in envelope.fields:
                return envelope.fields[name]
            if name == envelope.key or not value:
                return value
        if isinstance(value, dict) and name in value:
            self._found.add(id(node))
            return value[name]
        if isinstance(value, str) and name in NAME_FIELDS and value is not self._root:
            return value  # `labels[].name` is how GitHub's API is usually queried
        if value is not None and not self._optional:
            self._missed.setdefault(id(node), (name, value))
        return None

    def visit_or_expression(self, node: Node, value: Any) -> Any:
        first, second = node["children"]
        # In `a.b || c`, the first may well be missing.
        optional = first["type"] in ("field", "subexpression", "or_expression") and self._is_path(second)
        self._optional += optional
        found = self.visit(first, value)
        self._optional -= optional
        return self.visit(second, value) if self._is_false(found) else found

    def visit_not_expression(self, node: Node, value: Any) -> bool:
        return self._is_false(self.visit(node["children"][0], value))

    def visit_comparator(self, node: Node, value: Any) -> bool | None:
        left, right = (self.visit(child, value) for child in node["children"])
        if isinstance(left, str) or isinstance(right, str):
            self._note_value(node, left)
            left, right = self._comparable(name_of(left), name_of(right))
        try:
            return bool(_COMPARISONS[node["value"]](left, right))
        except TypeError:
            if left is None or right is None:
                return None
            raise QueryError("< and > compare two numbers, two texts or two dates.") from None

    def visit_projection(self, node: Node, value: Any) -> Any:
        """Slices apply to text too, which is how a very long line is read."""
        source, then = node["children"]
        base = self.visit(source, value)
        if isinstance(base, str) and source["type"] == "index_expression":
            return self.visit(then, base)
        if not isinstance(base, list):
            return None
        return [found for element in base if (found := self.visit(then, element)) is not None]

    def visit_filter_projection(self, node: Node, value: Any) -> Any:
        source, then, condition = node["children"]
        if (base := _listed(self.visit(source, value))) is None:
            return None
        kept = (element for element in base if self.visit(condition, element))
        return [found for element in kept if (found := self.visit(then, element)) is not None]

    def visit_flatten(self, node: Node, value: Any) -> Any:
        if (base := _listed(self.visit(node["children"][0], value))) is None:
            return None
        return [each for element in base for each in (element if isinstance(element, list) else [element])]

    def visit_index(self, node: Node, value: Any) -> Any:
        return super().visit_index(node, _listed(value))

    def visit_slice(self, node: Node, value: Any) -> Any:
        if not isinstance(value, str) and _listed(value) is None:
            return None
        part = value[slice(*node["children"])]
        self._spend(len(part))
        return part

    def _is_false(self, value: Any) -> bool:
        return not value

    def _is_path(self, node: Node) -> bool:
        return node["type"] in ("field", "subexpression", "literal")

    def _comparable(self, left: Any, right: Any) -> tuple[Any, Any]:
        """Times compare as times, a time with a date by its day in the zone, and '12' with 12 as numbers."""
        first, second = parse_time(left, self._zone), parse_time(right, self._zone)
        if first and second:
            if _DATE_LENGTH in (len(left), len(right)):
                return first.date(), second.date()
            return first.timestamp(), second.timestamp()
        if int in (type(left), type(right)):
            left, right = (int(v) if isinstance(v, str) and v.isdecimal() else v for v in (left, right))
        # One tool says OPEN and another open, and GitHub's names ignore case.
        if isinstance(left, str) and isinstance(right, str):
            return left.casefold(), right.casefold()
        return left, right

    def _note_value(self, node: Node, value: Any) -> None:
        field = node["children"][0]
        if node["value"] == "eq" and field["type"] == "field" and field["value"] in _ENUMS:
            self._compared.setdefault(field["value"], set()).add(value if isinstance(value, str) else "null")

    def _spend(self, characters: int) -> None:
        self._allowance -= characters
        if self._allowance < 0:
            raise _too_large()

    def _check_size(self, value: Any) -> None:
        if self._weigh(value) > self._cap:
            raise _too_large()

    def _weigh(self, value: Any) -> int:
        """The size written out. Values share their parts, so a small one in memory can be vast as text."""
        if isinstance(value, str):
            return len(value) + 1
        if not isinstance(value, dict | list):
            return 1
        if id(value) not in self._weights:
            if isinstance(value, dict):
                weight = sum(map(len, value)) + sum(map(self._weigh, value.values()))
            else:
                weight = sum(map(self._weigh, value))
            self._weights[id(value)] = (value, weight + 1)  # holding the value keeps its id its own
        return self._weights[id(value)][1]


def _listed(value: Any) -> list[Any] | None:
    """JMESPath would answer "nothing" here, which reads as "no matches"."""
    if value is None or isinstance(value, list):
        return value
    raise QueryError(
        "[...] was applied to something that is not a list. "
        "To index, slice or filter what a filter gave, put | first, as in [?draft] | [0]."
    )


def _too_large() -> QueryError:
    return QueryError("The select builds far more data than the result holds. Select fewer fields or rows.")
