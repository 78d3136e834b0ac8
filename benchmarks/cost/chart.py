"""Cents a task, by kind and contender, as an SVG bar chart."""

from benchmarks.cost.contenders import TITLES
from benchmarks.cost.runs import Json
from benchmarks.cost.tasks import KINDS

_COLOURS = dict(zip(TITLES, ("#24292f", "#57606a", "#8c959f", "#c2c9d1", "#79b8ff", "#0550ae"), strict=True))
_WIDTH, _LEFT, _LONGEST, _TOP, _BAR, _GAP = 760, 130, 570, 60, 11, 14


def chart(summary: Json) -> str:
    groups = summary["by_kind"]
    scale = _LONGEST / max(each["cents"] for figures in groups.values() for each in figures.values())
    shapes = [
        '<text x="12" y="20" font-size="13" font-weight="bold">US cents a task, every turn counted</text>'
    ]
    x = 12
    for name in groups["all"]:
        title, colour = TITLES[name], _COLOURS[name]
        shapes.append(f'<rect x="{x}" y="32" width="10" height="10" fill="{colour}"/>')
        shapes.append(f'<text x="{x + 14}" y="41">{title}</text>')
        x += 28 + 6 * len(title)
    y = _TOP
    for kind, figures in groups.items():
        shapes.append(
            f'<text x="12" y="{y + 3 * _BAR - 2}" font-size="12">{KINDS.get(kind, "All tasks")}</text>'
        )
        for name, each in figures.items():
            cents, colour = each["cents"], _COLOURS[name]
            length = round(cents * scale)
            shapes.append(f'<rect x="{_LEFT}" y="{y}" width="{length}" height="{_BAR - 1}" fill="{colour}"/>')
            shapes.append(
                f'<text x="{_LEFT + length + 4}" y="{y + _BAR - 2}" font-size="10">{cents:.1f}</text>'
            )
            y += _BAR
        y += _GAP
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {y}" width="{_WIDTH}" '
        'font-family="sans-serif" font-size="11" fill="#1f2328">'
    )
    return "\n".join([opening, '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"])
