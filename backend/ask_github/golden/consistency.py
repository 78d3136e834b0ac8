"""Refuses an edit that leaves a golden query or a macro naming something that does not exist."""

import re

from ask_github.core.errors import AskError, Layer, Status
from ask_github.github.catalogue import Catalogue
from ask_github.golden.answers import MACROS
from ask_github.golden.entry import GOLDEN
from ask_github.golden.helpers import HELPER_NAMES
from ask_github.golden.queries import GoldenQueries
from ask_github.golden.vocabulary import VOCABULARY
from ask_github.library.prompts import Prompts
from ask_github.plans.templates import variables

_FOLDERS = tuple(f"{kind.folder}/" for kind in (GOLDEN, VOCABULARY, MACROS))


def check_consistency(before: Prompts, after: Prompts) -> None:
    """An entry that an upgrade has already broken blocks no edit but its own."""
    changed = {path for path, _ in before.files.items() ^ after.files.items()}
    if not any(path.startswith(_FOLDERS) for path in changed) or not (faults := _faults(after)):
        return
    known = _faults(before).keys() - changed
    if new := [fault for path, fault in faults.items() if path not in known]:
        others = f" (and {len(new) - 1} more entries would break)" if len(new) > 1 else ""
        raise AskError(new[0] + others, Layer.CONFIGURATION, Status.INVALID)


def _faults(prompts: Prompts) -> dict[str, str]:
    """By the path of the entry that cannot work. Tools are not checked: they depend on the downstream."""
    faults = {}
    macros = prompts.entries(MACROS)
    defined = {name for text in macros.values() for name in re.findall(r"(?:macro|set)\s+(\w+)", text)}
    for name, text in macros.items():
        if unknown := min(variables(text) - HELPER_NAMES - defined, default=None):
            line = re.split(rf"\b{unknown}\b", text, maxsplit=1)[0].count("\n") + 1
            faults[MACROS.path(name)] = f"{MACROS.path(name)}, line {line}: {unknown} is no helper or macro"
    disabled = GoldenQueries(prompts, Catalogue((), prompts)).disabled
    return faults | {GOLDEN.path(name): why for name, why in disabled.items() if why.startswith(_FOLDERS)}
