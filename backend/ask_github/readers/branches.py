"""People say main for the default branch, whatever it is called."""

from ask_github.core.language import Sentence
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.readers.scope import Place
from ask_github.readers.source import Source, attempt

USUAL_DEFAULTS = ("main", "master")


async def lacks_branch(source: Source, place: Place, branch: str) -> bool:
    found = await attempt(source.read("list_commits", place.arguments(sha=branch), rows=30))
    return isinstance(found, ToolError) and found.kind is ErrorKind.NOT_FOUND


def default_instead_of(branch: str) -> Sentence:
    return Sentence(
        f"There is no branch {branch}, so this is the default branch.",
        f"{branch} 브랜치가 없어 기본 브랜치에서 읽었습니다.",
    )
