"""File contents and trees."""

from base64 import b64encode
from pathlib import PurePosixPath

import orjson
from mcp import types

from ask_github.sample import OWNER
from ask_github.sample.content import Json
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.world.model import Commit, Repository, as_bytes, blob_sha, digest

MOST_ENTRIES = 1000  # of a directory


def _paths(commit: Commit) -> list[str]:
    """Files and the directories above them."""
    folders = {path[:at] for path in commit.files for at, letter in enumerate(path) if letter == "/"}
    return sorted(folders.union(commit.files))


@tool
def get_file_contents(call: Call) -> object:
    place = call.repository("resolve git reference: failed to get repository info", "")
    ref, path = call["sha"] or call["ref"] or place.default_branch, call["path"].strip("/")
    commit, note = place.resolve(ref), ""
    if commit is None and ref in ("main", "heads/main", "refs/heads/main"):
        used = f"default branch 'refs/heads/{place.default_branch}' was used instead"
        note = f" Note: the provided ref '{ref}' does not exist, {used}."
        ref, commit = place.default_branch, place.head
    if commit is None:
        raise unknown_ref(ref)
    if path in commit.files:
        uri = f"repo://{place.full_name}/sha/{commit.sha}/contents/{path}"
        return _download(uri, commit.files[path], note)
    paths = _paths(commit)
    if entries := [each for each in paths if each.rpartition("/")[0] == path]:
        return call.chosen_fields(_directory_entry(place, commit, each) for each in entries[:MOST_ENTRIES])
    if similar := [each for each in paths if each.endswith(path)][:3]:
        refs = orjson.dumps({"Ref": f"refs/heads/{ref}", "SHA": commit.sha}).decode()
        return (
            "Resolved potential matches in the repository tree "
            f"(resolved refs: {refs}, matching files: {orjson.dumps(similar).decode()})."
        )
    raise Refusal(
        "Failed to get file contents. The path does not point to a file or directory, "
        "or the file does not exist in the repository."
    )


def unknown_ref(ref: str) -> Refusal:
    return Refusal(f'failed to resolve git reference: could not resolve ref "{ref}" as a branch or a tag')


def _download(uri: str, body: str | bytes, note: str) -> types.CallToolResult:
    resource: types.TextResourceContents | types.BlobResourceContents
    if isinstance(body, str):
        mime_type = "text/plain; charset=utf-8" if body else "text/plain"
        resource = types.TextResourceContents(uri=uri, mime_type=mime_type, text=body)
    else:
        resource = types.BlobResourceContents(uri=uri, mime_type="image/png", blob=b64encode(body).decode())
    kind = "empty" if not body else "text" if isinstance(body, str) else "binary"
    status = f"successfully downloaded {kind} file (SHA: {blob_sha(body)}){note}"
    return types.CallToolResult(
        content=[types.TextContent(text=status), types.EmbeddedResource(resource=resource)]
    )


def _tree_entry(place: Repository, commit: Commit, path: str) -> Json:
    body = commit.files.get(path)
    if body is None:
        entry: Json = {"path": path, "type": "tree", "mode": "040000", "sha": digest(commit.sha, path)}
    else:
        entry = {
            "path": path,
            "type": "blob",
            "size": len(as_bytes(body)),
            "mode": commit.mode(path),
            "sha": blob_sha(body),
        }
    return entry | {"url": f"{place.api_url}/git/{entry['type']}s/{entry['sha']}"}


def _directory_entry(place: Repository, commit: Commit, path: str) -> Json:
    entry = _tree_entry(place, commit, path)
    row = {
        "type": "file" if path in commit.files else "dir",
        "size": entry.get("size", 0),
        "name": PurePosixPath(path).name,
        "path": path,
        "sha": entry["sha"],
        "url": f"{place.api_url}/contents/{path}?ref={commit.sha}",
        "git_url": entry["url"],
        "html_url": f"{place.url}/{entry['type']}/{commit.sha}/{path}",
    }
    if path in commit.files:
        row["download_url"] = f"https://raw.githubusercontent.com/{place.full_name}/{commit.sha}/{path}"
    return row


@tool
def get_repository_tree(call: Call) -> Json:
    ref = call["tree_sha"] or "HEAD"
    place, commit = call.find("get repository tree", f"git/trees/{ref}", lambda place: place.resolve(ref))
    tree = [
        _tree_entry(place, commit, path)
        for path in _paths(commit)
        if (call["recursive"] or "/" not in path) and path.startswith(call["path_filter"] or "")
    ]
    return {
        "sha": commit.sha,
        "truncated": False,
        "tree": tree,
        "tree_sha": call["tree_sha"] or place.default_branch,
        "owner": OWNER,
        "repo": place.name,
        "recursive": call["recursive"],
        "count": len(tree),
    }
