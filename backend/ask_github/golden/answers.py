"""Renders an answer template."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ask_github.golden.helpers import as_text
from ask_github.golden.templates import MACROS, Sandbox
from ask_github.library.prompts import Prompts

_SANDBOX = Sandbox(as_text)


def render_answer(
    template: str, prompts: Prompts, values: Mapping[str, Any], helpers: Mapping[str, Any]
) -> str:
    """Macros see the helpers but no slot, so every slot that an answer uses stands in the answer itself."""
    macros = vars(_SANDBOX.template(_macro_source(prompts)).make_module(dict(helpers)))
    return _SANDBOX.template(template).render({**macros, **values}).strip()


@lru_cache(maxsize=8)
def _macro_source(prompts: Prompts) -> str:
    return "\n".join(prompts.entries(MACROS).values())
