"""Every kind of entry that operators can edit."""

from typing import Any

from ask_github.agent.guides import GUIDES
from ask_github.agent.system import SYSTEM
from ask_github.core.errors import AskError, Layer, Status
from ask_github.github.notes import TOOL_NOTES
from ask_github.github.unsupported import UNSUPPORTED
from ask_github.golden.answers import MACROS
from ask_github.golden.consistency import check_consistency
from ask_github.golden.entry import GOLDEN
from ask_github.golden.vocabulary import VOCABULARY
from ask_github.library.kind import Kind
from ask_github.library.library import Library
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.plans.fetch_rules import FETCH_RULES
from ask_github.results.views import VIEWS
from ask_github.routing.entries import CORE, EXAMPLES
from ask_github.routing.lessons import CHOICES
from ask_github.store.database import Database
from ask_github.writes.policy import POLICY, policy_of

KINDS: tuple[Kind[Any], ...] = (
    GOLDEN,
    GUIDES,
    SYSTEM,
    EXAMPLES,
    CHOICES,
    TOOL_NOTES,
    VIEWS,
    CORE,
    VOCABULARY,
    MACROS,
    FETCH_RULES,
    UNSUPPORTED,
    POLICY,
)


def open_library(database: Database) -> Library:
    return Library(database, KINDS, _check_together)


def _check_together(before: Prompts, prompts: Prompts) -> None:
    check_consistency(before, prompts)
    policy_of(prompts)
    for name in shipped_prompts().entries(SYSTEM).keys() - prompts.entries(SYSTEM).keys():
        raise AskError(f"{SYSTEM.path(name)} can be edited but not removed.", Layer.REQUEST, Status.INVALID)
    for path in sorted(prompts.files.keys() - before.files.keys() - shipped_prompts().files.keys()):
        if path.startswith((f"{SYSTEM.folder}/", f"{CORE.folder}/")) and not path.startswith("system/team"):
            message = f"{path}: nothing reads this name. Edit a shipped entry, or add system/team*.md."
            raise AskError(message, Layer.REQUEST, Status.INVALID)
