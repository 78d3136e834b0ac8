"""Discussions. Their numbers follow the last issue's."""

from collections.abc import Sequence

from ask_github.sample.content import Json, content
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.world.model import Repository, hours_ago


def _numbered(place: Repository) -> dict[int, Json]:
    return dict(enumerate(place.spec.get("discussions", ()), place.spec["items"] + 1))


def _category_id(place: Repository, name: str) -> str:
    return shapes.node_id("DIC", place.name, name)


def _page(call: Call, rows: list[Json]) -> tuple[Sequence[Json], Json]:
    """Unlike the other lists, these name their cursors even when there are none."""
    page, page_info = call.after_cursor(rows)
    return page, page_info | {name: page_info.get(name, "") for name in ("startCursor", "endCursor")}


def _find(call: Call) -> tuple[Repository, Json]:
    place, number = call.repository("get discussion"), call["discussionNumber"]
    if number not in _numbered(place):
        raise Refusal(f"Could not resolve to a Discussion with the number of {number}.")
    return place, _numbered(place)[number]


@tool
def list_discussions(call: Call) -> Json:
    place = call.repository("list discussions")
    rows = [
        {
            "number": number,
            "title": discussion["title"],
            "html_url": f"{place.url}/discussions/{number}",
            "user": {"login": discussion["author"]},
            "category": {"name": discussion["category"]},
            "created_at": call.time(hours_ago(discussion["created"])),
            "updated_at": call.time(hours_ago(discussion["created"] / 2)),
        }
        for number, discussion in _numbered(place).items()
        if call["category"] in (None, _category_id(place, discussion["category"]))
    ]
    page, page_info = _page(call, rows if call["direction"] == "ASC" else rows[::-1])
    return {"discussions": page or None, "pageInfo": page_info, "totalCount": len(rows)}


@tool
def list_discussion_categories(call: Call) -> Json:
    place = call.repository("list discussion categories")
    names = content("organisation")["discussion_categories"]
    page, page_info = _page(call, [{"id": _category_id(place, name), "name": name} for name in names])
    return {"categories": page, "pageInfo": page_info, "totalCount": len(names)}


@tool
def get_discussion(call: Call) -> Json:
    place, discussion = _find(call)
    return {
        "number": call["discussionNumber"],
        "title": discussion["title"],
        "body": discussion["body"],
        "url": f"{place.url}/discussions/{call['discussionNumber']}",
        "closed": False,
        "isAnswered": any(comment.get("answer") for comment in discussion["comments"]),
        "createdAt": call.time(hours_ago(discussion["created"])),
        "category": {"name": discussion["category"]},
    }


@tool
def get_discussion_comments(call: Call) -> Json:
    def shape(comment: Json) -> Json:
        replies = [shape({"body": body}) for body in comment.get("replies", ()) if call["includeReplies"]]
        row = {
            "id": shapes.node_id("DC", comment["body"]),
            "body": comment["body"],
            "isAnswer": comment.get("answer"),
        }
        return shapes.without_empty(row | {"replies": replies, "replyTotalCount": len(replies)})

    comments = _find(call)[1]["comments"]
    page, page_info = _page(call, comments)
    return {"comments": list(map(shape, page)) or None, "pageInfo": page_info, "totalCount": len(comments)}
