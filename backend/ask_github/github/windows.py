"""Chooses numbered pages that overlap, since a list that shifts between two pages shows in no other way."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Window:
    size: int
    page: int = 1

    @property
    def start(self) -> int:
        return (self.page - 1) * self.size

    @property
    def end(self) -> int:
        return self.page * self.size


def window_after(passed: int, largest: int, limit: int | None = None) -> Window:
    """The page that holds the last of `passed` rows and as many further ones as can be had."""
    windows = (Window(size, max(passed - 1, 0) // size + 1) for size in range(largest, 0, -1))
    allowed = (window for window in windows if limit is None or window.end <= limit)
    best = max(allowed, key=lambda window: window.end, default=Window(largest))
    return best if best.end > passed else Window(largest, passed // largest + 1)
