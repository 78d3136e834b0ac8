"""Rankings and medians over issues or pull requests."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import fmean, median

from ask_github.core.language import Sentence
from ask_github.readers.item_finding import FoundItems
from ask_github.readers.items import Item
from ask_github.readers.reader import Reading
from ask_github.readers.wording import Wording

Heading = Callable[[Wording], str]

_GROUPS: dict[str, tuple[str, Callable[[Item], Sequence[str | None]]]] = {
    "author": ("작성자", lambda item: [item.author]),
    "assignee": ("담당자", lambda item: item.assignees),
    "label": ("라벨", lambda item: item.labels),
    "milestone": ("마일스톤", lambda item: [item.milestone]),
    "repository": ("저장소", lambda item: [item.repository]),
}


@dataclass(frozen=True)
class ItemGroup:
    key: str
    count: int


@dataclass(frozen=True)
class TimeTaken:
    count: int
    median_hours: float | None
    mean_hours: float | None


def _gaps(found: FoundItems) -> list[Sentence]:
    read, total = len(found.items), found.total
    if total is None or read >= total:
        return list(found.gaps)
    partial = Sentence(
        f"Only {read:,} of the {total:,} could be read, so the figures are for those alone."
        " A shorter period would help.",
        f"{total:,}개 중 {read:,}개만 읽을 수 있어 그 범위의 수치입니다. 기간을 좁히면 전부 셀 수 있습니다.",
    )
    return [*found.gaps, partial]


def _total(found: FoundItems, w: Wording) -> str:
    return w.amount(found.total or len(found.items), exact=found.total is not None)


def grouped(found: FoundItems, by: str, heading: Heading, limit: int | None) -> Reading:
    korean, keys_of = _GROUPS[by]
    counts = Counter(key for item in found.items for key in keys_of(item) if key)
    groups = [
        ItemGroup(*pair) for pair in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0].casefold()))
    ]
    without = sum(not any(keys_of(item)) for item in found.items)
    # Cutting between equals would name a winner that there is not.
    shown = limit and groups and sum(group.count >= groups[:limit][-1].count for group in groups)

    def render(w: Wording) -> list[str]:
        lines = [f"{w.text(group.key)}: {w.amount(group.count, exact=found.complete)}" for group in groups]
        rest = w.t(f", {without:,} with no {by}", f", {korean} 없음 {without:,}개") if without else ""
        whole = f"{heading(w)}: {_total(found, w)}{rest}"
        if not groups:
            return [whole]
        title = w.t(by.capitalize().replace("ory", "orie") + "s, largest first", f"{korean} (많은 순)")
        first, *later = w.listing(
            title, lines, total=len(lines) if found.complete else None, limit=shown or None
        )
        return [f"{whole}\n\n{first}", *later]

    return Reading(groups, render, _gaps(found), total=len(groups) if found.complete else None)


def time_taken(found: FoundItems, ending: str, heading: Heading) -> Reading:
    """From opening to `ending`, which is merged or closed."""
    hours = [
        (datetime.fromisoformat(ended) - datetime.fromisoformat(item.created_at)) / timedelta(hours=1)
        for item in found.items
        if (ended := item.at(ending))
    ]

    def render(w: Wording) -> str:
        whole = f"{heading(w)}: {_total(found, w)}"
        if not hours:
            return whole
        middle, mean = (w.duration(timedelta(hours=figure(hours))) for figure in (median, fmean))
        en, ko = ("merge", "머지") if ending == "merged" else ("close", "닫힘")
        return whole + w.t(
            f"\n\nMedian time from opening to {en}: {middle} (mean {mean}).",
            f"\n\n생성부터 {ko}까지 걸린 시간의 중앙값: {middle} (평균 {mean}).",
        )

    figures = (round(median(hours), 2), round(fmean(hours), 2)) if hours else (None, None)
    return Reading(TimeTaken(len(hours), *figures), render, _gaps(found))
