"""The reader `activity`: what a person, a team or everyone did in a period."""

from collections.abc import Collection
from dataclasses import replace

from ask_github.core.dates import DateRange
from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers.item_filters import ItemFilter, same_login
from ask_github.readers.item_finding import FoundItems, Wanted, find_items
from ask_github.readers.items import Item
from ask_github.readers.pull_parts import read_pull
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InScope, ReadScope
from ask_github.readers.source import Source, together
from ask_github.readers.wording import Wording

_MOST_REVIEWED = 60
_FIRST_ROWS = 10
# By the name of the deed: whether it is of pull requests, the date that it sets, and whose it is.
_DEEDS = {
    "merged": (True, "merged", "author"),
    "opened_pull_request": (True, "created", "author"),
    "opened_issue": (False, "created", "author"),
    "closed_issue": (False, "closed", "assignee"),
}
_TITLES = {
    "merged": ("PRs merged", "머지된 PR"),
    "opened_pull_request": ("PRs opened", "올린 PR"),
    "opened_issue": ("Issues opened", "등록한 이슈"),
    "closed_issue": ("Issues closed", "닫힌 이슈"),
    "reviewed": ("PRs reviewed", "리뷰한 PR"),
}
_THEIR_TITLES = _TITLES | {
    "merged": ("Their PRs merged", "작성한 PR 중 머지된 것"),
    "closed_issue": ("Their assigned issues closed", "담당 이슈 중 닫힌 것"),
}


class ActivityArguments(InScope):
    user: str | None = None
    team: str | None = None
    period: str = "7d"


async def _members(source: Source, team: str, scope: ReadScope) -> tuple[str, list[str]]:
    org, _, slug = team.removeprefix("@").rpartition("/")
    org = (
        org
        or scope.owner
        or (scope.places[0].owner if scope.places else source.session.settings.default_owner or "")
    )
    if not org:
        raise ToolError(ErrorKind.BAD_ARGUMENTS, "Give the team as organisation/team.")
    if not (members := (await source.read("get_team_members", {"org": org, "team_slug": slug})).rows):
        raise ToolError(
            ErrorKind.NOT_FOUND,
            f"The team {org}/{slug} does not exist, is empty or is hidden from the token.",
        )
    return org, members


def _of_members(found: FoundItems, role: str, members: Collection[str]) -> FoundItems:
    """One search for all, since one for each member would use up the minute's searches."""

    def is_theirs(item: Item) -> bool:
        logins = [item.author] if role == "author" else item.assignees
        return any(same_login(login, member) for login in logins for member in members)

    kept = list(filter(is_theirs, found.items))
    return FoundItems(kept, len(kept) if found.complete else None, found.gaps)


async def _reviewed(source: Source, scope: ReadScope, login: str, period: DateRange) -> FoundItems:
    """A search knows who reviewed, but not when."""
    dates = {
        "updated": DateRange(period.start, source.period("..").end),
        "created": source.period(f"..{period.until}"),
    }
    found = await find_items(
        source, scope, ItemFilter(True, people={"reviewed_by": login}, dates=dates), Wanted("updated")
    )
    examined = found.items[:_MOST_REVIEWED]
    each = await source.each(
        range(len(examined)),
        lambda at: read_pull(source, examined[at].place, examined[at].number, "get_reviews", "all"),
    )
    kept = [
        examined[at]
        for at, reviews in each.done.items()
        if any(
            same_login(one["user"]["login"], login) and one["submitted_at"] in period
            for one in reviews.rows or ()
        )
    ]
    is_exact = found.complete and len(each.done) == len(found.items)
    return FoundItems(
        kept, len(kept) if is_exact else None, (*found.gaps, *each.gaps(lambda at: examined[at].reference))
    )


async def _read(source: Source, asked: ActivityArguments) -> Reading:
    scope, period = asked.scope, source.period(asked.period)
    login = asked.user and await source.login(asked.user)
    members: list[str] = []
    if asked.team:
        org, members = await _members(source, asked.team, scope)
        scope = scope if scope.places else replace(scope, owner=scope.owner or org)

    async def find(deed: str) -> FoundItems:
        if deed == "reviewed":
            return await _reviewed(source, scope, str(login), period)
        pulls, event, role = _DEEDS[deed]
        where = ItemFilter(
            pulls, "all" if event == "created" else event, {role: login} if login else {}, {event: period}
        )
        found = await find_items(source, scope, where, Wanted(event, rows=None) if members else Wanted(event))
        return _of_members(found, role, members) if members else found

    deeds = [*_DEEDS, *["reviewed"] * bool(login)]
    done = dict(zip(deeds, await together(*map(find, deeds)), strict=True))

    def render(w: Wording) -> list[str]:
        team = asked.team and f"{w.t('team', '팀')} {w.text(asked.team)}: {w.names(members)}"
        heading = w.heading(
            w.t("Activity", "활동"), scope.said(w), [w.period(period), login and w.text(login), team]
        )
        sections = []
        for deed, found in done.items():
            event = _DEEDS[deed][1] if deed in _DEEDS else "updated"
            lines = [
                item.line(w, event, placed=bool(scope.only), state=event in ("created", "updated"))
                for item in found.items
            ]
            title = w.t(*(_THEIR_TITLES if login or members else _TITLES)[deed])
            sections.append(
                w.listing(title, lines, total=found.total, limit=None if w.for_model else _FIRST_ROWS)
            )
        uncovered = (
            w.t("Direct pushes and comments", "직접 푸시와 댓글은")
            if login
            else w.t("Direct pushes, reviews and comments", "직접 푸시, 리뷰, 댓글은")
        )
        first = [
            heading,
            *(pages[0] for pages in sections),
            uncovered + w.t(" are not covered.", " 포함하지 않습니다."),
        ]
        return ["\n\n".join(first), *(page for pages in sections for page in pages[1:])]

    rows = [{"deed": deed} | item.as_row() for deed, found in done.items() for item in found.items]
    gaps: list[Sentence] = [gap for found in done.values() for gap in found.gaps]
    return Reading(rows, render, gaps, has_more=not all(found.complete for found in done.values()))


ACTIVITY = Reader(
    "activity",
    "Pull requests and issues that a user, a team or everyone opened, merged, closed or reviewed.",
    ActivityArguments,
    _read,
    needs=("search_issues",),
)
