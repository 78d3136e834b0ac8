"""The Jinja sandbox. What a template prints from a request or from GitHub stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ask_github.core.allowance import OverAllowance, checkpoint, time_limit
from ask_github.results.cells import NAME_FIELDS

# What a template raises when a result lacks the shape that it expects.
TEMPLATE_FAULTS = (
    TemplateError,
    ArithmeticError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    RecursionError,
)
_WHOLE_EXPRESSION = re.compile(r"\s*\{\{((?:(?!\{\{|\}\}).)*)\}\}\s*", re.DOTALL)
_SECONDS_ON_THE_EVENT_LOOP = 0.1
_LONGEST_OUTPUT = 16_000_000
_BOUND_BY_JINJA = frozenset({"loop", "caller", "varargs", "kwargs"})


class Written(str):
    """Text that a template or a helper has already made safe."""


class _Name(str):
    """A milestone's `title`, which is also a method of text."""

    def __call__(self) -> str:
        return self.title()


def _is_missing(value: Any) -> bool:
    """GitHub leaves an empty field out, and it is put back on arrival. Both read the same here."""
    return value is None or isinstance(value, Undefined) or (type(value) in (str, list) and not value)


def _default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    return default_value if _is_missing(value) or (boolean and not value) else value


class _Compiler(CodeGenerator):
    def visit_For(self, node: nodes.For, frame: Frame) -> None:
        node.iter = nodes.Call(nodes.EnvironmentAttribute("timed"), [node.iter], [], None, None)
        super().visit_For(node, frame)

    def visit_Compare(self, node: nodes.Compare, frame: Frame) -> None:
        """Sends `in` through the sandbox, which Jinja offers for arithmetic alone."""
        operand, *others = node.ops
        if others or operand.op not in ("in", "notin"):
            return super().visit_Compare(node, frame)
        self.write(f"({'not ' * (operand.op == 'notin')}environment.holds(")
        self.visit(operand.expr, frame)
        self.write(", ")
        self.visit(node.expr, frame)
        return self.write("))")


class Sandbox(ImmutableSandboxedEnvironment):
    code_generator_class = _Compiler
    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, print_value: Callable[[Any], str] = str) -> None:
        def finalize(value: Any) -> str:
            if isinstance(value, Written):
                return value
            if value is None or (isinstance(value, Undefined) and not isinstance(value, StrictUndefined)):
                return ""
            return print_value(value)

        super().__init__(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=finalize)
        self.globals.clear()
        self.tests["defined"] = lambda value: not _is_missing(value)
        self.tests["undefined"] = _is_missing
        self.filters["default"] = self.filters["d"] = _default
        self.template = lru_cache(maxsize=4096)(self._template)

    def _template(self, text: str) -> Template:
        return self.from_string(text)

    def timed(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            checkpoint()
            yield item

    def concat(self, pieces: Iterable[str]) -> str:
        """Jinja renders by handing this a generator."""
        written, size = [], 0
        with time_limit(_SECONDS_ON_THE_EVENT_LOOP):
            for piece in pieces:
                if (size := size + len(piece)) > _LONGEST_OUTPUT:
                    raise OverAllowance(f"The template wrote over {_LONGEST_OUTPUT:,} characters.")
                written.append(piece)
        return "".join(written)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """`row.items` is the field, if the row has one, and `label.name` is the label."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        if type(obj) in (dict, str) and attribute == "get":
            fields = obj if type(obj) is dict else dict.fromkeys(NAME_FIELDS, obj)
            return lambda key, fallback=None: _default(fields.get(key), fallback)
        if type(obj) is str and attribute in NAME_FIELDS:
            return _Name(obj) if attribute == "title" else obj
        return super().getattr(obj, attribute)

    def holds(self, container: Any, member: Any) -> bool:
        return not _is_missing(container.get(member)) if type(container) is dict else member in container

    def getitem(self, obj: Any, argument: Any) -> Any:
        return obj if type(obj) is str and argument in NAME_FIELDS else super().getitem(obj, argument)

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        checkpoint()
        value = super().call(context, obj, *args, **kwargs)
        return Written(value) if isinstance(obj, Macro) else value

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(side, int | float) for side in (left, right)):
            raise SecurityError("a template can only multiply numbers")
        return super().call_binop(context, operator, left, right)


@cache
def _plain() -> Sandbox:
    return Sandbox()


def evaluate(expression: str, values: Mapping[str, Any]) -> Any:
    value = _expression(expression)(values)
    if isinstance(value, Undefined):
        return bool(value) or None  # raises for a missing field, but not for `a if b` with no else
    return value


def rows_where(expression: str, rows: list[Any], values: Mapping[str, Any]) -> list[Any]:
    """One render for all rows, since making a context costs more than most conditions."""
    loop = "{% for row in _rows %}{% if (" + expression + ") %}1{% else %}0{% endif %}{% endfor %}"
    marks = _plain().template(loop).render(values, _rows=rows)
    return [row for row, mark in zip(rows, marks, strict=True) if mark == "1"]


def fill(text: str, values: Mapping[str, Any]) -> Any:
    """A lone `{{ expression }}` keeps its type."""
    if whole := _WHOLE_EXPRESSION.fullmatch(text):
        return evaluate(whole[1], values)
    return _plain().template(text).render(values) if "{" in text else text


@lru_cache(maxsize=4096)
def _expression(text: str) -> Callable[[Mapping[str, Any]], Any]:
    return _plain().compile_expression(text, undefined_to_none=False)


@lru_cache(maxsize=16384)
def variables(text: str) -> frozenset[str]:
    """The names that a template reads. Raises TemplateSyntaxError."""
    if "{" not in text:
        return frozenset()
    read, bound = set[str](), set(_BOUND_BY_JINJA)
    for node in _walk(_plain().parse(text)):
        if isinstance(node, nodes.Name):
            (read if node.ctx == "load" else bound).add(node.name)
        elif isinstance(node, nodes.Filter) and node.name not in _plain().filters:
            raise TemplateSyntaxError(f"{node.name} is not a filter", node.lineno)
        elif isinstance(node, nodes.Test) and node.name not in _plain().tests:
            raise TemplateSyntaxError(f"{node.name} is not a test", node.lineno)
        elif isinstance(node, nodes.Include | nodes.Import | nodes.FromImport | nodes.Extends):
            raise TemplateSyntaxError("a template cannot read other files", node.lineno)
    return frozenset(read - bound)


def _walk(root: nodes.Node) -> Iterator[nodes.Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += node.iter_child_nodes()


def check_template(text: str) -> str:
    try:
        variables(text)
    except TemplateSyntaxError as error:
        where = f" (line {error.lineno} of the template)" if "\n" in text.strip() else ""
        raise ValueError(f"{error.message}{where}") from None
    except RecursionError:
        raise ValueError("the template is nested too deeply") from None
    return text


def expression_variables(expression: str | None) -> frozenset[str]:
    return variables("{{ " + expression + " }}" if expression else "")


def check_expression(text: str) -> str:
    if "{{" in text or "}}" in text:
        raise ValueError("write the expression without {{ }}")
    check_template("{{ " + text + " }}")
    return text
