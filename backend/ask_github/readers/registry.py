"""Every reader, in the order in which the agent sees them."""

from typing import Any

from ask_github.readers.activity import ACTIVITY
from ask_github.readers.item import ITEM
from ask_github.readers.item_lists import ISSUES, PULL_REQUESTS
from ask_github.readers.reader import Reader

_ALL: list[Reader[Any]] = [
    ISSUES,
    PULL_REQUESTS,
    ITEM,
    ACTIVITY,
]
READERS = {reader.name: reader for reader in _ALL}
