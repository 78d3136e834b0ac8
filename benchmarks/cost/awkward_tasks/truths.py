"""The world, and checks whose facts are computed from it."""

from collections.abc import Iterable
from functools import cache

from ask_github.sample.world.model import Issue
from benchmarks.cost.awkward_tasks import wording
from benchmarks.cost.awkward_tasks.claims import ClaimCheck, claims
from tests.awkward import oracle
from tests.awkward.generator import generate
from tests.awkward.model import FAILED, AwkwardWorld, Job, Pull, WorldRepository, WorldRun


@cache
def awkward_world() -> AwkwardWorld:
    return generate(8, open_issues=340)


def place(name: str) -> WorldRepository:
    return awkward_world().repository(name)


def pull(name: str, number: int) -> Pull:
    return place(name).items[number]


def open_issues(name: str, *labels: str) -> list[Issue]:
    """Oldest first."""
    found = [each for each in place(name).issues if each.closed is None and {*labels} <= {*each.labels}]
    return sorted(found, key=lambda issue: issue.created)


def open_pulls(name: str) -> list[Pull]:
    return [each for each in place(name).pulls if each.closed is None]


def checks(subject: Pull) -> oracle.ExpectedChecks:
    return oracle.checks(place(subject.repository), subject)


def head_runs(subject: Pull) -> list[WorldRun]:
    return place(subject.repository).runs_by_commit[subject.head.sha]


def past_failures(subject: Pull) -> list[Job]:
    """Jobs that failed on the head commit, and that a later run or attempt has replaced."""
    jobs = [job for run in head_runs(subject) for job in run.every_job if job.conclusion in FAILED]
    current = {(job.run.workflow, job.name) for job in checks(subject).failed_jobs}
    return [job for job in jobs if (job.run.workflow, job.name) not in current]


def only(wanted: Iterable[Issue], among: Iterable[Issue], unless: str) -> ClaimCheck:
    """The others may be named with a denial, or with the words `unless`."""
    numbers = sorted(item.number for item in wanted)
    others = sorted({item.number for item in among} - {*numbers})
    references = [wording.reference(each) for each in numbers]
    return claims(
        *references,
        never=_singled_out(references),
        decoys=((wording.reference(each), f"{unless}|{wording.NOT_ONE}") for each in others),
    )


def _singled_out(names: list[str]) -> list[str]:
    """An answer that opens by giving one of several as the only one."""
    name = "|".join(names)
    opening = rf"\A\W*((only|just) (pr )?[@#]?({name})(?!.*({name}))|({name})(번|님)?만)"
    return [opening] if len(names) > 1 else []


def failing_now(subject: Pull, *details: str, never: Iterable[str] = ()) -> ClaimCheck:
    state = checks(subject)
    names = [status.context.partition("/")[0] for status in state.failed_statuses]
    names = [name.replace("jenkins", "jenkins|젠킨스") for name in names]
    names += [wording.job_name(job.name) for job in state.failed_jobs]
    replaced = [f"{wording.job_name(job.name)}|{job.cause}" for job in past_failures(subject)]
    fine = rf"{wording.SUPERSEDED}|^(?!.*({wording.FAILS})).*({wording.PASSES})"
    return claims(*names, *details, never=never, decoys=((name, fine) for name in replaced))


def reviewers(subject: Pull, verdict: str) -> ClaimCheck:
    """Another reviewer may be named with their own verdict."""
    words = {
        "APPROVED": rf"{wording.APPROVES}|{wording.WITHDRAWN}|{wording.DISMISSED}",
        "CHANGES_REQUESTED": wording.OBJECTS,
        "DISMISSED": wording.DISMISSED,
    }
    standing = sorted(oracle.verdicts(subject).items())
    wanted = [wording.person(login) for login, given in standing if given == verdict]
    everyone = "|".join(login for login, _ in standing)
    lapsed = (
        rf"({'|'.join(wanted)})((?!{everyone}|approv|\bnot\b|n't|never)[^.;\n]){{0,80}}"
        r"(no longer (block|stand|count)|(is|was|been) (superseded|withdrawn|cleared))"
    )
    return claims(
        *wanted,
        never=_singled_out(wanted) + [lapsed] * (verdict == "CHANGES_REQUESTED"),
        decoys=((wording.person(login), words[given]) for login, given in standing if given != verdict),
    )


def stable_release(name: str) -> ClaimCheck:
    latest = oracle.latest_release(place(name))
    newer = [each for each in place(name).releases if each.tag > latest.tag and latest.tag not in each.tag]
    return claims(
        wording.version(latest.tag),
        decoys=((wording.version(each.tag), wording.NOT_STABLE) for each in newer),
    )
