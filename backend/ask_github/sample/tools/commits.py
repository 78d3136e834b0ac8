"""Commits, branches, tags and releases."""

from ask_github.sample.content import Json
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, tool
from ask_github.sample.world.model import Change, Commit, Release, Repository, digest, identifier


def signature(call: Call, login: str, at: int) -> Json:
    return {"name": shapes.person(login)["name"], "email": shapes.email(login), "date": call.time(at)}


def minimal_commit(call: Call, place: Repository, commit: Commit) -> Json:
    committer = {"name": "GitHub", "email": "noreply@github.com", "date": call.time(commit.at)}
    author = signature(call, commit.author, commit.at)
    return {
        "sha": commit.sha,
        "html_url": f"{place.url}/commit/{commit.sha}",
        "commit": {"message": commit.message, "author": author, "committer": committer},
        "author": shapes.minimal_user(commit.author),
        "committer": shapes.minimal_user("web-flow"),
    }


def changed_file(change: Change, *, with_patch: bool) -> Json:
    row = {
        "filename": change.path,
        "status": change.status,
        "additions": change.additions,
        "deletions": change.deletions,
        "changes": change.additions + change.deletions,
        "patch": with_patch and change.patch,
    }
    return shapes.without_empty(row)


@tool
def list_commits(call: Call) -> list[Json]:
    ref = call["sha"] or "HEAD"
    place, start = call.find(
        f"list commits: {call['sha'] or ''}", "commits", lambda place: place.resolve(ref)
    )
    in_period = call.within("since", "until")
    author, path = (call["author"] or "").lower(), (call["path"] or "").strip("/")
    commits = [
        commit
        for commit in start.ancestry()
        if in_period(commit.at)
        and author in ("", commit.author, shapes.email(commit.author))
        and (not path or any(f"{change.path}/".startswith(f"{path}/") for change in commit.changes))
    ]
    return call.chosen_fields(minimal_commit(call, place, commit) for commit in call.page(commits))


@tool
def get_commit(call: Call) -> Json:
    ref = call["sha"]
    place, commit = call.find(f"get commit: {ref}", f"commits/{ref}", lambda place: place.resolve(ref))
    row = minimal_commit(call, place, commit)
    if call["detail"] == "none":
        return row
    additions = sum(change.additions for change in commit.changes)
    deletions = sum(change.deletions for change in commit.changes)
    stats = shapes.without_empty(
        {"additions": additions, "deletions": deletions, "total": additions + deletions}
    )
    with_patch = call["detail"] == "full_patch"
    files = [changed_file(change, with_patch=with_patch) for change in call.page(commit.changes)]
    return row | shapes.without_empty({"stats": stats, "files": files})


@tool
def list_branches(call: Call) -> list[Json]:
    place = call.repository("list branches", "branches")
    branches = place.branches
    return [
        {"name": name, "sha": branches[name].sha, "protected": name == place.default_branch}
        for name in call.page(sorted(branches))
    ]


@tool
def list_tags(call: Call) -> list[Json]:
    releases = call.repository("list tags", "tags").releases
    return [{"name": release.tag, "sha": release.commit.sha} for release in call.page(releases)]


def _tagged(call: Call, action: str, path: str) -> tuple[Repository, Release]:
    tag = call["tag"]
    return call.find(
        action, f"{path}/{tag}", lambda place: {each.tag: each for each in place.releases}.get(tag)
    )


@tool
def get_tag(call: Call) -> Json:
    place, release = _tagged(call, "get tag reference", "git/ref/tags")
    sha, target = digest(place.name, release.tag), release.commit.sha
    return {
        "tag": release.tag,
        "sha": sha,
        "url": f"{place.api_url}/git/tags/{sha}",
        "message": f"Release {release.tag}\n",
        "tagger": signature(call, release.author, release.at),
        "object": {"type": "commit", "sha": target, "url": f"{place.api_url}/git/commits/{target}"},
        "verification": {"verified": False, "reason": "unsigned"},
        "node_id": shapes.node_id("TA", sha),
    }


def _minimal_release(call: Call, place: Repository, release: Release) -> Json:
    return {
        "id": identifier(place.name, release.tag, digits=9),
        "tag_name": release.tag,
        "name": release.tag,
        "body": release.notes,
        "html_url": f"{place.url}/releases/tag/{release.tag}",
        "published_at": call.time(release.at),
        "prerelease": release.prerelease,
        "draft": False,
        "author": shapes.minimal_user(release.author),
    }


def _full_release(call: Call, place: Repository, release: Release) -> Json:
    row = _minimal_release(call, place, release)
    url, name = f"{place.api_url}/releases/{row['id']}", f"{place.name}-{release.tag}.tar.gz"
    asset = {
        "id": row["id"] + 1,
        "url": f"{place.api_url}/releases/assets/{row['id'] + 1}",
        "name": name,
        "state": "uploaded",
        "content_type": "application/gzip",
        "size": identifier(name, digits=7),
        "download_count": identifier(name, digits=2),
        "created_at": row["published_at"],
        "browser_download_url": f"{place.url}/releases/download/{release.tag}/{name}",
        "uploader": shapes.full_user("github-actions[bot]"),
    }
    return row | {
        "target_commitish": place.default_branch,
        "created_at": call.time(release.commit.at),
        "url": url,
        "assets_url": f"{url}/assets",
        "assets": [asset],
        "zipball_url": f"{place.api_url}/zipball/{release.tag}",
        "tarball_url": f"{place.api_url}/tarball/{release.tag}",
        "author": shapes.full_user(release.author),
        "node_id": shapes.node_id("RE", url),
    }


@tool
def list_releases(call: Call) -> list[Json]:
    place = call.repository("list releases", "releases")
    return call.chosen_fields(_minimal_release(call, place, release) for release in call.page(place.releases))


@tool
def get_latest_release(call: Call) -> Json:
    def latest(place: Repository) -> Release | None:
        return next((release for release in place.releases if not release.prerelease), None)

    return _full_release(call, *call.find("get latest release", "releases/latest", latest))


@tool
def get_release_by_tag(call: Call) -> Json:
    return _full_release(call, *_tagged(call, f"get release by tag: {call['tag']}", "releases/tags"))
