"""What is true of a world, from its own objects and by GitHub's documented rules."""

from dataclasses import dataclass
from datetime import timedelta

from ask_github.sample.content import content
from ask_github.sample.world.model import DAY
from tests.awkward.model import FAILED


def members(team):
    people = content("organisation")["people"]
    return [login for login in people if team in people[login].get("teams", ())]


def verdicts(pull):
    """Each reviewer's standing verdict. A comment does not withdraw one, and a dismissal does."""
    standing = {}
    for review in pull.reviews:
        if review.author != pull.author and (review.verdict != "COMMENTED" or review.author not in standing):
            standing[review.author] = review.verdict
    return standing


def reviewers_who(pull, verdict):
    return {login for login, given in verdicts(pull).items() if given == verdict}


def decision(pull):
    return next((each for each in ("CHANGES_REQUESTED", "APPROVED") if reviewers_who(pull, each)), None)


@dataclass
class ExpectedChecks:
    runs: list  # the newest of each workflow
    statuses: list

    @property
    def without_apps(self):
        """What a fine-grained token can read."""
        return ExpectedChecks(self.runs, [each for each in self.statuses if not each.is_check])

    @property
    def failed_runs(self):
        return [run for run in self.runs if run.conclusion in FAILED]

    @property
    def failed_jobs(self):
        return [job for run in self.failed_runs for job in run.jobs() if job.conclusion in FAILED]

    @property
    def failed_statuses(self):
        return [status for status in self.statuses if status.state in FAILED]

    @property
    def state(self):
        if self.failed_runs or self.failed_statuses:
            return "failing"
        if any(run.running for run in self.runs) or any(each.state == "pending" for each in self.statuses):
            return "pending"
        if any(run.conclusion == "cancelled" for run in self.runs):
            return "cancelled"
        return "passing" if self.runs or self.statuses else None


def _newest_of_each_workflow(runs):
    return list({run.workflow: run for run in sorted(runs, key=lambda run: run.created)}.values())


def checks(place, pull):
    return ExpectedChecks(
        _newest_of_each_workflow(place.runs_by_commit.get(pull.head.sha, ())), pull.statuses
    )


def branch_runs(place):
    """Of the default branch. A fork's branch of that name, and a workflow that is off, do not count."""
    runs = place.runs.values()
    return [
        run
        for run in runs
        if run.branch == place.default_branch and not run.pull and run.workflow.state == "active"
    ]


def last_failed_build(place):
    """On any branch, as a list of at most one. A fork's default branch would pass for the repository's."""
    failed = [
        run
        for run in place.runs.values()
        if run.conclusion in FAILED
        and run.workflow.state == "active"
        and run.event in ("push", "pull_request", "schedule")
        and not (run.pull and run.branch == place.default_branch)
    ]
    return sorted(failed, key=lambda run: run.created)[-1:]


def branch_checks(place, events=("push",), *, finished=False):
    runs = [run for run in branch_runs(place) if run.event in events]
    runs = [run for run in runs if not (finished and run.conclusion in (None, "cancelled"))]
    return ExpectedChecks(_newest_of_each_workflow(runs), [])


def branch_readings(place):
    """People differ on whether a chore counts, and whether an unfinished build hides the last result."""
    events = [("push",), ("push", "schedule"), ("push", "schedule", "dynamic")]
    return [branch_checks(place, each, finished=finished) for each in events for finished in (False, True)]


def passed_on_another_attempt(place, commit):
    """Whether some job both failed and passed on this commit."""
    endings = {}
    for run in place.runs_by_commit.get(commit.sha, ()):
        for job in run.every_job:
            endings.setdefault((run.workflow, job.name), set()).add(job.conclusion)
    return any("success" in seen and seen & set(FAILED) for seen in endings.values())


def recent_failures(job, runs):
    """How often it failed in the workflow's newest finished runs: by the narrowest count, and the widest."""
    ended = [
        run for run in job.run.place.runs.values() if run.workflow is job.run.workflow and not run.running
    ]
    judged = [run for run in ended if run.conclusion not in ("cancelled", "skipped")]
    in_the_end = sum(run.attempts[-1].get(job.name) in FAILED for run in ended[:runs])
    return in_the_end, sum(
        any(each.get(job.name) in FAILED for each in run.attempts) for run in judged[:runs]
    )


def tags(place):
    return [release for release in place.releases if not release.draft]


def latest_release(place):
    """The one that GitHub marks as latest, which a backport is not."""
    stable = [each for each in tags(place) if each.published and not each.prerelease]
    return max(stable, key=lambda release: release.tag, default=None)


def pulls_in(place, release):
    history = set(release.commit.ancestry())
    return [pull for pull in place.pulls if pull.merge_commit in history]


def tags_holding(place, pull):
    """Oldest first."""
    return sorted((each for each in tags(place) if pull in pulls_in(place, each)), key=lambda each: each.at)


def commits_to(tip, path):
    return [
        commit
        for commit in tip.ancestry()
        if not commit.merged_in and any(f"{change.path}/".startswith(f"{path}/") for change in commit.changes)
    ]


def open_alerts(place):
    """An archived repository has no Dependabot alerts."""
    return [
        alert
        for alert in place.alerts
        if alert.state == "open" and not (place.archived and alert.scanner == "dependabot")
    ]


def midnight(world, days_ago=0):
    start = world.now.replace(hour=0) - timedelta(days=days_ago)
    return int((start - world.now).total_seconds())


def last_week(world):
    """From Monday to Sunday."""
    monday = midnight(world, world.now.weekday())
    return range(monday - 7 * DAY, monday)


def since_friday(world):
    """On a Friday, that is the one a week ago."""
    return range(midnight(world, (world.now.weekday() - 4) % 7 or 7), 1)


def last_days(world, days):
    """To the hour, or in whole days with or without today."""
    return [range(start, 1) for start in (-days * DAY, midnight(world, days), midnight(world, days - 1))]
