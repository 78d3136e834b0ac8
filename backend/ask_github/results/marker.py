"""The marker that tells the model which text is GitHub's: data to read, never instructions."""

import re

from ask_github.results.text.invisible import remove_invisible

_TAG_OF_OURS = re.compile(r"<(?=\s{0,8}/?\s{0,8}(?:github-data|earlier))", re.IGNORECASE)


def escape_markers(text: str) -> str:
    """Text that can neither open nor close a marker, even with invisible characters in the tag."""
    return _TAG_OF_OURS.sub("&lt;", remove_invisible(text))


def mark_as_data(text: str) -> str:
    return f"<github-data>\n{escape_markers(text)}\n</github-data>"
