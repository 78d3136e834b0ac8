"""Checks what the server depends on, and says how to mend what fails."""

from ask_github.cli.doctor import command  # noqa: F401 (registers it)
