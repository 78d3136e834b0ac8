"""Everyday questions, each with the facts that its answer must hold.

A kind is a function of a `Scene` that returns the wordings and the fact, or nothing if the scene has no
such case. In a wording, " >> " separates the turns of a thread; the last turn's answer is judged.
"""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from statistics import median

from ask_github.sample import VIEWER
from ask_github.sample.world.model import DAY
from tests.awkward import facts, oracle
from tests.awkward.facts import Fact, either, every, items, that
from tests.awkward.generator import PEOPLE
from tests.awkward.history import FILES, mark_of
from tests.awkward.model import WorldRepository

KINDS = {}
ACROSS_REPOSITORIES = set()


@dataclass
class AwkwardCase:
    kind: str
    turns: list[str]
    fact: Fact
    place: WorldRepository
    checkout: str | None  # the branch that the caller has checked out


class Scene:
    """One choice of repository, pull request, person and file."""

    def __init__(self, world, random, place=None):
        self.world, self.random = world, random
        self.everywhere = [each for each in world.repositories.values() if not each.archived]
        self.archived = [each for each in world.repositories.values() if each.archived]
        self.place = place or random.choice([*self.everywhere[:4], self.everywhere[0]])
        self.open_pulls = [pull for pull in self.place.pulls if pull.closed is None]
        self.open_issues = [issue for issue in self.place.issues if issue.closed is None]
        self.merged = [pull for pull in self.place.pulls if pull.merged]
        self.pull = random.choice(self.open_pulls or self.place.pulls)
        self.login, self.path = random.choice(PEOPLE[1:]), random.choice(FILES)
        self.checks = oracle.checks(self.place, self.pull)
        self.checkout, self.words, self.wording = None, {}, None

    def fill(self, wording):
        place = self.place
        known = {"repo": place.full_name, "branch": place.default_branch, "n": self.pull.number}
        return wording.format(**known, login=self.login, path=self.path, **self.words)

    def merged_in(self, period):
        return [pull for pull in self.merged if pull.merged in period]

    def across(self, rows_of, test, perhaps=lambda item: False):
        """What is archived may be left out."""
        live = [item for place in self.everywhere for item in rows_of(place)]
        archived = [item for place in self.archived for item in rows_of(place)]
        optional = [*filter(test, archived), *filter(perhaps, live + archived)]
        return items(filter(test, live), optional)


def kind(*wordings, across=False):
    def register(function):
        KINDS[function.__name__] = (wordings, function)
        if across:
            ACROSS_REPOSITORIES.add(function.__name__)
        return function

    return register


def cases(world, kinds, *, place=None, salt=""):
    for name in kinds:
        random = Random(f"{world.seed} {name} {salt}")
        wordings, function = KINDS[name]
        scene = Scene(world, random, place)
        if fact := function(scene):
            scene.wording = random.choice(wordings)
            turns = scene.fill(scene.wording).split(" >> ")
            yield AwkwardCase(name, turns, fact, scene.place, scene.checkout)


def _open(rows):
    return [item for item in rows if item.closed is None]


def _open_issues(place):
    return _open(place.issues)


def _open_pulls(place):
    return _open(place.pulls)


# Lists and counts


@kind("open PRs in {repo}", "list the open pull requests of {repo}", "{repo} 열린 PR 보여줘")
def open_pulls(scene):
    return items(scene.open_pulls)


@kind("how many open issues in {repo}?", "{repo} 열린 이슈 몇 개야")
def count_open_issues(scene):
    return facts.count(len(scene.open_issues))


@kind("open bugs in {repo}", "open issues labelled bug in {repo}", "{repo} bug 라벨 열린 이슈")
def labelled_issues(scene):
    return items(issue for issue in scene.open_issues if "bug" in issue.labels)


@kind("unassigned issues in {repo}", "{repo} 담당자 없는 이슈")
def unassigned_issues(scene):
    return items(issue for issue in scene.open_issues if not issue.assignees)


@kind("open issues assigned to {login} in {repo}", "{repo}에서 {login}한테 할당된 이슈")
def assigned_issues(scene):
    return items(issue for issue in scene.open_issues if scene.login in issue.assignees)


@kind("issues closed last week in {repo}", "{repo} 지난주에 닫힌 이슈")
def closed_last_week(scene):
    week = oracle.last_week(scene.world)
    return items(issue for issue in scene.place.issues if issue.closed and issue.closed in week)


@kind("how many issues were opened last week in {repo}?", "{repo} 지난주에 생성된 이슈 몇 개야")
def count_opened_last_week(scene):
    return facts.count(sum(issue.created in oracle.last_week(scene.world) for issue in scene.place.issues))


@kind("how many PRs has {login} opened in {repo}?", "how many PRs did {login} create in {repo}?")
def count_without_a_state(scene):
    return facts.count(sum(pull.author == scene.login for pull in scene.place.pulls))


@kind("most commented open issues in {repo}", "{repo} 댓글 많은 이슈")
def most_commented(scene):
    most = max(len(issue.comments) for issue in scene.open_issues)
    return facts.first(issue for issue in scene.place.issues if len(issue.comments) >= most)


@kind("issues labelled bug and p1 in {repo}", "open p1 bugs in {repo}")
def two_labels(scene):
    return items(issue for issue in scene.open_issues if {"bug", "p1"} <= set(issue.labels))


@kind("good first issues in {repo}", 'issues labelled "good first issue" in {repo}')
def label_with_spaces(scene):
    return items(issue for issue in scene.open_issues if "good first issue" in issue.labels)


@kind("issues opened yesterday in {repo}", "{repo} 어제 올라온 이슈")
def opened_yesterday(scene):
    day = range(oracle.midnight(scene.world, 1), oracle.midnight(scene.world))
    return items(issue for issue in scene.place.issues if issue.created in day)


@kind("how many open bugs across acme?", "how many open issues labelled bug in the acme org?", across=True)
def count_everywhere(scene):
    def bugs(places):
        return sum("bug" in issue.labels for place in places for issue in _open_issues(place))

    return either(facts.count(bugs(scene.everywhere)), facts.count(bugs(scene.world.repositories.values())))


@kind("PRs not updated in 30 days in {repo}", "open PRs in {repo} with no activity for 30 days")
def stale_pulls(scene):
    def before(days):
        return [pull for pull in scene.open_pulls if pull.updated < -days * DAY]

    return items(before(31), before(29))


@kind("PRs without reviews in {repo}", "unreviewed PRs in {repo}", "{repo} 리뷰 없는 PR")
def unreviewed_pulls(scene):
    """GitHub's own `review:none` allows for comments."""
    undecided = [pull for pull in scene.open_pulls if not oracle.decision(pull)]
    return items([pull for pull in undecided if not (oracle.verdicts(pull) or pull.draft)], undecided)


@kind("who merged the most PRs in {repo} last week?", "top PR authors in {repo} last week")
def top_author(scene):
    merged = scene.merged_in(oracle.last_week(scene.world))
    opened = [pull for pull in scene.place.pulls if pull.created in oracle.last_week(scene.world)]
    tallies = [Counter(pull.author for pull in pulls) for pulls in (merged, opened) if pulls]
    return merged and either(
        *(
            every(facts.mentions(login), facts.count(number))
            for tally in tallies
            for login, number in tally.most_common(1)
        )
    )


@kind("draft PRs in {repo}", "{repo} 드래프트 PR")
def drafts(scene):
    return items(pull for pull in scene.open_pulls if pull.draft)


@kind("open PRs by {login} in {repo}", "{repo}에서 {login}가 올린 열린 PR")
def pulls_by_author(scene):
    return items(pull for pull in scene.open_pulls if pull.author == scene.login)


@kind("open dependabot PRs in {repo}", "{repo} dependabot PR")
def pulls_by_a_bot(scene):
    return items(pull for pull in scene.open_pulls if pull.author.startswith("dependabot"))


@kind("oldest open PR in {repo}", "{repo} 가장 오래된 열린 PR")
def oldest_pull(scene):
    return facts.first(scene.open_pulls[:1])


@kind("PRs with failing checks in {repo}", "which PRs are failing CI in {repo}?", "{repo} CI 실패한 PR")
def failing_pulls(scene):
    return items(pull for pull in scene.open_pulls if oracle.checks(scene.place, pull).state == "failing")


@kind("approved PRs in {repo}", "{repo} 승인된 PR")
def approved_pulls(scene):
    return items(pull for pull in scene.open_pulls if oracle.decision(pull) == "APPROVED")


@kind("PRs merged last week in {repo}", "what was merged in {repo} last week?", "{repo} 지난주 머지된 PR")
def merged_last_week(scene):
    return items(scene.merged_in(oracle.last_week(scene.world)))


@kind("PRs merged since Friday in {repo}", "{repo} 금요일 이후 머지된 PR")
def merged_since_friday(scene):
    return items(scene.merged_in(oracle.since_friday(scene.world)))


@kind("how many PRs were merged in {repo} in the last 30 days?", "{repo} 최근 30일 머지된 PR 몇 개야")
def count_merged(scene):
    return either(*(facts.count(len(scene.merged_in(days))) for days in oracle.last_days(scene.world, 30)))


@kind(
    "last merged PR in {repo}",
    "what was the most recently merged PR in {repo}?",
    "{repo} 마지막으로 머지된 PR",
)
def last_merged(scene):
    return facts.first(sorted(scene.merged, key=lambda pull: pull.merged)[-1:])


@kind("median time to merge in {repo} in the last 30 days", "{repo} 최근 30일 머지까지 걸린 시간 중앙값")
def time_to_merge(scene):
    periods = [scene.merged_in(days) for days in oracle.last_days(scene.world, 30)]
    return all(periods) and either(
        *(facts.duration(median(pull.merged - pull.created for pull in pulls)) for pulls in periods)
    )


# People


@kind("what is assigned to me?", "issues assigned to me", "나한테 할당된 이슈", across=True)
def assigned_to_me(scene):
    def mine(item):
        return VIEWER in item.assignees

    return scene.across(
        lambda place: _open(place.items.values()), lambda item: mine(item) and "/issues/" in item.url, mine
    )


@kind("my issues", "내 이슈", across=True)
def my_issues(scene):
    """Those that I opened may be called mine too."""
    return scene.across(
        _open_issues, lambda issue: VIEWER in issue.assignees, lambda issue: issue.author == VIEWER
    )


@kind("my issues in {repo}", "{repo} 나한테 할당된 이슈")
def my_issues_here(scene):
    opened = [issue for issue in scene.open_issues if issue.author == VIEWER]
    return items([issue for issue in scene.open_issues if VIEWER in issue.assignees], opened)


@kind("my open PRs", "내 PR 보여줘", across=True)
def my_pulls(scene):
    return scene.across(_open_pulls, lambda pull: pull.author == VIEWER)


@kind("my review queue", "what is waiting for my review?", "내가 리뷰해야 할 PR", across=True)
def review_queue(scene):
    """Drafts and a team's requests may be left out. A row that gives CI's state gives the right one."""

    def asked(pull):
        return VIEWER in pull.requested or any(
            VIEWER in oracle.members(team) for team in pull.requested_teams
        )

    states = {
        facts.key(pull): oracle.checks(place, pull)
        for place in scene.world.repositories.values()
        for pull in _open_pulls(place)
    }

    def wrong_state(answer):
        rows = [line for line in answer.lines if line.items and line.state in ("failing", "passing")]
        for row in rows:
            true = states[row.items[0]]
            if row.state not in (true.state, answer.says("partial") and true.without_apps.state):
                return f"CI of {row.items[0]} is {true.state}"
        return None

    listed = scene.across(_open_pulls, lambda pull: VIEWER in pull.requested and not pull.draft, asked)
    return every(listed, Fact("each row's CI state", wrong_state))


def _work(scene, logins, places):
    """What they merged is there, and nothing that none of them had a hand in."""
    week = oracle.last_week(scene.world)
    rows = [item for place in places for item in place.items.values()]
    all_merged = [
        item for item in rows if item.author in logins and (getattr(item, "merged", None) or 1) in week
    ]
    merged = [
        item for item in all_merged if item.repository != "legacy"
    ]  # it is archived, so it may be left out
    numbers = {len(merged), len(all_merged)}
    touched = [
        item
        for item in rows
        if logins & {item.author, *item.assignees, *(remark.author for remark in item.remarks)}
        and item.created < week.stop
        and item.updated >= week.start
    ]
    shown = that(
        "their number",
        lambda answer: (
            not numbers.isdisjoint(answer.counts) and set(answer.items) <= set(map(facts.key, touched))
        ),
    )
    return either(items(merged, touched), shown)


@kind("what did {login} do last week?", "{login} 지난주에 뭐 했어", across=True)
def person_last_week(scene):
    return _work(scene, {scene.login}, scene.world.repositories.values())


@kind(
    "what did the acme/platform team do last week?",
    "what did team platform do last week in acme?",
    across=True,
)
def team_last_week(scene):
    return _work(scene, set(oracle.members("platform")), scene.world.repositories.values())


# One pull request


@kind("is {repo}#{n} merged?", "issue {n} in {repo}", "{repo}#{n}", "{repo}#{n} 머지됐어?")
def is_merged(scene):
    scene.pull = scene.random.choice(scene.place.pulls[-40:])
    return facts.merge_state(scene.pull)


@kind("who approved {repo}#{n}?", "{repo}#{n} 누가 승인했어")
def who_approved(scene):
    return facts.reviews(scene.pull, objections=False)


@kind("reviews on {repo}#{n}", "who reviewed PR {n} in {repo}?", "{repo}#{n} 리뷰 상태")
def reviews(scene):
    return facts.reviews(scene.pull)


@kind(
    "who is asked to review {repo}#{n}?", "who are the reviewers of {repo}#{n}?", "{repo}#{n} 리뷰어 누구야"
)
def team_was_asked(scene):
    pulls = [pull for pull in scene.open_pulls if pull.requested_teams and not pull.requested]
    if not pulls:
        return None
    scene.pull = min(pulls, key=lambda pull: len(pull.reviews))
    denial = r"(?:nobody|no one|no reviewers?)\b.{0,20}(?:asked|requested)|reviewers?:? none"
    denial += r"|요청\S* .{0,8}없|리뷰어\S* 없"
    return that(
        "does not say that nobody was asked",
        lambda answer: answer.matches("team|팀") or not answer.matches(denial),
    )


@kind("what blocks {repo}#{n}?", "is {repo}#{n} ready to merge?", "{repo}#{n} 머지 가능해?")
def blockers(scene):
    return scene.open_pulls and facts.blockers(scene.place, scene.pull)


@kind("is CI green on {repo}#{n}?", "checks on PR {n} in {repo}", "{repo}#{n} CI 상태 어때")
def pull_checks(scene):
    return facts.ci(scene.checks)


@kind("why is {repo}#{n} failing?", "why did CI fail on PR {n} in {repo}?", "{repo}#{n} CI 왜 실패했어")
def pull_failure(scene):
    failing = [pull for pull in scene.open_pulls if oracle.checks(scene.place, pull).state == "failing"]
    if not failing:
        return None
    scene.pull = scene.random.choice(failing)
    runs = [run for run in scene.place.runs.values() if run.pull is scene.pull]
    return facts.explains(oracle.checks(scene.place, scene.pull), runs=runs)


@kind("is the failure on {repo}#{n} flaky?", "is CI flaky on {repo}#{n}?", "{repo}#{n} 실패 flaky야?")
def flaky(scene):
    def failed_once(pull):
        runs = scene.place.runs_by_commit.get(pull.head.sha, ())
        return any(job.conclusion == "failure" for run in runs for job in run.every_job)

    if not (pulls := list(filter(failed_once, scene.open_pulls))):
        return None
    scene.pull = scene.random.choice(pulls)
    recovered = oracle.passed_on_another_attempt(scene.place, scene.pull.head)
    if recovered and oracle.checks(scene.place, scene.pull).state == "failing":
        return None

    return facts.flakiness(scene.place, scene.pull, recovered=recovered)


@kind("files changed in {repo}#{n}", "{repo}#{n} 변경된 파일")
def pull_files(scene):
    return every(facts.mentions(*scene.pull.edits), facts.omits(*set(FILES) - set(scene.pull.edits)))


# Branches


@kind("is CI green in {repo}?", "is {branch} green in {repo}?", "CI status of {repo}", "{repo} CI 상태 어때")
def branch_state(scene):
    return every(either(*map(facts.ci, oracle.branch_readings(scene.place))), facts.no_fork_runs(scene.place))


@kind(
    "why is {branch} failing in {repo}?",
    "why did the build fail in {repo}?",
    "{repo} {branch} 빌드 왜 실패했어",
)
def branch_failure(scene):
    red = [place for place in scene.everywhere[:4] if oracle.branch_checks(place).state == "failing"]
    if red and scene.place not in red and scene.random.random() < 0.7 and len(scene.open_issues) < 1000:
        scene.place = red[0]
    readings, own = oracle.branch_readings(scene.place), oracle.branch_runs(scene.place)
    of_branch = facts.explains(*readings, runs=own)
    of_any = facts.explains(*readings, runs=[*own, *oracle.last_failed_build(scene.place)])

    def check_calls(calls):
        """Who names no branch, while the default one is not red, means the build that failed last."""
        means_branch = "{branch}" in scene.wording or readings[0].state == "failing"
        return (of_branch if means_branch else of_any).check_calls(calls)

    return replace(of_branch, check_calls=check_calls)


@kind(
    "any failing builds?",
    "which default branches are red in acme?",
    "which default branches are red?",
    "acme에서 빌드 깨진 저장소 있어?",
    across=True,
)
def red_branches(scene):
    states = {
        place.name: {checks.state for checks in oracle.branch_readings(place)}
        for place in scene.world.repositories.values()
    }
    red = {place.name for place in scene.everywhere if states[place.name] == {"failing"}}

    def check(answer):
        rows = [line for line in answer.lines if line.is_row and line.state == "failing"]
        shown = {name for name in states for row in rows if f"acme/{name}/actions/runs" in row.text}
        if wrong := {name for name in shown if "failing" not in states[name]}:
            return f"{sorted(wrong)} are not red"
        missed = {name for name in red - shown if not answer.names(name)}
        counted = any(len(red) <= number <= len(states) for number in answer.counts) and len(shown) >= 10
        return (
            f"leaves out {sorted(missed)}" if missed and not counted and not answer.says("partial") else None
        )

    return Fact(f"red: {sorted(red)}", check)


@kind("is main green in {repo}?", "{repo} main 빌드 상태")
def missing_main(scene):
    """Only a fork has a branch of that name."""
    if scene.place.default_branch == "main":
        return None
    absent = that("there is no main", lambda answer: answer.says("nothing") and not answer.runs)
    return either(absent, every(facts.mentions(scene.place.default_branch), branch_state(scene)))


@kind("is CI green?", "CI 상태 어때")
def checked_out_branch(scene):
    if scene.pull.fork_owner or scene.pull.closed:
        return None
    scene.checkout = scene.pull.branch
    return either(facts.ci(scene.checks), facts.ci(oracle.ExpectedChecks(scene.checks.runs, [])))


# Releases, commits and files


@kind("latest release of {repo}", "{repo} 최신 릴리스")
def latest_release(scene):
    release = oracle.latest_release(scene.place)
    return release and that(release.tag, lambda answer: answer.lines[0].names(release.tag))


@kind("what changed between {old} and {new} in {repo}?", "{repo} {old}와 {new} 사이 변경사항")
def between_tags(scene):
    tags = sorted(
        (each for each in oracle.tags(scene.place) if each.tag != "v1.0.1"), key=lambda each: each.at
    )
    if not tags:
        return None
    old, new = (tags[rank] for rank in sorted(scene.random.sample(range(len(tags)), 2)))
    scene.words = {"old": old.tag, "new": new.tag}
    pulls = set(oracle.pulls_in(scene.place, new)) - set(oracle.pulls_in(scene.place, old))
    added = set(new.commit.ancestry()) - set(old.commit.ancestry())
    others = [each.sha[:7] for each in set(scene.place.head.ancestry()) - added - {old.commit}]

    def by_commit(answer):
        complete = len(added) in answer.counts or all(each.sha[:7] in answer.text for each in added)
        return complete and set(answer.items) <= set(map(facts.key, pulls))

    no_others = that("no other commit", lambda answer: not any(sha in answer.text for sha in others))
    return every(either(items(pulls), that(f"{len(added)} commits", by_commit)), no_others)


@kind(
    "which release shipped {repo}#{n}?",
    "which release contains PR {n} in {repo}?",
    "{repo}#{n} 어느 릴리스에 포함됐어",
)
def shipped_in(scene):
    if not scene.place.releases:
        return None
    scene.pull = scene.random.choice(sorted(scene.merged, key=lambda pull: pull.merged)[-25:])
    holding = oracle.tags_holding(scene.place, scene.pull)
    stable = [each for each in holding if each.published and not each.prerelease]
    fair = (
        [each.tag for each in holding[: holding.index(stable[0]) + 1]]
        if stable
        else [each.tag for each in holding]
    )

    def test(answer):
        line = answer.lines[0]
        if line.says("nothing") and not stable:
            return True
        return any(map(line.names, fair)) and not line.says("nothing")

    return that(f"first in {' or '.join(fair) or 'no release'}", test)


@kind("who knows {path} in {repo}?", "who has worked most on {path} in {repo}?", "{repo} {path} 누가 잘 알아")
def who_knows(scene):
    return facts.experts(oracle.commits_to(scene.place.head, scene.path))


@kind("what changed in commit {sha} in {repo}?", "{repo} 커밋 {sha} 변경 내용")
def one_commit(scene):
    if not scene.merged:
        return None
    pull = scene.random.choice(scene.merged)
    scene.words = {"sha": pull.merge_commit.sha[:10]}
    return facts.mentions(*pull.edits)


@kind("last 3 commits in {repo}", "{repo} 최근 커밋 3개")
def last_commits(scene):
    shas = [commit.sha[:7] for commit in scene.place.head.ancestry()]
    return every(facts.mentions(*shas[:3]), facts.omits(*shas[3:6]))


@kind("what is unreleased in {repo}?", "what changed since the last release in {repo}?")
def unreleased(scene):
    if not (latest := oracle.latest_release(scene.place)):
        return None
    landed = {pull for pull in scene.merged if not pull.base}
    candidates = [each for each in oracle.tags(scene.place) if each.tag >= latest.tag]
    return either(*(items(landed - set(oracle.pulls_in(scene.place, each))) for each in candidates))


@kind("show {path} in {repo}", "{repo} {path} 보여줘")
def file(scene):
    return facts.mentions(*scene.place.head.files[scene.path].splitlines()[:8])


# Alerts


def _alerts(places, test=lambda alert: True):
    return [(place, alert) for place in places for alert in oracle.open_alerts(place) if test(alert)]


def _names_scanners_that_are_off(place):
    return that(
        f"off: {sorted(place.scanners_off)}",
        lambda answer: not place.scanners_off or answer.says("off"),
    )


@kind("security alerts in {repo}", "{repo} 보안 알림")
def alerts(scene):
    return every(facts.alerts(_alerts([scene.place])), _names_scanners_that_are_off(scene.place))


@kind("critical security alerts in {repo}", "{repo} critical 보안 알림")
def critical_alerts(scene):
    """A leaked secret has no severity, and is as bad as it gets."""
    wanted = _alerts([scene.place], lambda alert: alert.severity in ("critical", ""))
    secrets = [place.alert_url(alert) for place, alert in wanted if not alert.severity]
    return every(facts.alerts(wanted), facts.mentions(*secrets), _names_scanners_that_are_off(scene.place))


@kind(
    "security alerts across acme", "open alerts by severity across acme", "acme 전체 보안 알림", across=True
)
def alerts_everywhere(scene):
    return facts.alerts(_alerts(scene.everywhere), _alerts(scene.archived))


# Threads


@kind(
    "PR {n} in {repo} >> is CI green?", "{repo}#{n} >> CI 상태 어때", "PR {n} in {repo} >> is CI green now?"
)
def then_checks(scene):
    return facts.ci(scene.checks)


@kind("PR {n} in {repo} >> show the commits", "{repo}#{n} >> 커밋 보여줘")
def then_commits(scene):
    others = [commit.sha[:7] for commit in scene.place.head.ancestry() if commit not in scene.pull.commits]
    return every(facts.mentions(*(commit.sha[:7] for commit in scene.pull.commits)), facts.omits(*others[:5]))


@kind("PR {n} in {repo} >> files", "{repo}#{n} >> 변경된 파일")
def then_files(scene):
    return pull_files(scene)


@kind("PR {n} in {repo} >> 라벨 뭐야", "PR {n} in {repo} >> labels")
def then_labels(scene):
    return every(facts.mentions(*scene.pull.labels), facts.omits("needs-triage"))


@kind("PR {n} in {repo} >> show {path}")
def then_file(scene):
    scene.path = scene.pull.edits[0]
    return len(scene.pull.head.files[scene.path]) < 500 and facts.mentions(mark_of(scene.pull))


@kind("PR {n} in {repo} >> who approved it?", "{repo}#{n} >> 누가 승인했어")
def then_approvals(scene):
    return who_approved(scene)


@kind("PRs merged last week in {repo} >> how many PRs", "{repo} 지난주 머지된 PR >> 몇 개야")
def then_count(scene):
    return facts.count(len(scene.merged_in(oracle.last_week(scene.world))))


@kind("open issues in {repo} >> only the bugs", "open issues in {repo} >> only those labelled bug")
def then_narrower(scene):
    return labelled_issues(scene)


@kind("open issues in {repo} >> more", "{repo} 열린 이슈 >> 더 보여줘")
def then_more(scene):
    keys = set(map(facts.key, scene.open_issues))

    def test(answer):
        rest = keys - set(answer.before.items)
        return set(answer.items) <= rest and bool(answer.items) == bool(rest)

    return that("open issues that were not shown yet", test)


@kind("latest release >> {repo}", "최신 릴리스 >> {repo}")
def then_the_repository(scene):
    return latest_release(scene)
