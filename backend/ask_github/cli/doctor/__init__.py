"""Checks what the server depends on, and says how to mend what fails."""
