"""Workflow runs: CI for each pull request and each commit on main, and a publication for each release."""

from dataclasses import dataclass, field
from functools import cache

from backend.sample.content import content
from backend.sample.world.model import Commit, Pull, Repository, identifier

WORKFLOWS = {"ci.yml": "CI", "release.yml": "Release"}
JUST_STARTED = -60


@dataclass(eq=False)
class Run:
    place: Repository = field(repr=False)
    workflow: str
    event: str
    branch: str
    commit: Commit
    started: int
    failure: str = ""
    pull: Pull | None = None
    number: int = 0
    id: int = 0

    @property
    def running(self) -> bool:
        return self.started == JUST_STARTED

    @property
    def url(self) -> str:
        return f"{self.place.url}/actions/runs/{self.id}"

    @property
    def jobs(self) -> list["Job"]:
        shards = range(1, self.place.spec.get("shards", 0) + 1)
        commands = {f"shard ({shard})": f"make shard-{shard}" for shard in shards}
        commands |= content("languages")[self.place.spec["language"]]["jobs"]
        commands = commands if self.workflow == "ci.yml" else {"publish": "make publish"}
        return [Job(self, self.id * 3 + 10**10 + rank, *job) for rank, job in enumerate(commands.items())]

    @property
    def conclusion(self) -> str | None:
        return None if self.running else "failure" if self.failure else "success"


@dataclass
class Job:
    run: Run
    id: int
    name: str
    command: str

    @property
    def failed(self) -> bool:
        return bool(self.run.failure) and content("failures")[self.run.failure]["job"] == self.name

    @property
    def conclusion(self) -> str | None:
        return None if self.run.running else "failure" if self.failed else "success"

    @property
    def seconds(self) -> int:
        return 70 + self.id * 37 % 330

    @property
    def url(self) -> str:
        return f"{self.run.url}/job/{self.id}"


@cache
def runs(place: Repository) -> dict[int, Run]:
    """By id, newest first."""
    made = [
        Run(place, "ci.yml", "pull_request", pull.branch, pull.head, _started(pull), pull.failure, pull)
        for pull in place.pulls
    ]
    for commit in place.head.ancestry():
        failure = place.spec.get("failure_on_main", "") if commit is place.head else ""
        made.append(Run(place, "ci.yml", "push", place.default_branch, commit, commit.at + 5, failure))
    made += [
        Run(place, "release.yml", "release", each.tag, each.commit, each.at + 5) for each in place.releases
    ]
    made.sort(key=lambda run: run.started)
    counts = dict.fromkeys(WORKFLOWS, 0)
    for rank, run in enumerate(made):
        counts[run.workflow] += 1
        run.number, run.id = counts[run.workflow], identifier(place.name, digits=11) + rank * 7919
    return {run.id: run for run in reversed(made)}


def _started(pull: Pull) -> int:
    return JUST_STARTED if pull.running else pull.head.at + 5


def run_of(place: Repository, pull: Pull) -> Run:
    return next(run for run in runs(place).values() if run.pull is pull)


def find_job(place: Repository, job_id: int) -> Job | None:
    run = next((run for run in runs(place).values() if run.id <= (job_id - 10**10) // 3), None)
    return next((job for job in run.jobs if job.id == job_id), None) if run else None
