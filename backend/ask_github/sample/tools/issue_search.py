"""Search over issues and pull requests."""

from collections.abc import Callable

from ask_github.sample import OWNER
from ask_github.sample.content import Json
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, tool
from ask_github.sample.tools.query import Qualifier, Query, Test, among, count, date, one_of, user
from ask_github.sample.world.model import Issue, Pull
from ask_github.sample.world.runs import run_of

FILLER = "a about an and any are bug for in is issue issues of on or problem related that the to when with"
STEM_LENGTH = 5

ORDERS: dict[str, Callable[[Issue], int]] = {
    "created": lambda item: item.created,
    "updated": lambda item: item.updated,
    "comments": lambda item: len(item.comments),
    "reactions": lambda item: item.thumbs_up,
    "reactions-+1": lambda item: item.thumbs_up,
    "interactions": lambda item: item.thumbs_up + len(item.comments),
}


def of_pull(test: Callable[[Pull], object]) -> Test:
    return lambda item: isinstance(item, Pull) and test(item)


def _commenters(item: Issue) -> list[str]:
    return [remark.author for remark in item.remarks]


def _mentioned(item: Issue) -> list[str]:
    text = " ".join([item.body, *(remark.body for remark in item.remarks)])
    return [word[1:].rstrip(".,:?") for word in text.split() if word.startswith("@")]


def _is_linked(call: Call, item: Issue) -> bool:
    if isinstance(item, Pull):
        return item.closes is not None
    return any(pull.closes == item.number for pull in call.organisation.repository(item.repository).pulls)


def issue_qualifiers(call: Call) -> dict[str, Qualifier]:
    def ci(*conclusions: str | None) -> Test:
        place_of = call.organisation.repository
        return of_pull(lambda pull: run_of(place_of(pull.repository), pull).conclusion in conclusions)

    states: dict[str, Test] = {"open": lambda item: not item.closed, "closed": lambda item: item.closed}
    kinds: dict[str, Test] = {"issue": lambda item: not isinstance(item, Pull), "pr": of_pull(bool)}
    draft = of_pull(lambda pull: pull.draft)
    requested = user(lambda item: getattr(item, "requested", ()))
    return {
        "is": one_of(
            **states,
            **kinds,
            **dict.fromkeys(["private", "unlocked"], lambda _: True),
            **dict.fromkeys(["public", "locked"], lambda _: False),
            merged=of_pull(lambda pull: pull.merged),
            unmerged=of_pull(lambda pull: not pull.merged),
            draft=draft,
        ),
        "state": one_of(**states),
        "type": one_of(**kinds),
        "draft": one_of(true=draft, false=lambda item: not draft(item)),
        "archived": one_of(true=lambda _: False, false=lambda _: True),
        "no": one_of(
            label=lambda item: not item.labels,
            assignee=lambda item: not item.assignees,
            milestone=lambda item: not item.milestone,
            project=lambda _: True,
        ),
        "review": one_of(
            none=of_pull(lambda pull: not pull.reviews),
            required=of_pull(lambda pull: pull.decision == "required"),
            approved=of_pull(lambda pull: pull.decision == "approved"),
            changes_requested=of_pull(lambda pull: pull.decision == "changes_requested"),
        ),
        "status": one_of(success=ci("success"), failure=ci("failure", "cancelled"), pending=ci(None)),
        "linked": one_of(**dict.fromkeys(["pr", "issue"], lambda item: _is_linked(call, item))),
        "author": user(lambda item: [item.author]),
        "assignee": lambda login: (
            (lambda item: item.assignees) if login == "*" else user(lambda item: item.assignees)(login)
        ),
        "commenter": user(_commenters),
        "mentions": user(_mentioned),
        "involves": user(lambda item: [item.author, *item.assignees, *_commenters(item), *_mentioned(item)]),
        "review-requested": requested,
        "user-review-requested": requested,
        "reviewed-by": user(lambda item: [review.author for review in getattr(item, "reviews", ())]),
        "label": among(lambda item: item.labels),
        "milestone": among(lambda item: [item.milestone]),
        "reason": among(lambda item: [item.reason, item.reason.replace("_", " ")]),
        "language": among(lambda item: [call.organisation.repository(item.repository).spec["language"]]),
        "base": lambda name: of_pull(
            lambda pull: name == call.organisation.repository(pull.repository).base_of(pull)
        ),
        "head": lambda name: of_pull(lambda pull: pull.branch.startswith(name.removeprefix(f"{OWNER}:"))),
        "comments": count(ORDERS["comments"]),
        "reactions": count(ORDERS["reactions"]),
        "interactions": count(ORDERS["interactions"]),
        "created": date(call, ORDERS["created"]),
        "updated": date(call, ORDERS["updated"]),
        "closed": date(call, lambda item: item.closed),
        "merged": date(call, lambda item: getattr(item, "merged", None)),
    }


def _query(call: Call, kind: str) -> Query:
    text = call["query"] if f"is:{kind}" in call["query"] else f"is:{kind} {call['query']}"
    if call["owner"] and call["repo"] and "repo:" not in text:
        text = f"repo:{call['owner']}/{call['repo']} {text}"
    return Query(call, "issues", text, issue_qualifiers(call))


def searched_text(query: Query) -> Callable[[Issue], str]:
    title, body, comments = map(query.searches, ("title", "body", "comments"))

    def text_of(item: Issue) -> str:
        remarks = [remark.body for remark in item.remarks] if comments else []
        return "\n".join([item.title * title, item.body * body, *remarks])

    return text_of


def _matches(query: Query) -> list[Issue]:
    items = [item for place in query.repositories() for item in place.items.values()]
    found = query.select(items, searched_text(query))
    query.sort(found, ORDERS, "created")
    return found


def exact_search(call: Call, kind: str) -> Json:
    query = _query(call, kind)
    return query.results(_matches(query), lambda item: shapes.full_issue(call, item))


@tool
def search_pull_requests(call: Call) -> Json:
    return exact_search(call, "pr")


@tool
def search_issues(call: Call) -> Json:
    """Stands in for GitHub's matching by meaning: most of the words must occur, by their stems."""
    query = _query(call, "issue")
    loose = [
        clause
        for clause in query.clauses
        if len(clause) == 1 and not clause[0].name and not clause[0].negated
    ]
    query.clauses = [clause for clause in query.clauses if clause not in loose]
    words = [term.value.rstrip("?.,") for (term,) in loose]
    words = [word for word in words if word not in FILLER.split()] or words
    stems = {word if " " in word else word.removesuffix("s")[:STEM_LENGTH] for word in words}
    found, text_of = _matches(query), searched_text(query)

    def hits(text: str) -> int:
        return sum(map(text.lower().__contains__, stems))

    if stems:
        found = [issue for issue in found if hits(text_of(issue)) > len(stems) / 2]
        if not call["sort"] and not query.values("sort"):
            found.sort(key=lambda issue: -hits(issue.title) - hits(text_of(issue)))
    return query.results(found, lambda issue: shapes.full_issue(call, issue))
