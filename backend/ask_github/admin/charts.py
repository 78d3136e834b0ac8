"""The geometry of the charts, in percent of the plot, so that they fit any width without a script."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import groupby
from typing import TYPE_CHECKING

from ask_github.admin.figures.periods import Grain

if TYPE_CHECKING:
    from ask_github.admin.views.index import Point

Values = Sequence[float | None]

_MOST_LABELS = 6
_LETTER_PIXELS = 6.1  # of a monospace font at 10 px


@dataclass(frozen=True)
class Axis:
    ticks: list[float]

    def height(self, value: float | None) -> float:
        return round(100 * (value or 0) / self.ticks[-1], 2)

    def y(self, value: float | None) -> float:
        return round(100 - self.height(value), 2)

    def paths(self, values: Values) -> tuple[str, str]:
        """A line through the middle of each period, broken where there is no value, and its lone points."""
        points = [
            None if value is None else f"{100 * (index + 0.5) / len(values):.2f},{self.y(value)}"
            for index, value in enumerate(values)
        ]
        runs = [list(filter(None, run)) for _, run in groupby(points, bool)]
        line = "".join(f"M{' '.join(run)}" for run in runs if len(run) > 1)
        return line, "".join(f"M{run[0]}h0" for run in runs if len(run) == 1)


def axis(series: Sequence[Values], *, stacked: bool, smallest_step: float) -> Axis:
    """Up to four round steps from zero."""
    columns = ([value or 0 for value in column] for column in zip(*series, strict=True))
    top = max(max(map(sum if stacked else max, columns), default=0), smallest_step)
    rough = max(top / 4, smallest_step)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return Axis([step * index for index in range(math.ceil(top / step - 1e-9) + 1)])


def labelled(count: int) -> list[int]:
    """The periods that get a label, counted back from the latest."""
    return list(range(count - 1, -1, -(1 if count <= 7 else math.ceil(count / _MOST_LABELS))))


def period_name(start: datetime, grain: Grain, zone: tzinfo, *, short: bool = False) -> str:
    local = start.astimezone(zone)
    day = f"{local.day} {local:%b}"
    names = {
        Grain.HOUR: (f"{local:%H:%M}", f"{day}, {local:%H:%M}"),
        Grain.DAY: (day, f"{local:%a} {day}"),
        Grain.MONTH: (f"{local:%b}", f"{local:%B %Y}"),
    }
    return names[grain][0 if short else 1]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float = 13

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and self.top < other.top + other.height and other.top < self.top + self.height


def scatter(points: Sequence["Point"], width: int, height: int) -> list[tuple[float, float, Box | None]]:
    """Each point in pixels, with the first free place beside it for its label."""
    dots = [(round(20 + p.x * (width - 40), 1), round(14 + p.y * (height - 28), 1)) for p in points]
    taken = [Box(x - 5, y - 5, 10, 10) for x, y in dots]
    placed = []
    for point, (x, y) in zip(points, dots, strict=True):
        length = len(point.tool) * _LETTER_PIXELS
        corners = [(left, y - 6.5 + shift) for shift in (0, -7, 7) for left in (x + 8, x - 8 - length)]
        corners += [(x - length * part, top) for part in (0.5, 0.1, 0.9) for top in (y - 19, y + 6)]
        inside = (Box(left, top, length) for left, top in corners if 0 <= left <= width - length)
        label = next((box for box in inside if not any(map(box.overlaps, taken))), None)
        taken += [label] if label else []
        placed.append((x, y, label))
    return placed
