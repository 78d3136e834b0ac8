"""Every reader, in the order in which the agent sees them."""

from typing import Any

from ask_github.readers.reader import Reader

_ALL: list[Reader[Any]] = []
READERS = {reader.name: reader for reader in _ALL}
