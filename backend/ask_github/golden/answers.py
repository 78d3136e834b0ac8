"""Renders an answer template, with the macros of prompts/macros."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from jinja2 import TemplateSyntaxError

from ask_github.library.kind import Kind, LineError
from ask_github.library.prompts import Prompts
from ask_github.plans.templates import Sandbox, variables
from ask_github.readers.wording import as_text

_SANDBOX = Sandbox(as_text)


def _parse_macros(text: str) -> str:
    try:
        variables(text)
    except TemplateSyntaxError as error:
        raise LineError(error.lineno, str(error.message)) from None
    return text


MACROS = Kind("macros", ".jinja", _parse_macros)
"""The macros that every answer can call."""


def render_answer(
    template: str, prompts: Prompts, values: Mapping[str, Any], helpers: Mapping[str, Any]
) -> str:
    """Macros see the helpers but no slot, so every slot that an answer uses stands in the answer itself."""
    macros = vars(_SANDBOX.template(_macro_source(prompts)).make_module(dict(helpers)))
    return _SANDBOX.template(template).render({**macros, **values}).strip()


@lru_cache(maxsize=8)
def _macro_source(prompts: Prompts) -> str:
    return "\n".join(prompts.entries(MACROS).values())
