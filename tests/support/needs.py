"""Things that a test may need from outside the project."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"


def require(present, reason):
    """Skip on a user's machine; fail in CI, which installs everything."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shared_file(name):
    """Other people's data, which the project may read but not hold."""
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return SHARED / name
