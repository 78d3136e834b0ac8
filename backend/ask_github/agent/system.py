"""The entries of prompts/system."""

from ask_github.library.kind import Kind, LineError


def _parse(text: str) -> str:
    if not text.strip():
        raise LineError(1, "a system prompt cannot be empty")
    return text.strip()


SYSTEM = Kind("system", ".md", _parse)
