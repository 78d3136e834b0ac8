"""What a step's arguments should find, worked out from the sample's world with none of the product's code."""

import re
from collections import Counter
from datetime import datetime
from itertools import takewhile
from statistics import fmean, median

from ask_github.evals.grounds import SAMPLE_MOMENT
from ask_github.sample.content import content
from ask_github.sample.world.model import DAY, HOUR, Pull
from ask_github.sample.world.organisation import repository, repository_names

SEVERITIES = ("critical", "high", "medium", "low")
PEOPLE = content("organisation")["people"]


def within(period, moment):
    if moment is None:
        return False
    if days := re.fullmatch(r"(<?)(\d+)d", period):
        return (moment < -int(days[2]) * DAY) == bool(days[1])
    first, last = (
        (datetime.fromisoformat(end) - SAMPLE_MOMENT).total_seconds() for end in period.split("..")
    )
    return first <= moment <= last


def state_of(item):
    return "merged" if getattr(item, "merged", None) else item.state


def named(rows):
    """`rows` are names, or pairs of a repository's name and a row's."""
    rows = [row if isinstance(row, tuple) else (None, row) for row in rows]
    is_mixed = len({place for place, _ in rows}) > 1
    return [f"{place}#{name}" if is_mixed else str(name) for place, name in rows]


def ranking(keys):
    return [f"{key} {n}" for key, n in sorted(Counter(keys).items(), key=lambda pair: (-pair[1], pair[0]))]


def runs_of(pull):
    return [run for run in repository(pull.repository).runs.values() if run.commit is pull.head]


def reviewers(pull):
    return {review.author for review in pull.reviews} - {pull.author}


KEEPS = {
    "author": lambda item, login: item.author == login,
    "assignee": lambda item, login: login in (item.assignees or ["none"]),
    "author_or_assignee": lambda item, login: login in (item.author, *item.assignees),
    "mentions": lambda item, login: any(f"@{login}" in one.body for one in (item, *item.comments)),
    "labels": lambda item, labels: set(labels) <= set(item.labels or ["none"]),
    "without_labels": lambda item, labels: set(labels).isdisjoint(item.labels),
    "milestone": lambda item, name: item.milestone == name,
    "base": lambda item, name: repository(item.repository).base_of(item) == name,
    "draft": lambda item, flag: item.draft == (flag == "true"),
    "review_requested": lambda item, login: login in item.requested,
    "reviewed_by": lambda item, login: login in reviewers(item),
    "review": lambda item, review: not item.reviews if review == "none" else item.decision == review,
    "checks": lambda item, state: state == "failing" and any(run.failure for run in runs_of(item)),
}
DATES = ("created", "updated", "closed", "merged")
MEASURES = {
    "comments": lambda item: len(item.comments),
    "size": lambda pull: sum(change.additions + change.deletions for change in pull.changes),
}


def items(places, asked, kind):
    dated = [event for event in DATES if event in asked]
    is_whole = dated or "group_by" in asked or asked.get("limit") == "0"
    state = asked.get("state", "all" if is_whole else "open")
    states = {"all": "open closed merged", "closed": "closed merged", "unmerged": "closed"}.get(state, state)
    found = [
        item
        for place in places
        for item in getattr(place, kind)
        if state_of(item) in states.split()
        and all(keeps(item, asked[name]) for name, keeps in KEEPS.items() if name in asked)
        and all(within(asked[event], getattr(item, event)) for event in dated)
    ]
    if by := asked.get("group_by"):
        keys = {
            "author": lambda i: [i.author],
            "label": lambda i: i.labels,
            "assignee": lambda i: i.assignees,
        }
        return ranking(
            key for item in found for key in keys.get(by, lambda i: [f"acme/{i.repository}"])(item)
        )
    if "median_time" in asked:
        hours = [(pull.merged - pull.created) / HOUR for pull in found]
        return [f"count {len(hours)}", f"median_hours {median(hours):.0f}", f"mean_hours {fmean(hours):.0f}"]
    sort = asked.get("sort", dated[0] if dated else "created" if state in ("open", "all") else "closed")
    measure = MEASURES.get(sort, lambda item: getattr(item, sort))
    found.sort(key=lambda item: (measure(item), item.created), reverse="oldest_first" not in asked)
    rows = [(item.repository, item.number) for item in found]
    return Scored(zip(rows, map(measure, found), strict=True)) if sort in MEASURES else rows


def commits(places, asked):
    [place] = places
    found = [
        commit
        for commit in place.resolve(asked.get("ref", "HEAD")).ancestry()
        if asked.get("author", commit.author) == commit.author
        and ("committed" not in asked or within(asked["committed"], commit.at))
        and ("path" not in asked or asked["path"] in [change.path for change in commit.changes])
    ]
    if "group_by" in asked:
        return ranking(commit.author for commit in found if not commit.author.endswith("[bot]"))
    return [commit.sha[:7] for commit in found]


def runs(places, asked):
    keeps = {"failed": lambda run: run.failure, "running": lambda run: run.running}.get(
        asked.get("state"), bool
    )
    return [
        str(run.number)
        for run in places[0].runs.values()
        if keeps(run)
        and asked.get("branch", run.branch) == run.branch
        and ("created" not in asked or within(asked["created"], run.created))
    ]


def ci(places, asked):
    def state(found):
        return "failing" if any(run.failure for run in found) else "passing"

    def of_branch(place):
        head = place.branches[name := asked.get("branch", place.default_branch)]
        return f"{name} {state(run for run in place.runs.values() if run.commit is head)}"

    place = places[0]
    if "pull" in asked:
        return [f"{asked['pull']} {state(runs_of(place.items[int(asked['pull'])]))}"]
    if "run" in asked:
        return [f"{asked['run']} {state([place.runs[int(asked['run'])]])}"]
    if "sha" in asked:
        return [f"{asked['sha']} {state(r for r in place.runs.values() if r.commit.sha[:7] == asked['sha'])}"]
    return sorted(((one.name, of_branch(one)) for one in places), key=lambda row: ("fail" not in row[1], row))


def alerts(places, asked):
    found = [
        (place.name, number)
        for place in places
        for scanner in ("dependabot", "code_scanning", "secret_scanning")
        for number, alert in enumerate(content("alerts")[scanner.replace("_", "-")].get(place.name, ()), 1)
        if alert.get("state", "open") == "open"
        and asked.get("scanner", scanner) == scanner
        and alert.get("severity", "critical") in asked.get("severity", SEVERITIES)
    ]
    return Unordered(found)


def latest(place):
    return next(release for release in place.releases if not release.prerelease)


def releases(places, asked):
    [place] = places
    if "pull" in asked or "sha" in asked:
        said = f"(#{asked.get('pull')})"
        holding = (
            release.tag
            for release in reversed(place.releases)
            if any(
                said in one.message or one.sha[:7] == asked.get("sha") for one in release.commit.ancestry()
            )
        )
        return [f"releases {tag}" for tag in holding][:1]
    if tag := asked.get("tag"):
        return [latest(place).tag] if tag == "latest" else [r.tag for r in place.releases if r.tag == tag]
    return [release.tag for release in place.releases]


def changes(places, asked):
    [place] = places
    if "sha" in asked:
        return [place.resolve(asked["sha"]).sha[:7]]
    base = latest(place).commit if asked["base"] == "latest" else place.resolve(asked["base"])
    between = takewhile(
        lambda commit: commit is not base, place.resolve(asked.get("head", "HEAD")).ancestry()
    )
    return [re.search(r"\(#(\d+)\)", commit.message)[1] for commit in between]


def activity(places, asked):
    """A row for each deed. Closing an issue is its assignee's, and only one person's reviews are listed."""
    user, team = asked.get("user"), asked.get("team")
    people = {user} if user else {login for login in PEOPLE if team in PEOPLE[login].get("teams", ())}
    found = []
    for item in (item for place in places for item in place.items.values()):
        deeds = [([item.author], [item.created])]
        if isinstance(item, Pull):
            deeds.append(([item.author], [item.merged]))
            deeds.append(([user], [r.at for r in item.reviews if r.author == user != item.author]))
        else:
            deeds.append((item.assignees, [item.closed]))
        for doers, moments in deeds:
            if (not people or people & set(doers)) and any(within(asked["period"], at) for at in moments):
                found.append((item.repository, item.number))
    return Unordered(found)


def folder(places, asked):
    start, files = asked.get("path", "").lstrip("/"), places[0].resolve(asked.get("ref", "HEAD")).files
    return sorted({path.removeprefix(start).split("/")[0] for path in files if path.startswith(start)})


def item(places, asked):
    return [f"{asked['number']} {state_of(places[0].items[int(asked['number'])])}"]


def mentioning(kind):
    def search(places, asked):
        word = re.sub(r'repo:\S+|"', "", asked["query"]).strip()
        return Unordered(
            (one.repository, one.number)
            for one in getattr(places[0], kind)
            if word in " ".join([one.title, one.body, *(each.body for each in one.remarks)]).lower()
        )

    return search


class Unordered(list):
    """Rows whose order is a matter of presentation."""


class Scored(dict):
    """Rows in order, each with its score. Those that tie may stand in any order."""


FACTS = {
    "issues": lambda places, asked: items(places, asked, "issues"),
    "pull_requests": lambda places, asked: items(places, asked, "pulls"),
    "item": item,
    "commits": commits,
    "runs": runs,
    "ci": ci,
    "alerts": alerts,
    "releases": releases,
    "changes": changes,
    "activity": activity,
    "file": folder,
    "search_issues": mentioning("issues"),
    "search_pull_requests": mentioning("pulls"),
    "search_code": lambda places, asked: Unordered(
        path.rpartition("/")[2]
        for path, text in places[0].head.files.items()
        if asked["query"].split()[0] in str(text)
    ),
    "search_repositories": lambda places, _: Unordered(place.name for place in places),
    "pull_request_read": lambda places, asked: [
        f"{asked['pullNumber']} {places[0].items[int(asked['pullNumber'])].state}"
    ],
    "list_branches": lambda places, _: sorted(places[0].branches),
    "list_tags": lambda places, _: releases(places, {}),
    "list_label": lambda places, _: sorted(
        {*content("organisation")["labels"], *(area for area, _ in places[0].spec["features"].values())}
    ),
    "list_repository_collaborators": lambda places, _: places[0].spec["people"],
    "get_team_members": lambda _, asked: [
        login for login, person in PEOPLE.items() if asked["team_slug"] in person.get("teams", ())
    ],
    "get_teams": lambda *_: ["acme"],
    "get_me": lambda *_: ["mina"],
    "actions_list": lambda *_: ["CI active", "Release active"],
}


def places_of(case, asked):
    named = re.search(
        r"acme/([a-z0-9-]+)", f"{case.request} {'' if 'all repos' in case.request else case.repo}"
    )
    name = asked.get("repo") or (named and named[1])
    return [repository(one) for one in ([name] if name else repository_names())]
