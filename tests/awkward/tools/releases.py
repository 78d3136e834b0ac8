"""Commits, tags and releases: a tag may have no release, and a draft has no tag."""

from ask_github.sample.tools import commits, shapes
from ask_github.sample.tools.call import Refusal
from ask_github.sample.world.model import GHOST, identifier
from tests.awkward import oracle


def list_commits(call):
    """A path's history leaves out the merge commits, and a deleted account's commit has no user."""
    ref, action = call["sha"] or "HEAD", f"list commits: {call['sha'] or ''}"
    place, start = call.find(action, "commits", lambda place: place.resolve(ref))
    if place.empty:
        raise Refusal(f"failed to {action}: GET {place.api_url}/commits: 409 Git Repository is empty. []")
    in_period = call.within("since", "until")
    author, path = (call["author"] or "").lower(), (call["path"] or "").strip("/")
    found = [
        commit
        for commit in (oracle.commits_to(start, path) if path else start.ancestry())
        if in_period(commit.at) and author in ("", commit.author, shapes.email(commit.author))
    ]
    return call.chosen_fields(listed_commit(call, place, commit) for commit in call.page(found))


def listed_commit(call, place, commit):
    row = commits.minimal_commit(call, place, commit)
    return {name: row[name] for name in row if name != "author" or commit.author != GHOST}


def _release(call, place, release):
    row = {
        "id": identifier(place.name, release.tag, digits=9),
        "tag_name": release.tag,
        "name": release.tag,
        "body": release.notes,
        "html_url": f"{place.url}/releases/tag/{'untagged-0a1b' if release.draft else release.tag}",
        "published_at": not release.draft and call.time(release.at),
        "prerelease": release.prerelease,
        "draft": release.draft,
        "author": shapes.minimal_user(release.author),
    }
    return shapes.without_empty(row, "prerelease", "draft")


def list_tags(call):
    """By name, not by date."""
    tags = sorted(oracle.tags(call.repository("list tags", "tags")), key=lambda each: each.tag, reverse=True)
    return [{"name": each.tag, "sha": each.commit.sha} for each in call.page(tags)]


def get_tag(call):
    def look(place):
        return next((each for each in oracle.tags(place) if each.tag == call["tag"]), None)

    release = call.find("get tag reference", f"git/ref/tags/{call['tag']}", look)[1]
    if release.annotated:
        return commits.get_tag(call)
    return {"ref": f"refs/tags/{release.tag}", "object": {"type": "commit", "sha": release.commit.sha}}


def list_releases(call):
    place = call.repository("list releases", "releases")
    published = [release for release in place.releases if release.published]
    return call.chosen_fields(_release(call, place, release) for release in call.page(published))


def get_latest_release(call):
    return _release(call, *call.find("get latest release", "releases/latest", oracle.latest_release))


def get_release_by_tag(call):
    def look(place):
        return next((each for each in oracle.tags(place) if each.tag == call["tag"] and each.published), None)

    return _release(
        call, *call.find(f"get release by tag: {call['tag']}", f"releases/tags/{call['tag']}", look)
    )


TOOLS = [list_commits, list_tags, get_tag, list_releases, get_latest_release, get_release_by_tag]
