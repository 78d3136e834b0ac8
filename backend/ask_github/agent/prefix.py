"""The tools and system prompt that open every conversation, and that the API caches."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, cast

import orjson

from ask_github.agent.inner_tools import DEFINITIONS
from ask_github.agent.signatures import described_signatures
from ask_github.agent.system import SYSTEM
from ask_github.core.caller import WriteMode
from ask_github.core.model_choice import ModelRole
from ask_github.github.catalogue import Catalogue
from ask_github.github.unsupported import unsupported_summary
from ask_github.library.prompts import Prompts
from ask_github.readers.tools import offered_readers, tools_behind
from ask_github.routing.core_tools import core_tools
from ask_github.routing.entries import core_list

if TYPE_CHECKING:
    from anthropic.types import TextBlockParam, ToolParam

MAX_PREFIX_BYTES = 23_500
_MAX_NAMES_BYTES = 2_400


@dataclass(frozen=True)
class Prefix:
    tools: list["ToolParam"]
    system: list["TextBlockParam"]
    role: ModelRole

    @property
    def tool_names(self) -> list[str]:
        return [tool["name"] for tool in self.tools]


@lru_cache(maxsize=16)
def build_prefix(
    catalogue: Catalogue,
    prompts: Prompts,
    writes: WriteMode,
    cache_ttl: Literal["5m", "1h"],
    role: ModelRole = ModelRole.MAIN,
) -> Prefix:
    """Its arguments are all that it depends on: one byte of the request or the time would void the cache."""
    core = prefix_tools(catalogue, prompts)
    while True:
        text = _system_text(catalogue, prompts, writes, role, core)
        tools = [*(catalogue.tools[name].model_definition for name in core), *DEFINITIONS]
        prefix = Prefix(
            cast("list[ToolParam]", tools),
            [{"type": "text", "text": text, "cache_control": {"type": "ephemeral", "ttl": cache_ttl}}],
            role,
        )
        if not core or len(orjson.dumps(prefix)) <= MAX_PREFIX_BYTES:
            return prefix
        core = core[:-1]  # the router offers it instead


def prefix_tools(catalogue: Catalogue, prompts: Prompts) -> list[str]:
    """The core tools for which no reader stands."""
    covered = left_to_readers(catalogue, prompts)
    return [name for name in core_tools(catalogue, prompts) if name not in covered]


def left_to_readers(catalogue: Catalogue, prompts: Prompts) -> set[str]:
    return tools_behind(offered_readers(catalogue)) if core_list(prompts).leave_to_readers else set()


def one_call_prefix(prompts: Prompts, role: ModelRole = ModelRole.MAIN) -> Prefix:
    """For data that is already fetched. It is too short to be worth caching."""
    names = ["answer", "one-call", *(["hand-over"] if role is ModelRole.SMALL else [])]
    text = "\n\n".join([*(prompts.entries(SYSTEM)[name] for name in names), *team_entries(prompts).values()])
    return Prefix([], [{"type": "text", "text": text}], role)


def _system_text(
    catalogue: Catalogue, prompts: Prompts, writes: WriteMode, role: ModelRole, core: list[str]
) -> str:
    """The small model's is the same for every caller, since it never writes."""
    system, is_small = prompts.entries(SYSTEM), role is ModelRole.SMALL
    may_write = writes is not WriteMode.OFF and not is_small
    # A tool with methods does more than the reader that stands for it.
    replaced = {
        name
        for name in left_to_readers(catalogue, prompts) & catalogue.tools.keys()
        if "method" not in catalogue.tools[name].model_definition["input_schema"].get("properties", {})
    }
    others = [
        tool.name
        for tool in catalogue.tools.values()
        if tool.notes.enabled and (tool.read_only or may_write) and tool.name not in {*core, *replaced}
    ]
    names = " ".join(sorted(others, key=_by_family))
    if len(names) > _MAX_NAMES_BYTES:
        names = names[:_MAX_NAMES_BYTES].rpartition(" ")[0] + " and more"
    impossible = "" if is_small else unsupported_summary(catalogue, prompts)
    readers = list(described_signatures(offered_readers(catalogue).values()))
    sections = (
        system["answer"],
        system["agent"],
        "\n".join([system["readers"], *readers]) if readers else "",
        names and f"# Other tools\n{names}",
        impossible and f"# No tool can do these; give the command\n{impossible}",
        system["hand-over" if is_small else "writes" if may_write else "read-only"],
        *team_entries(prompts).values(),
    )
    return "\n\n".join(filter(None, sections))


def team_entries(prompts: Prompts) -> dict[str, str]:
    return {name: text for name, text in prompts.entries(SYSTEM).items() if name.startswith("team")}


def _by_family(name: str) -> tuple[str, str]:
    """Sorts by what a tool is about, so that get_tag stands beside list_tags."""
    verb, _, subject = name.partition("_")
    return (subject if verb in ("get", "list", "search", "create", "update", "delete", "add") else name), name
