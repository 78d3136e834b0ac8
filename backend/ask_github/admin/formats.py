"""How the templates write numbers, times and answers."""

import json
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markdown_it import MarkdownIt
from markupsafe import Markup

from ask_github.spend.prices import format_dollars

NOTHING = "–"

# An answer quotes GitHub: its HTML stays text, and an image would be fetched.
_MARKDOWN = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")


def dollars(amount: float | Decimal | None) -> str:
    if amount is None:
        return NOTHING
    return format_dollars(round(Decimal(str(amount)), 2 if amount >= 0.1 else 4))


def round_dollars(amount: float) -> str:
    return dollars(amount).removesuffix(".00")


def count(number: float | None) -> str:
    return NOTHING if number is None else f"{number:,.0f}"


def compact(number: float) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if number >= size * 0.9995:
            return f"{number / size:.3g}{suffix}"
    return f"{number:.3g}"


def percent(share: float | None) -> str:
    if share is None:
        return NOTHING
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return NOTHING
    return f"{milliseconds:.0f} ms" if milliseconds < 1000 else f"{round(milliseconds / 1000, 1):,g} s"


def times(ratio: float | None) -> str:
    return NOTHING if ratio is None else f"{ratio:,.0f}×"


def plural(number: int, noun: str, many: str = "") -> str:
    return f"{number:,} {noun if number == 1 else many or noun + 's'}"


@pass_context
def moment(context: Context, when: datetime | None, seconds: bool = False) -> str:
    if when is None:
        return NOTHING
    local = when.astimezone(context["zone"])
    year = f" {local.year}" if abs((when - context["now"]).days) > 300 else ""
    return f"{local.day} {local:%b}{year}, {local:%H:%M}" + (f":{local:%S}" if seconds else "")


def markdown(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the content security policy forbids
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def as_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        dollars,
        round_dollars,
        count,
        compact,
        percent,
        duration,
        times,
        plural,
        moment,
        markdown,
        as_json,
    )
}
