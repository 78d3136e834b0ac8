"""Every reader, in the order in which the agent sees them."""

from typing import Any

from ask_github.readers.activity import ACTIVITY
from ask_github.readers.alerts import ALERTS
from ask_github.readers.changes import CHANGES
from ask_github.readers.ci import CI
from ask_github.readers.commits import COMMITS
from ask_github.readers.file import FILE
from ask_github.readers.item import ITEM
from ask_github.readers.item_lists import ISSUES, PULL_REQUESTS
from ask_github.readers.reader import Reader
from ask_github.readers.releases import RELEASES
from ask_github.readers.runs import RUNS

_ALL: list[Reader[Any]] = [
    ISSUES,
    PULL_REQUESTS,
    ITEM,
    ACTIVITY,
    CI,
    RUNS,
    COMMITS,
    CHANGES,
    RELEASES,
    ALERTS,
    FILE,
]
READERS = {reader.name: reader for reader in _ALL}
