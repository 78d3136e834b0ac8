"""Commits, branches, tags and releases, played from a repository's pull requests."""

from ask_github.sample.world.model import DAY, HOUR, REGULAR, Change, digest
from tests.awkward.model import Commit, Release

FILES = ["src/cart.py", "src/orders.py", "src/billing/tax.py", "src/billing/refund.py", "docs/guide.md"]
MAINTENANCE = "release/1.0"


def play(random, place):
    """A repository squashes, makes merge commits, or rebases, which leaves no number in a message."""
    style = random.choice(["squash", "squash", "merge", "rebase"])
    files = dict.fromkeys([*FILES, "README.md"], "# first line\n")
    head = Commit(
        digest(place.name, random.random()), "Import", "lena", -400 * DAY, [], files, None, frozenset()
    )
    merged = sorted((pull for pull in place.pulls if pull.merged), key=lambda pull: pull.merged)
    backport = merged[-2] if len(merged) > 9 and random.random() < 0.4 else None
    line = []
    for pull in sorted(place.pulls, key=lambda pull: pull.merged or pull.created):
        _propose(pull, head)
        if pull.merged and pull is not backport:
            head = pull.merge_commit = _merge(style, pull, head)
            line.append(head)
    place.head = head
    place.branches = {place.default_branch: head} | {
        pull.branch: pull.head for pull in place.pulls if pull.closed is None and not pull.fork_owner
    }
    if len(line) > 7:
        _add_releases(random, place, line, backport, style)


def _commit(parent, paths, message, author, at, mark):
    after = {path: f"{parent.files[path]}# {mark}\n" for path in paths}
    changes = [Change(path, parent.files[path], text, REGULAR, REGULAR) for path, text in after.items()]
    sha = digest(parent.sha, message, at, mark)
    return Commit(sha, message, author, at, changes, parent.files | after, parent, frozenset())


def mark_of(pull):
    """The line that a pull request adds to each of its files."""
    return f"line_{digest(pull.url)[:6]}"


def _propose(pull, base):
    commit, pull.commits, pull.base_sha = base, [], base.sha
    for rank, path in enumerate(pull.edits):
        commit = _commit(commit, [path], pull.title, pull.author, pull.created + 600 * rank, mark_of(pull))
        pull.commits.append(commit)
    pull.changes = [commit.changes[0] for commit in pull.commits]


def _merge(style, pull, base):
    message = {
        "squash": f"{pull.title} (#{pull.number})",
        "merge": f"Merge pull request #{pull.number} from {pull.fork_owner or 'acme'}/{pull.branch}"
        f"\n\n{pull.title}",
        "rebase": pull.title,
    }[style]
    author = (pull.closed_by or "lena") if style == "merge" else pull.author
    commit = _commit(base, pull.edits, message, author, pull.merged, mark_of(pull))
    if style == "merge":
        commit.merged_in = tuple(pull.commits)
    return commit


def _add_releases(random, place, line, backport, style):
    """A release is published some time after its commit, so dates alone do not say what it holds."""
    recent = line[-30:-1]
    points = sorted(random.sample(range(len(recent)), 4))
    tags = ["v1.0.0", "v1.1.0", "v1.2.0-rc.1", "v1.2.0"]
    if random.random() < 0.4:
        tags[2:] = ["v1.2.0", "v1.3.0-rc.1"]
    made, at = [], -400 * DAY
    for tag, point in zip(tags, points, strict=True):
        commit = recent[point]
        at = max(at + 1, min(commit.at + random.choice([60, HOUR, 2 * DAY]), -HOUR))
        made.append(Release(tag, "Assorted changes.", "lena", at, commit))
    made[1].published, made[2].annotated = random.random() < 0.8, random.random() < 0.5
    if backport:
        backport.base = MAINTENANCE
        _propose(backport, made[0].commit)
        tip = backport.merge_commit = _merge(style, backport, made[0].commit)
        place.branches[MAINTENANCE] = tip
        made.append(Release("v1.0.1", "A backport.", "lena", tip.at + 60, tip))
    if len(line) > 100:
        made.append(Release("v0.9.0", "More than a page of commits ago.", "lena", line[1].at + 60, line[1]))
    if random.random() < 0.3:
        made.append(Release("v2.0.0", "To come.", "lena", -60, line[-1], draft=True))
    place.releases = sorted(made, key=lambda release: (not release.draft, -release.commit.at))
