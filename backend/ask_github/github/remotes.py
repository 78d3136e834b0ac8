"""The repository behind a git remote, as this machine's git and ssh understand it."""

from pathlib import Path
from subprocess import DEVNULL

import anyio

from ask_github.github.names import Repository, parse_repository, ssh_address
from ask_github_embeddings.environment import child_environment

_WHERE_CONFIGURATION_IS = (
    r"GIT_(DIR|COMMON_DIR|WORK_TREE|CEILING_DIRECTORIES|DISCOVERY_\w+|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))"
)
_SECONDS = 3
_REMOTE_ORDER = ("upstream", "github", "origin")  # as the gh command chooses


async def remote_repository(directory: Path, web_url: str) -> tuple[str, Repository] | None:
    """Git itself is asked, because it knows worktrees, includes and rewritten addresses."""
    lines = await _output(["git", "remote", "-v"], directory)
    fetched = {words[0]: words[1] for words in lines if words[2:3] == ["(fetch)"] and ":" in words[1]}
    for remote in dict.fromkeys((*_REMOTE_ORDER, *fetched)):
        if remote in fetched and (found := await parse_remote(fetched[remote], web_url)):
            return remote, found
    return None


async def checked_out_branch(directory: Path) -> str | None:
    """None if HEAD is detached."""
    lines = await _output(["git", "branch", "--show-current"], directory)
    return lines[0][0] if lines and lines[0] else None


async def parse_remote(text: str, web_url: str) -> Repository | None:
    """Like parse_repository, except that ssh's configuration says which host an alias stands for."""
    if address := ssh_address(text, web_url):
        alias, path = address
        # -G prints the configuration and does not connect.
        settings = await _output(["ssh", "-G", "--", alias])
        host = next((words[1] for words in settings if words[:1] == ["hostname"] and words[1:]), alias)
        text = f"ssh://git@{host}/{path}"
    return parse_repository(text, web_url)


async def _output(command: list[str], directory: Path | None = None) -> list[list[str]]:
    """The words of each line; none if the program is missing or hangs. It gets none of our keys."""
    environment = child_environment(_WHERE_CONFIGURATION_IS)
    try:
        with anyio.fail_after(_SECONDS):
            done = await anyio.run_process(
                command, cwd=directory, env=environment, stdin=DEVNULL, check=False
            )
    except OSError:
        return []
    return [line.split() for line in done.stdout.decode(errors="replace").splitlines()]
