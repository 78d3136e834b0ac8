"""A process's resident memory over time."""

import threading
import time
from statistics import linear_regression, median

import psutil

_SAMPLE_SECONDS = 0.05
_MOST_LATE_GROWTH = 0.03


class MemoryWatch:
    def __init__(self, process):
        self.samples = []
        """Seconds since the start, and megabytes."""
        self._process = psutil.Process(process.pid)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._sample)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._stop.set()
        self._thread.join()

    @property
    def peak(self):
        return max(mb for _, mb in self.samples)

    def _sample(self):
        started = time.monotonic()
        while not self._stop.wait(_SAMPLE_SECONDS):
            self.samples.append((time.monotonic() - started, self._process.memory_info().rss / 1e6))


def check_level(samples):
    """Whether the line fitted to the second half rises by under 3%, and what was found."""
    end = samples[-1][0]
    late = [(at, mb) for at, mb in samples if at >= end / 2]
    slope = linear_regression(*zip(*late, strict=True)).slope
    growth = slope * end / 2 / median(mb for _, mb in late)
    tenths = (median(mb for at, mb in samples if min(int(at / end * 10), 9) == n) for n in range(10))
    return growth < _MOST_LATE_GROWTH, (
        f"MB by tenths of the run: {' '.join(f'{mb:.0f}' for mb in tenths)};"
        f" {growth:+.1%} over the second half, or {slope * 60:+.2f} MB a minute"
    )
