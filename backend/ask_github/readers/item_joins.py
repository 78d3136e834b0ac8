"""Adds to listed pull requests what only a read of each can tell."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ask_github.core.language import Sentence
from ask_github.readers.checks import CheckState
from ask_github.readers.item_finding import FoundItems
from ask_github.readers.items import Item
from ask_github.readers.pull_parts import has_failed_check_run, read_checks, read_pull
from ask_github.readers.reviews import is_review, verdicts
from ask_github.readers.source import Source, both

_MOST_CALLS = 128


def most_joined(parts: Collection[str]) -> int:
    """How many rows can be joined within one request's calls."""
    calls = bool({"size", "reviews"} & {*parts}) + ("reviews" in parts) + 2 * ("checks" in parts)
    return _MOST_CALLS // max(calls, 1)


async def unreviewed(source: Source, found: FoundItems) -> FoundItems:
    """A search for `review:none` also finds those whose reviews only comment, or were dismissed."""
    examined = found.items[: most_joined({"reviews"})]

    async def is_reviewed(position: int) -> bool:
        item = examined[position]
        reviews = await read_pull(source, item.place, item.number, "get_reviews", "all")
        return any(is_review(review, item.author) for review in reviews.rows or ())

    each = await source.each(range(len(examined)), is_reviewed)
    kept = [item for position, item in enumerate(examined) if each.done.get(position) is False]
    gaps = [*found.gaps, *each.gaps(lambda position: examined[position].reference)]
    if found.total != len(examined):
        gaps.append(
            Sentence(
                f"Reviews were read for only the first {len(examined)} that have no verdict.",
                f"승인이나 변경 요청이 없는 PR 중 처음 {len(examined)}개만 리뷰를 확인했습니다.",
            )
        )
    return FoundItems(kept, len(kept) if found.total == len(each.done) else None, tuple(gaps))


async def joined(
    source: Source, items: Sequence[Item], parts: Collection[str], *, likely_failing: bool = False
) -> tuple[list[Item], list[Sentence]]:
    """A row that could not be read stays as it was, and the gaps name it."""
    gaps: list[Sentence] = []

    async def with_details(item: Item) -> Item:
        place, number = item.place, item.number
        if "reviews" in parts:
            pull, reviews = await both(
                read_pull(source, place, number), read_pull(source, place, number, "get_reviews", "all")
            )
            item = replace(item, reviews=verdicts(pull.data, reviews.rows or []))
            return item.with_details(pull.data) if "size" in parts else item
        return item.with_details((await read_pull(source, place, number)).data) if "size" in parts else item

    async def with_checks(item: Item) -> Item:
        if "checks" not in parts:
            return item
        if likely_failing and await has_failed_check_run(source, item.place, item.number):
            return replace(item, checks=CheckState.FAILING)
        checks, unseen = await read_checks(source, item.place, item.number)
        gaps.extend(unseen)
        return replace(item, checks=checks.state if checks else None)

    async def join(position: int) -> Item:
        detailed, checked = await both(with_details(items[position]), with_checks(items[position]))
        return replace(detailed, checks=checked.checks)

    each = await source.each(range(len(items)), join)
    failures = each.gaps(lambda position: items[position].reference)
    return [each.done.get(position, item) for position, item in enumerate(items)], [*gaps, *failures]
