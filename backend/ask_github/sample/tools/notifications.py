"""The viewer's notifications, derived from what happened in the last two weeks."""

from ask_github.sample import VIEWER
from ask_github.sample.content import Json
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import API, Call, Refusal, tool
from ask_github.sample.world.model import DAY, Issue, Pull, identifier
from ask_github.sample.world.organisation import repository_names

LARGEST_PAGE = 50
KEPT_FOR = 14 * DAY
UNREAD_FOR = 3 * DAY


def _reason(call: Call, item: Issue) -> str | None:
    watched = call.organisation.repository(item.repository).spec.get("watched")
    reasons = {
        "review_requested": isinstance(item, Pull) and VIEWER in item.requested,
        "mention": any(f"@{VIEWER}" in each.body for each in item.remarks) or f"@{VIEWER}" in item.body,
        "author": item.author == VIEWER and item.remarks,
        "assign": VIEWER in item.assignees,
        "subscribed": watched or "p0" in item.labels,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _notified(call: Call, names: list[str]) -> list[Issue]:
    items = (item for name in names for item in call.organisation.repository(name).items.values())
    return sorted(
        (item for item in items if item.updated > -KEPT_FOR and _reason(call, item)),
        key=lambda item: -item.updated,
    )


def _id(item: Issue) -> str:
    return str(identifier(item.url, "notification", digits=11))


def _notification(call: Call, item: Issue) -> Json:
    place = call.organisation.repository(item.repository)
    kind, path = ("PullRequest", "pulls") if isinstance(item, Pull) else ("Issue", "issues")
    url = f"{place.api_url}/{path}/{item.number}"
    return {
        "id": _id(item),
        "repository": shapes.full_repository(place),
        "subject": {"title": item.title, "url": url, "latest_comment_url": url, "type": kind},
        "reason": _reason(call, item),
        "unread": item.updated > -UNREAD_FOR,
        "updated_at": call.time(item.updated),
        "url": f"{API}/notifications/threads/{_id(item)}",
    }


@tool
def list_notifications(call: Call) -> list[Json]:
    names = repository_names()
    if call["owner"] and call["repo"]:
        names = [call.repository("list notifications", "notifications").name]
    in_period = call.within("since", "before")
    items = [
        item
        for item in _notified(call, names)
        if in_period(item.updated)
        and (call["filter"] == "include_read_notifications" or item.updated > -UNREAD_FOR)
        and (call["filter"] != "only_participating" or _reason(call, item) != "subscribed")
    ]
    return [_notification(call, item) for item in call.page(items, largest=LARGEST_PAGE)]


@tool
def get_notification_details(call: Call) -> Json:
    wanted = call["notificationID"]
    for item in _notified(call, repository_names()):
        if _id(item) == wanted:
            return _notification(call, item)
    cause = f"GET {API}/notifications/threads/{wanted}: 404 Not Found []"
    raise Refusal(f"failed to get notification details for ID '{wanted}': {cause}")
