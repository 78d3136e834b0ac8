"""Workflow runs: CI for each pull request and each commit on main, and a publication for each release."""

from dataclasses import dataclass, field

from ask_github.sample import VIEWER
from ask_github.sample.content import content
from ask_github.sample.world.model import Commit, Pull, Repository, identifier

WORKFLOWS = {"ci.yml": "CI", "release.yml": "Release"}
JUST_STARTED = -60
ID_STEP = 7919


@dataclass(eq=False)
class Run:
    place: Repository = field(repr=False)
    workflow: str
    event: str
    branch: str
    commit: Commit
    created: int
    failure: str = ""
    pull_number: int = 0
    running: bool = False
    number: int = 0
    id: int = 0
    started_by: str = ""  # the commit's author if empty
    attempt: int = 1
    restarted: int | None = None
    cancelled: bool = False
    has_logs: bool = True

    @property
    def started(self) -> int:
        return self.restarted or self.created

    @property
    def actor(self) -> str:
        return self.started_by or self.commit.author

    @property
    def pull(self) -> Pull | None:
        item = self.place.items.get(self.pull_number)
        return item if isinstance(item, Pull) else None

    def restart(self, at: int) -> None:
        self.attempt, self.restarted, self.failure = self.attempt + 1, at, ""
        self.running, self.cancelled, self.has_logs = True, False, True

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
        if self.running:
            return None
        return "cancelled" if self.cancelled else "failure" if self.failure else "success"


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
        return "success" if self.run.conclusion == "failure" and not self.failed else self.run.conclusion

    @property
    def seconds(self) -> int:
        return 70 + self.id * 37 % 330

    @property
    def url(self) -> str:
        return f"{self.run.url}/job/{self.id}"


def past_runs(place: Repository) -> dict[int, Run]:
    made = [_past_run(place, pull) for pull in place.pulls]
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
        run.number, run.id = counts[run.workflow], identifier(place.name, digits=11) + rank * ID_STEP
    return {run.id: run for run in reversed(made)}


def _past_run(place: Repository, pull: Pull) -> Run:
    at = JUST_STARTED if pull.running else pull.head.at + 5
    return Run(
        place, "ci.yml", "pull_request", pull.branch, pull.head, at, pull.failure, pull.number, pull.running
    )


def start_run(
    place: Repository, workflow: str, event: str, branch: str, commit: Commit, at: int, pull_number: int = 0
) -> None:
    """The viewer starts it. Nothing executes it, so it is in progress until it is cancelled."""
    run = Run(place, workflow, event, branch, commit, at, "", pull_number, running=True, started_by=VIEWER)
    run.number = 1 + sum(other.workflow == workflow for other in place.runs.values())
    run.id = max(place.runs) + ID_STEP
    place.runs = {run.id: run} | place.runs


def run_of(place: Repository, pull: Pull) -> Run:
    return next(run for run in place.runs.values() if run.pull_number == pull.number)


def find_job(place: Repository, job_id: int) -> Job | None:
    run = next((run for run in place.runs.values() if run.id <= (job_id - 10**10) // 3), None)
    return next((job for job in run.jobs if job.id == job_id), None) if run else None
