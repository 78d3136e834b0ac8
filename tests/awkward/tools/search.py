"""Searches. GitHub reads an unknown qualifier as a word and finds nothing; here it is a fault."""

import re

from ask_github.sample import OWNER, VIEWER
from ask_github.sample.tools import issue_search, search, shapes
from ask_github.sample.tools.issue_search import of_pull
from ask_github.sample.tools.query import SCOPES, TERM, Query, among, count, date, one_of, user
from tests.awkward import oracle
from tests.awkward.tools.releases import listed_commit

STATES = {"success": "passing", "failure": "failing", "pending": "pending"}


class StrictQuery(Query):
    def __init__(self, call, endpoint, text, qualifiers):
        for _, name, _ in TERM.findall(text):
            if name and name.lower() not in (*qualifiers, *SCOPES, "in", "sort"):
                raise NotImplementedError(f"the qualifier {name}: in {text!r}")
        if re.search(r"[()]|:\S+ OR ", re.sub(r'"[^"]*"', "", text)):
            raise NotImplementedError(f"{text!r} needs advanced search, which the server does not ask for")
        super().__init__(call, endpoint, text, qualifiers)
        # Several authors mean any of them.
        authors = [each for each in self.clauses if each[0].name == "author" and not each[0].negated]
        if authors:
            others = [each for each in self.clauses if each not in authors]
            self.clauses = [*others, [term for clause in authors for term in clause]]


def _item_qualifiers(call):
    def place(item):
        return call.organisation.repository(item.repository)

    def asked(item):
        teams = getattr(item, "requested_teams", ())
        return [*getattr(item, "requested", ()), *(login for team in teams for login in oracle.members(team))]

    def decided(*decisions):
        return of_pull(lambda pull: oracle.decision(pull) in decisions)

    def checked(state):
        return of_pull(lambda pull: (oracle.checks(place(pull), pull).state or "pending") == state)

    teams = among(lambda item: [f"{OWNER}/{team}" for team in getattr(item, "requested_teams", ())])
    return issue_search.issue_qualifiers(call) | {
        "archived": one_of(
            true=lambda item: place(item).archived, false=lambda item: not place(item).archived
        ),
        "review": one_of(
            none=decided(None),
            required=of_pull(lambda pull: place(pull).needs_approval and not oracle.decision(pull)),
            approved=decided("APPROVED"),
            changes_requested=decided("CHANGES_REQUESTED"),
        ),
        "status": one_of(**{name: checked(state) for name, state in STATES.items()}),
        "review-requested": user(asked),
        "team-review-requested": teams,
        "review-involves": user(
            lambda item: [*asked(item), *(r.author for r in getattr(item, "reviews", ()))]
        ),
    }


def _item_text(query):
    """A pull request is also found by the SHA of one of its commits."""
    written = issue_search.searched_text(query)

    def text_of(item):
        commits = [*getattr(item, "commits", ()), getattr(item, "merge_commit", None)]
        return " ".join([written(item), *(commit.sha for commit in commits if commit)])

    return text_of


def _search_items(call, kind):
    text = call["query"] if f"is:{kind}" in call["query"] else f"is:{kind} {call['query']}"
    if call["owner"] and call["repo"] and "repo:" not in text:
        text = f"repo:{call['owner']}/{call['repo']} {text}"
    query = StrictQuery(call, "issues", text, _item_qualifiers(call))
    found = query.select(
        (item for place in query.repositories() for item in place.items.values()), _item_text(query)
    )
    if call["sort"] or query.values("sort"):
        query.sort(found, issue_search.ORDERS, "created")
    else:
        found.sort(key=lambda item: item.number * 7919 % 101)  # "best match" promises no order
    return query.results(found, lambda item: shapes.full_issue(call, item))


def search_issues(call):
    return _search_items(call, "issue")


def search_pull_requests(call):
    return _search_items(call, "pr")


def search_commits(call):
    when = date(call, lambda commit: commit.at)
    qualifiers = {
        "author": user(lambda commit: [commit.author]),
        "author-email": among(lambda commit: [shapes.email(commit.author)]),
        "author-date": when,
        "committer-date": when,
        "hash": lambda start: lambda commit: commit.sha.startswith(start),
        "merge": one_of(true=lambda commit: commit.merged_in, false=lambda commit: not commit.merged_in),
    }
    query = StrictQuery(call, "commits", call["query"], qualifiers)
    places = {
        each: place for place in query.repositories() if not place.empty for each in place.head.ancestry()
    }
    found = query.select(places, lambda commit: commit.message)
    query.sort(found, {"author-date": lambda commit: commit.at}, "author-date")

    def shape(commit):
        place = places[commit]
        return listed_commit(call, place, commit) | {
            "repository": {"full_name": place.full_name, "html_url": place.url}
        }

    return query.results(found, shape)


def search_repositories(call):
    qualifiers = {
        "language": among(lambda place: [place.spec["language"]]),
        "topic": among(lambda place: place.spec["topics"]),
        "stars": count(lambda place: place.spec["stars"]),
        "size": count(lambda place: 0 if place.empty else 900),
        "pushed": date(call, lambda place: place.head.at),
        "created": date(call, lambda place: place.created),
        "is": one_of(private=lambda _: True, public=lambda _: False),
        "archived": one_of(true=lambda place: place.archived, false=lambda place: not place.archived),
        "fork": one_of(true=lambda _: True, false=lambda _: True, only=lambda _: False),
    }
    query = StrictQuery(call, "repositories", call["query"].replace("@me", VIEWER), qualifiers)
    found = query.select(query.repositories(), lambda place: place.full_name)
    query.sort(
        found, {"stars": lambda place: place.spec["stars"], "updated": lambda place: place.head.at}, "stars"
    )
    return query.results(
        found, lambda place: search.found_repository(call, place) | {"archived": place.archived}
    )


TOOLS = [search_issues, search_pull_requests, search_commits, search_repositories]
