"""What an awkward world has beyond the sample's. A moment is in seconds from the present."""

from dataclasses import dataclass, field
from functools import cached_property

from ask_github.sample.world import model as sample
from ask_github.sample.world.organisation import Organisation

FAILED = ("failure", "timed_out", "startup_failure", "error")


@dataclass(eq=False)
class Commit(sample.Commit):
    merged_in: tuple = field(default=(), repr=False)  # the branch's commits, under a merge commit

    @cached_property
    def _history(self):
        line = list(super().ancestry())
        return sorted([*line, *(each for merge in line for each in merge.merged_in)], key=lambda c: -c.at)

    def ancestry(self):
        return iter(self._history)


@dataclass
class OutsideStatus:
    """What an outside service reports on a commit."""

    context: str
    state: str
    is_check: bool = False  # an App's check run, and not a commit status


@dataclass(eq=False, kw_only=True)
class Pull(sample.Pull):
    fork_owner: str = ""
    requested_teams: list = field(default_factory=list)
    statuses: list = field(default_factory=list)
    conflicts: bool = False
    merge_commit: Commit | None = None


@dataclass
class Release(sample.Release):
    published: bool = True  # otherwise a bare tag
    draft: bool = False  # has no tag yet
    annotated: bool = True


@dataclass(eq=False)
class Workflow:
    id: int
    name: str
    path: str
    jobs: list
    state: str = "active"


@dataclass(eq=False)
class WorldRun:
    place: "WorldRepository" = field(repr=False)
    workflow: Workflow
    event: str
    branch: str
    commit: Commit = field(repr=False)
    created: int
    actor: str
    attempts: list  # for each, the jobs that did not pass and how they ended
    running: bool = False
    pull: Pull | None = field(default=None, repr=False)
    never_started: str = ""  # the conclusion of a run that has no jobs
    id: int = 0
    number: int = 0

    @property
    def url(self):
        return f"{self.place.url}/actions/runs/{self.id}"

    @property
    def conclusion(self):
        endings = set(self.attempts[-1].values())
        if self.running or self.never_started:
            return self.never_started or None
        if endings & set(FAILED):
            return "failure"
        if set(self.attempts[-1]) == set(self.workflow.jobs) and endings == {"skipped"}:
            return "skipped"
        return "cancelled" if "cancelled" in endings else "success"

    def started(self, attempt=None):
        return self.created + 400 * ((attempt or len(self.attempts)) - 1)

    def jobs(self, attempt=None):
        attempt = attempt or len(self.attempts)
        names = () if self.never_started else self.workflow.jobs
        return [Job(self, attempt, rank, name) for rank, name in enumerate(names)]

    @property
    def every_job(self):
        return [job for attempt in range(len(self.attempts)) for job in self.jobs(attempt + 1)]


@dataclass
class Job:
    run: WorldRun
    attempt: int
    rank: int
    name: str

    @property
    def id(self):
        return self.run.id * 1000 + self.attempt * 100 + self.rank

    @property
    def url(self):
        return f"{self.run.url}/job/{self.id}"

    @property
    def conclusion(self):
        return None if self.run.running else self.run.attempts[self.attempt - 1].get(self.name, "success")

    @property
    def cause(self):
        """The failing test, whose name is in this job's log and in no other."""
        return f"test_case_{sample.digest(self.id)[:6]}"


@dataclass
class WorldAlert:
    scanner: str  # as in the alert's address
    number: int
    severity: str  # empty for a secret
    state: str
    created: int


@dataclass(eq=False)
class WorldRepository(sample.Repository):
    archived: bool = False
    empty: bool = False
    needs_approval: bool = True
    workflows: list = field(default_factory=list)
    alerts: list = field(default_factory=list)
    scanners_off: frozenset = frozenset()

    def alert_url(self, alert):
        return f"{self.url}/security/{alert.scanner}/{alert.number}"

    @cached_property
    def runs_by_commit(self):
        runs = {}
        for run in self.runs.values():
            runs.setdefault(run.commit.sha, []).append(run)
        return runs


class AwkwardWorld(Organisation):
    def __init__(self, seed, now, repositories, token):
        """`now` is in the time zone of the person who asks."""
        super().__init__()
        self.seed, self.now, self.token = seed, now, token
        self.repositories = {place.name: place for place in repositories}

    def names(self, *, unlisted=False):
        return list(self.repositories)

    def repository(self, name):
        return self.repositories[name]

    def present(self, now):
        return int(self.now.timestamp())
