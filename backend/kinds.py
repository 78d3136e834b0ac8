"""Every kind of entry that operators can edit."""

from typing import Any

from backend.agent.routing_entries import CORE, EXAMPLES
from backend.agent.system import SYSTEM
from backend.errors import AskError, Layer, Status
from backend.github.notes import TOOL_NOTES
from backend.github.references import REFERENCES
from backend.github.unsupported import UNSUPPORTED
from backend.golden.consistency import check_references
from backend.golden.entry import GOLDEN
from backend.golden.guides import GUIDES
from backend.golden.templates import MACROS
from backend.golden.vocabulary import VOCABULARY
from backend.library.kind import Kind
from backend.library.library import Library
from backend.library.prompts import Prompts, shipped_prompts
from backend.results.views import VIEWS
from backend.store.database import Database
from backend.writes.policy import POLICY, policy_of

KINDS: tuple[Kind[Any], ...] = (
    GOLDEN,
    GUIDES,
    SYSTEM,
    EXAMPLES,
    TOOL_NOTES,
    VIEWS,
    CORE,
    VOCABULARY,
    MACROS,
    REFERENCES,
    UNSUPPORTED,
    POLICY,
)


def open_library(database: Database) -> Library:
    return Library(database, KINDS, _check_together)


def _check_together(before: Prompts, prompts: Prompts) -> None:
    check_references(before, prompts)
    policy_of(prompts)
    for name in shipped_prompts().entries(SYSTEM).keys() - prompts.entries(SYSTEM).keys():
        raise AskError(f"{SYSTEM.path(name)} can be edited but not removed.", Layer.REQUEST, Status.INVALID)
    for path in sorted(prompts.files.keys() - before.files.keys() - shipped_prompts().files.keys()):
        if path.startswith((f"{SYSTEM.folder}/", f"{CORE.folder}/")) and not path.startswith("system/team"):
            message = f"{path}: nothing reads this name. Edit a shipped entry, or add system/team*.md."
            raise AskError(message, Layer.REQUEST, Status.INVALID)
