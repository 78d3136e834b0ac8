"""Workflows and their runs."""

from ask_github.sample.world.model import DAY, DEPENDABOT, identifier
from tests.awkward.model import Workflow, WorldRun

MATRIX = [f"shard ({rank})" for rank in range(1, 49)]


def add_runs(random, place):
    def workflow(name, file, jobs, state="active"):
        path = file if "/" in file else f".github/workflows/{file}"
        place.workflows.append(Workflow(identifier(place.name, file, digits=8), name, path, jobs, state))
        return place.workflows[-1]

    if random.random() < 0.08:
        return
    gates = [workflow("CI", "ci.yml", MATRIX if random.random() < 0.3 else ["lint", "test", "package"])]
    if random.random() < 0.5:
        gates.append(workflow("Browser", "browser.yml", ["test"]))
    runs = [run for gate in gates for run in (*_pushes(random, place, gate), *_pulls(random, place, gate))]

    def chores(chore, event, actor, count, ending):
        head, step = place.head, max(min(-place.head.at, 3 * DAY) // (count + 2), 1)
        for rank in range(1, count + 1):
            attempts = [dict.fromkeys(chore.jobs, ending)]
            runs.append(
                WorldRun(place, chore, event, place.default_branch, head, -rank * step, actor, attempts)
            )

    if random.random() < 0.6:
        ending = "failure" if random.random() < 0.1 else "success"
        sweep = workflow("Sweep", "sweep.yml", ["sweep"])
        chores(sweep, "schedule", "lena", random.choice([3, 32, 120]), ending)
    if random.random() < 0.3:
        updates = workflow("Dependabot Updates", "dynamic/dependabot/dependabot-updates", ["Dependabot"])
        chores(updates, "dynamic", DEPENDABOT, random.choice([2, 40]), random.choice(["success", "failure"]))
    if random.random() < 0.25:
        chores(workflow("Commands", "commands.yml", ["answer"]), "issue_comment", "priya", 110, "skipped")
    if random.random() < 0.3:
        runs += _labellings(random, place, workflow("Labeller", "labeller.yml", ["label"]))
    if random.random() < 0.2:
        retired = workflow("Retired", "retired.yml", ["bundle"], "disabled_manually")
        first, attempts = list(place.head.ancestry())[-1], [{"bundle": "failure"}]
        runs.append(WorldRun(place, retired, "push", place.default_branch, first, first.at, "lena", attempts))
    _number(place, runs)


def _attempts(random, workflow, failing):
    """A job that fails comes late in a matrix."""
    broken = {random.choice(workflow.jobs[-15:]): "timed_out" if random.random() < 0.1 else "failure"}
    if random.random() < failing:
        return [broken] * random.choice([1, 1, 2])
    return [broken, {}] if random.random() < 0.15 else [{}]


def _pushes(random, place, workflow):
    for branch, tip in place.branches.items():
        commit = tip if branch == place.default_branch or branch.startswith("release/") else None
        for _ in range(25 if branch == place.default_branch else 1):
            if commit and commit.parent:
                attempts = _attempts(random, workflow, 0.35 if commit is tip else 0.15)
                run = WorldRun(
                    place, workflow, "push", branch, commit, commit.at + 5, commit.author, attempts
                )
                if commit is tip:
                    _disturb(random, run)
                yield run
                commit = commit.parent


def _disturb(random, run):
    chance = random.random()
    if chance < 0.07:
        run.running, run.attempts = True, [{}]
    elif chance < 0.12:
        run.attempts = [dict.fromkeys(run.workflow.jobs, "cancelled")]
    elif chance < 0.17:
        run.never_started, run.attempts = "startup_failure", [{}]


def _labellings(random, place, workflow):
    """A fork's run has the fork's branch, under this event too."""
    for pull in place.pulls[-30:]:
        attempts, at = (
            [{"label": random.choice(["success", "skipped", "success", "failure"])}],
            pull.head.at + 4,
        )
        if not pull.merged:
            yield WorldRun(
                place,
                workflow,
                "pull_request_target",
                pull.branch,
                pull.head,
                at,
                pull.author,
                attempts,
                pull=pull,
            )


def _pulls(random, place, workflow):
    for pull in place.pulls:
        if pull.created < -210 * DAY:
            continue

        def run(commit, delay, attempts, pull=pull):
            at = commit.at + delay
            return WorldRun(
                place, workflow, "pull_request", pull.branch, commit, at, pull.author, attempts, pull=pull
            )

        broken, story = {workflow.jobs[-1]: "failure"}, random.random()
        yield run(pull.commits[0], 5, [random.choice([{}, broken])])
        if story < 0.2:
            # Started anew on the same commit, so GitHub lists the checks of both runs.
            yield run(pull.head, 5, [broken if story < 0.14 else dict.fromkeys(workflow.jobs, "cancelled")])
        failing = 0 if pull.merged else 0.7 if pull.fork_owner else 0.25
        last = run(pull.head, 900, _attempts(random, workflow, failing))
        if pull.closed is None and random.random() < 0.07:
            last.running, last.attempts = True, [{}]
        yield last


def _number(place, runs):
    runs.sort(key=lambda run: run.created)
    counts, first = dict.fromkeys(place.workflows, 0), identifier(place.name, digits=10)
    for rank, run in enumerate(runs):
        counts[run.workflow] += 1
        run.id, run.number = first + 7 * rank, counts[run.workflow]
    place.runs = {run.id: run for run in reversed(runs)}
