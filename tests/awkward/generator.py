"""A seeded organisation. It has the sample's people and teams, and nothing else of the sample's."""

from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from ask_github.sample import VIEWER, TokenKind
from ask_github.sample.content import content
from ask_github.sample.world.model import DAY, DEPENDABOT, GHOST, HOUR, Comment, Issue, identifier
from tests.awkward.history import FILES, play
from tests.awkward.model import AwkwardWorld, OutsideStatus, Pull, WorldAlert, WorldRepository
from tests.awkward.runs import add_runs

PEOPLE = ["mina", "jihoon", "seoyeon", "priya", "tomasz", "lena", "kenji"]
NAMES = ["web", "api", "tests", "actions", "docs", "billing", "ci", "app.js", "data-sync", "releases"]
LABELS = ["bug", "enhancement", "p1", "good first issue", "documentation"]
SCANNERS = ["dependabot", "code-scanning", "secret-scanning"]
SEVERITIES = ["critical", "high", "medium", "low"]
# A title holds no number, login or word of state, so that an answer's own words can be told from it.
VERBS = ["Tidy", "Cache", "Rename", "Speed up", "Document", "Split", "Don't drop", "Trim & sort"]
NOUNS = ["the cart", "invoices", "the importer", "avatars", "coupons", "the sitemap", "장바구니", "webhooks"]
ZONES = ["UTC", "Asia/Seoul"]
FIRST_MONDAY = datetime(2026, 12, 7, tzinfo=UTC)


def generate(seed, *, open_issues=0, repositories=0):
    """The first repository is the busy one, and has the `open_issues`."""
    random = Random(seed)
    now = FIRST_MONDAY + timedelta(days=seed, hours=random.choice([2, 9, 15, 22]))
    names = random.sample(NAMES, 4) + [f"service-{rank}" for rank in range(repositories - 6)]
    places = [_repository(random, names[0], 70, open_issues or random.choice([25, 25, 140]))]
    places += [_repository(random, name, 22 if name in NAMES else 8, 8) for name in names[1:]]
    places += [_repository(random, "legacy", 8, 4), _repository(random, "placeholder", 0, 0)]
    places[-2].archived = True
    token = TokenKind.FINE_GRAINED if seed % 5 == 4 else TokenKind.CLASSIC
    return AwkwardWorld(seed, now.astimezone(ZoneInfo(ZONES[seed % 3 == 2])), places, token)


def _repository(random, name, pulls, open_issues):
    default_branch = random.choice(["main", "main", "master", "develop", "trunk"])
    spec = {
        "default_branch": default_branch,
        "description": "Part of the shop",
        "language": "Python",
        "topics": [],
        "stars": random.randrange(50),
        "people": PEOPLE,
        "features": {},
    }
    items = [_issue(random, name, is_open=True) for _ in range(open_issues)]
    items += [_issue(random, name, is_open=False) for _ in range(min(open_issues, 20))]
    items += [_pull(random, name, default_branch) for _ in range(pulls)]
    if pulls > 50 and random.random() < 0.4:
        items += [_old_pull_touched_by_a_bot(random, name) for _ in range(110)]
    items.sort(key=lambda item: item.created)
    for number, item in enumerate(items, 101):
        item.number = number
        if isinstance(item, Pull) and not item.branch:
            item.branch = f"{random.choice(['feat', 'fix'])}/topic-{number}"
    place = WorldRepository(name, spec, {item.number: item for item in items}, None, [], empty=not pulls)
    place.needs_approval = random.random() < 0.7
    play(random, place)
    for pull in place.pulls:
        _add_reviews(random, pull)
    if not place.empty:
        add_runs(random, place)
        _add_alerts(random, place)
    return place


def _age(random):
    return -random.randrange(3 * HOUR, random.choice([6, 16, 16, 60, 200]) * DAY)


def _common(random, name, created):
    return {
        "repository": name,
        "number": 0,
        "title": f"{random.choice(VERBS)} {random.choice(NOUNS)}",
        "body": "As discussed.",
        "author": random.choice([*PEOPLE, *PEOPLE, GHOST]),
        "created": created,
        "labels": random.sample(LABELS, random.choice([0, 1, 1, 2])),
        "comments": [
            _remark(random, random.choice(PEOPLE), created + 60 * rank)
            for rank in range(1, random.choice([1, 1, 2, 3, 9]))
        ],
    }


def _remark(random, author, at, verdict="", commit_sha=""):
    return Comment(random.randrange(10**9, 10**10), author, "Noted.", at, verdict, commit_sha=commit_sha)


def _issue(random, name, *, is_open):
    issue = Issue(**_common(random, name, _age(random)), thumbs_up=random.choice([0, 0, 1, 4, 12]))
    issue.assignees = random.sample(PEOPLE, random.choice([0, 0, 1, 1, 2]))
    if not is_open:
        issue.closed = random.randrange(issue.created + HOUR, -HOUR)
        issue.reason = random.choice(["completed", "completed", "not_planned"])
    return issue


def _pull(random, name, default_branch):
    pull = Pull(**_common(random, name, _age(random)), branch="", edits=random.sample(FILES, 2))
    fate, origin = random.random(), random.random()
    if fate < 0.65:
        pull.closed = random.randrange(pull.created + HOUR, min(pull.created + 9 * DAY, -HOUR))
        pull.merged = pull.closed if fate < 0.55 else None
        pull.closed_by = random.choice(PEOPLE)
    else:
        pull.draft, pull.conflicts = random.random() < 0.2, random.random() < 0.15
        pull.requested_teams = random.sample(
            sorted(content("organisation")["teams"]), random.choice([0, 0, 1])
        )
        pull.assignees = random.sample(PEOPLE, random.choice([0, 0, 1]))
    if origin < 0.12:
        pull.author, pull.fork_owner, pull.branch = "kenji", "kenji", default_branch
    elif origin < 0.22:
        pull.author, pull.labels = DEPENDABOT, ["dependencies"]
    if random.random() < 0.4:
        state = random.choice(["success", "success", "failure", "error", "pending"])
        pull.statuses = [OutsideStatus("jenkins/build", "success" if pull.merged else state)]
    if random.random() < 0.2:
        state = "success" if pull.merged else random.choice(["success", "neutral", "failure"])
        pull.statuses.append(OutsideStatus("codecov/patch", state, is_check=True))
    return pull


def _old_pull_touched_by_a_bot(random, name):
    created = -random.randrange(220 * DAY, 320 * DAY)
    pull = Pull(**_common(random, name, created), branch="", edits=random.sample(FILES, 1))
    pull.closed = pull.merged = created + random.randrange(HOUR, 3 * DAY)
    pull.comments.append(_remark(random, "github-actions[bot]", -random.randrange(60, HOUR)))
    return pull


def _add_reviews(random, pull):
    others = [login for login in PEOPLE if login != pull.author]
    stories = [
        ["APPROVED"],
        ["APPROVED"],
        ["COMMENTED"],
        ["CHANGES_REQUESTED"],
        ["DISMISSED"],
        ["APPROVED", "COMMENTED"],
        ["CHANGES_REQUESTED", "COMMENTED"],
        ["CHANGES_REQUESTED", "APPROVED"],
        ["APPROVED", "CHANGES_REQUESTED"],
    ]
    reviewers = random.sample([*others, GHOST], random.choice([0, 1, 1, 2, 3]))
    said = [(login, verdict) for login in reviewers for verdict in random.choice(stories)]
    if said and pull.author != GHOST and random.random() < 0.4:
        # A reply to a comment on the code is stored as a review. Enough of them fill a page.
        said[1:1] = [(pull.author, "COMMENTED")] * random.choice([1, 1, 2, 35])
    said = [(login, verdict) for login, verdict in said if not login == pull.author == GHOST]
    stale = random.random() < 0.2
    for rank, (login, verdict) in enumerate(said):
        reviewed = pull.commits[0] if stale else pull.head
        pull.reviews.append(_remark(random, login, pull.created + 900 + 30 * rank, verdict, reviewed.sha))
    if pull.closed is None:
        waiting = [login for login in others if login not in reviewers or random.random() < 0.15]
        pull.requested = [login for login in waiting if random.random() < (0.4 if login == VIEWER else 0.1)]
        if pull.author != VIEWER and random.random() < 0.2:
            pull.pending_review = Comment(identifier(pull.url), VIEWER, "", -60, "PENDING")


def _add_alerts(random, place):
    place.scanners_off = frozenset(scanner for scanner in SCANNERS if random.random() < 0.2)
    for scanner in SCANNERS:
        secret = scanner == "secret-scanning"
        sizes = [0, 1, 2] if secret else [0, 2, 4, 7, 7, 7, 45, 130 if place.name in NAMES else 0]
        for number in range(1, 1 + random.choice(sizes) * (scanner not in place.scanners_off)):
            ended = "resolved" if secret else random.choice(["fixed", "dismissed"])
            severity = "" if secret else random.choices(SEVERITIES, [1, 2, 3, 3])[0]
            state = "open" if random.random() < 0.8 else ended
            place.alerts.append(WorldAlert(scanner, number, severity, state, (number - 200) * DAY))
