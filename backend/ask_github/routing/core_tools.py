"""The tools that every request is offered. Apart from the router, which loads numpy."""

from functools import lru_cache

from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts
from ask_github.routing.entries import core_list


@lru_cache(maxsize=8)
def _core(catalogue: Catalogue, prompts: Prompts) -> tuple[str, ...]:
    core = core_list(prompts)
    present = (catalogue.tools[name] for name in dict.fromkeys(core.tools) if name in catalogue.tools)
    return tuple(tool.name for tool in present if tool.read_only and tool.notes.enabled)[: core.size]


def core_tools(catalogue: Catalogue, prompts: Prompts) -> list[str]:
    """The tools of the cached prefix. They depend on neither the request nor the caller."""
    return list(_core(catalogue, prompts))
