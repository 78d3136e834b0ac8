"""Chooses the tool that can write a file and keep its mode.

push_files gives every path the mode of a plain file, whatever was there. create_or_update_file keeps the
mode, but takes one file and no empty content.
"""

from pathlib import PurePosixPath

from ask_github.writes.facts import Facts
from ask_github.writes.steps import FOLDER, Subject, WriteRefused, WriteStep

PLAIN, EXECUTABLE, DIRECTORY = "100644", "100755", "040000"
_MANY_FILES, _ONE_FILE = "push_files", "create_or_update_file"
_KINDS = {
    PLAIN: "a file",
    EXECUTABLE: "a file",
    DIRECTORY: "a folder",
    "120000": "a symbolic link",
    "160000": "a submodule",
}


async def mode_of(facts: Facts, step: WriteStep, branch: str, path: str) -> str | None:
    """None if GitHub lists no such path. Refuses one that is, or lies under, something of another kind."""
    place = {"owner": step.arguments["owner"], "repo": step.arguments["repo"], "branch": branch}
    parents = [str(parent) for parent in PurePosixPath(path).parents][:-1]
    modes: dict[str, str] = {}
    for prefix in parents or [path]:
        modes = await facts.of(Subject(kind=FOLDER, keys=place | {"prefix": prefix}))
        if prefix in modes:
            break
    allowed = dict.fromkeys(parents, (DIRECTORY,)) | {path: (PLAIN, EXECUTABLE)}
    for name, wanted in allowed.items():
        if name in modes and modes[name] not in wanted:
            kind = _KINDS.get(modes[name], "not a plain file")
            raise WriteRefused(
                f"{name} is {kind}, which this write would replace. It must be changed by hand."
            )
    return modes.get(path)


def choose_tool(step: WriteStep, modes: dict[str, str | None]) -> None:
    """`modes` has each of the step's files that exists, with None where its mode is not known."""
    at_risk = next((path for path, mode in modes.items() if mode != PLAIN), None)
    entries = step.arguments.get("files", [step.arguments])
    shared = {name: step.arguments[name] for name in ("owner", "repo", "branch", "message")}
    is_emptied = len(entries) == 1 and not entries[0]["content"]
    if at_risk and (len(entries) > 1 or is_emptied):
        risk = "It is executable" if modes[at_risk] else "Its mode cannot be read, so it may be executable"
        remedy = (
            f"{_ONE_FILE} cannot empty a file, so this must be done by hand."
            if is_emptied
            else f"Change it in a step of its own, with {_ONE_FILE}."
        )
        raise WriteRefused(f"{at_risk}: {risk}, and {_MANY_FILES} would make it a plain file. {remedy}")
    if at_risk and step.tool == _MANY_FILES:
        step.tool, step.arguments = _ONE_FILE, shared | entries[0]
    elif is_emptied and step.tool == _ONE_FILE:
        file = {"path": entries[0]["path"], "content": ""}
        step.tool, step.arguments = _MANY_FILES, shared | {"files": [file]}
    step.executable = bool(at_risk and modes[at_risk])
