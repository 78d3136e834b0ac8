"""What GitHub's server sends in place of a file that it could not read."""

import json
import re

from ask_github.results.result import Page

_REPLY = re.compile(r'Resolved potential matches.*?(\[".*"\])')


def similar_paths(page: Page) -> list[str]:
    """Up to three that end like the one asked for, a folder's with a slash. Empty for any other reply.

    The server also searches the tree when reading fails, and then finds the file itself.
    """
    found = None if page.uri else _REPLY.match(page.text)
    try:
        return list(json.loads(found[1])) if found else []
    except ValueError:
        return []
