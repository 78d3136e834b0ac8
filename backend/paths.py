"""Where the shipped data folders are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds the folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent

PROMPTS = _ROOT / "prompts"
MIGRATIONS = _ROOT / "alembic"
