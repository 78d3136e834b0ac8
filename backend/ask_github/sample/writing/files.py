"""Branches, and commits that add, replace or remove files."""

import re
from pathlib import PurePosixPath

from mcp import MCPError, types

from ask_github.sample.content import Json
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.tools.commits import signature
from ask_github.sample.world.model import REGULAR, Commit, Repository, as_bytes, blob_sha, digest
from ask_github.sample.writing.git import Blobs, commit_on, push
from ask_github.sample.writing.write import Write

BAD_REF = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|//|@\{|(^|/)\.|^/|[/.]$|\.lock(/|$)|^HEAD$")


def _reference(place: Repository, branch: str) -> Json:
    sha = place.branches[branch].sha
    return {
        "ref": f"refs/heads/{branch}",
        "url": f"{place.api_url}/git/refs/heads/{branch}",
        "object": {"type": "commit", "sha": sha, "url": f"{place.api_url}/git/commits/{sha}"},
        "node_id": shapes.node_id("REF", place.name, branch),
    }


def _start_branch(write: Write, branch: str, head: Commit) -> None:
    if BAD_REF.search(branch):
        raise write.invalid(f"refs/heads/{branch} is not a valid ref name.")
    if branch in write.place.branches:
        raise write.invalid("Reference already exists")
    write.place.move(branch, head)


def _is_directory(commit: Commit, path: str) -> bool:
    return any(other.startswith(f"{path}/") for other in commit.files)


def _commit(write: Write, blobs: Blobs) -> Commit:
    branch = write.call["branch"]
    parent = write.place.branches[branch]
    for path in blobs:
        if {"", ".", "..", ".git"} & set(path.split("/")):
            raise write.invalid("path contains a malformed path component")
        above = map(str, PurePosixPath(path).parents)
        if _is_directory(parent, path) or any(each in parent.files or each in blobs for each in above):
            raise write.invalid("GitRPC::BadObjectState")
    commit = commit_on(write, parent, write.call["message"], blobs)
    push(write, branch, commit)
    return commit


@tool
def create_branch(call: Call) -> Json:
    write = Write(call, "create branch", "POST git/refs")
    source = call["from_branch"] or write.place.default_branch
    if source not in write.place.branches:
        raise call.not_found("get reference", f"git/ref/heads/{source}")
    write.require_push()
    _start_branch(write, call["branch"], write.place.branches[source])
    return _reference(write.place, call["branch"])


@tool
def create_or_update_file(call: Call) -> Json:
    path, branch, text = call["path"].removeprefix("/"), call["branch"], call["content"]
    if not text:
        raise Refusal("missing required parameter: content")
    write = Write(call, "create/update file", f"PUT contents/{path}")
    head, url = write.place.branches.get(branch), write.place.url
    if head is None:
        raise write.refusal(f"404 Branch {branch} not found")
    _check_replacement(call, head, path)
    write.require_push()
    commit = _commit(write, {path: (text, head.mode(path) or REGULAR)})
    return {
        "content": {
            "name": PurePosixPath(path).name,
            "path": path,
            "sha": blob_sha(text),
            "size": len(as_bytes(text)),
            "html_url": f"{url}/blob/{branch}/{path}",
        },
        "commit": {
            "sha": commit.sha,
            "message": commit.message,
            "html_url": f"{url}/commit/{commit.sha}",
            "author": signature(call, commit.author, commit.at),
        },
    }


def _check_replacement(call: Call, head: Commit, path: str) -> None:
    if _is_directory(head, path):
        raise Refusal(f"Path {path} is a directory, not a file.")
    if path not in head.files:
        return
    present = blob_sha(head.files[path])
    if not call["sha"]:
        raise Refusal(f"File already exists at {path}. Give its present SHA as sha to replace it.")
    if call["sha"] != present:
        raise Refusal(f"SHA mismatch: provided SHA {call['sha']} is stale. Current file SHA is {present}.")


@tool
def push_files(call: Call) -> Json:
    write = Write(call, "create tree", "POST git/trees")
    write.require_push()
    if call["branch"] not in write.place.branches:
        _start_branch(write, call["branch"], write.place.head)
    if not call["files"]:
        raise write.invalid("Invalid tree info")
    # GitHub's server gives every file this mode, so a script stops being executable.
    _commit(write, {file["path"]: (file["content"], REGULAR) for file in call["files"]})
    return _reference(write.place, call["branch"])


@tool
def delete_file(call: Call) -> Json:
    write = Write(call, "create tree", "POST git/trees")
    place, parent = write.place, write.place.branches.get(call["branch"])
    if parent is None:
        # GitHub's server makes a protocol error of this one.
        cause = call.not_found("get branch reference", f"git/ref/heads/{call['branch']}")
        raise MCPError(types.INTERNAL_ERROR, str(cause))
    write.require_push()
    if call["path"] not in parent.files:
        raise write.invalid("GitRPC::BadObjectState")
    commit = _commit(write, {call["path"]: None})
    signed = signature(call, commit.author, commit.at)

    def links(each: Commit) -> Json:
        url = f"{place.api_url}/git/commits/{each.sha}"
        return {"sha": each.sha, "html_url": f"{place.url}/commit/{each.sha}", "url": url}

    details = {
        "author": signed,
        "committer": signed,
        "message": commit.message,
        "tree": {"sha": digest(commit.sha, "")},
        "parents": [links(parent)],
        "verification": {"verified": False, "reason": "unsigned"},
        "node_id": shapes.node_id("C", commit.sha),
    }
    return {"commit": links(commit) | details, "content": None}
