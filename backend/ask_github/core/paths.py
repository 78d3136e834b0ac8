"""Where the shipped data folders are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the folders inside the package; a checkout holds them at its top.
_ROOT = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parents[1]

PROMPTS = _ROOT / "prompts"
MIGRATIONS = _ROOT / "alembic"
