"""Things that a test may need from outside the project."""

import os

import pytest


def require(present, reason):
    """Skip on a user's machine; fail in CI, which installs everything."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
