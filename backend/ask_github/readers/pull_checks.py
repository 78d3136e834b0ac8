"""The checks and outside statuses of a pull request's head."""

from ask_github.core.language import Sentence
from ask_github.github.errors import ToolError
from ask_github.readers.actions import Actions
from ask_github.readers.checks import Checks, contested_runs, sum_up_checks
from ask_github.readers.source import attempt, both, unread

_ONLY_JOBS = Sentence(
    "This token cannot read checks, so only those of GitHub Actions are included.",
    "이 토큰으로는 체크를 읽을 수 없어 GitHub Actions의 체크만 포함했습니다.",
)
_CUT_SHORT = Sentence("There are more checks than could be read.", "체크가 많아 일부만 읽었습니다.")


async def pull_checks(actions: Actions, number: int) -> tuple[Checks, list[Sentence]]:
    """One round trip, and a second only where two runs have a job of one name."""
    check_runs, statuses = await both(
        actions.read("pull_request_read", "all", method="get_check_runs", pullNumber=number),
        attempt(actions.read("pull_request_read", method="get_status", pullNumber=number)),
    )
    gaps = [_ONLY_JOBS] if any("GitHub Actions" in str(caveat) for caveat in check_runs.caveats) else []
    outside = []
    if isinstance(statuses, ToolError):
        gaps.append(unread(Sentence("the statuses of outside services", "외부 서비스의 상태"), statuses))
    else:
        outside = statuses.rows or []
        if not statuses.complete:  # the server sends 30, but the combined state is that of all
            outside = [*outside, {"context": "all outside statuses", "state": statuses.data["state"]}]
    if not check_runs.complete:
        gaps.append(_CUT_SHORT)
    rows = check_runs.rows or []
    runs = await actions.source.each(contested_runs(rows), actions.run)
    sources = [vars(run) for run in runs.done.values()]
    return sum_up_checks(rows, outside, sources), gaps + runs.gaps(lambda run_id: f"run {run_id}")
