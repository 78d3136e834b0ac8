"""Many patterns that each start with fixed text, sought in one pass."""

import re
from collections.abc import Iterator

import re2

_FIXED_START = re.compile(r"""(?:[\w:/"=-]|\\[.?]|\[\w+\])+(?![?*+{])""")


class PatternSet:
    """RE2 says whose starts a text holds, and only those run. It has no lookaround, so it cannot run them."""

    def __init__(self, *patterns: str) -> None:
        """None may have a choice outside brackets."""
        self._patterns = patterns
        self._starts = re2.Set.SearchSet()
        for pattern in patterns:
            if (start := _FIXED_START.match(pattern)) is None:
                raise ValueError(f"{pattern} does not start with fixed text.")
            self._starts.Add(start[0])
        self._starts.Add("^")  # RE2 reports a failure as no match at all, which this tells from a true none
        self._starts.Compile()

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        """Every match of each pattern, in no order."""
        count = len(self._patterns)
        for index in sorted(self._starts.Match(text.encode(errors="replace")) or range(count)):
            if index < count:
                yield from re.finditer(self._patterns[index], text, re.ASCII)
