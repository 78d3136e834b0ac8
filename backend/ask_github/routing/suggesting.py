"""Which tools the first message mentions. The prefix names the rest, and find_tools defines them."""

from typing import TYPE_CHECKING

from ask_github.github.catalogue import Catalogue
from ask_github.library.prompts import Prompts
from ask_github.readers.registry import READERS
from ask_github.readers.tools import tools_behind
from ask_github.routing.choices import Choices
from ask_github.routing.entries import choice_rules

if TYPE_CHECKING:
    from ask_github.routing.router import Routing

# A definition costs about a tenth of the turn that it may save. A less likely pick gets one line.
LIKELY = 0.1
_LEAST = 0.04
_PLAINLY_WANTED = 0.3
_TAUGHT = 1  # only an example in these very words scores this, and a correction must win


def suggested_tools(
    routing: "Routing", choices: Choices, catalogue: Catalogue, prompts: Prompts
) -> list[str]:
    """Best first. A look-up gets a write tool, or a tool beside its reader, only if it plainly wants it."""
    reader = choices.reader if choices.is_look_up else None

    def least(name: str) -> float:
        is_unlikely = reader or (choices.is_look_up and not catalogue.tools[name].read_only)
        return _PLAINLY_WANTED if is_unlikely else _LEAST

    replaced = tools_behind(READERS.keys() & {reader}).union(
        choice_rules(prompts).readers.get(reader or "", ())
    )
    replaced -= {name for name, score in routing.scores.items() if score == _TAUGHT}
    # Of the core tools, which every request is offered, only a likely one is worth a mention.
    offered = {*routing.picks, *(name for name in routing.core if routing.scores[name] >= LIKELY)} - replaced
    return [name for name in routing.ranked if name in offered and routing.scores[name] >= least(name)]
