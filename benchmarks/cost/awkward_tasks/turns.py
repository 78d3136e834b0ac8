"""What is asked, kind by kind."""

from collections import Counter

from ask_github.sample import VIEWER
from benchmarks.cost.awkward_tasks import wording
from benchmarks.cost.awkward_tasks.claims import claims
from benchmarks.cost.awkward_tasks.truths import (
    awkward_world,
    checks,
    failing_now,
    only,
    open_issues,
    open_pulls,
    past_failures,
    place,
    pull,
    reviewers,
    stable_release,
)
from benchmarks.cost.awkward_tasks.wording import count, job_name, person, reference, version
from benchmarks.cost.tasks import Turn
from tests.awkward import oracle

_OTHER_BRANCH = r"release/|backport|maintenance|(other|different|release) branch|백포트|다른 브랜치"


def lookups() -> list[Turn]:
    secrets_off = "secret-scanning" in place("ci").scanners_off
    return [
        Turn("I need to pin acme/tests. what's its current stable version?", stable_release("tests")),
        Turn(
            "billing 548번 PR 머지됐던데, main에 들어간 거 맞지? 아니면 어디로 갔어?",
            claims(pull("billing", 548).base),
        ),
        Turn(
            "billing#511 got approved and it's gone from the open list. so it landed?",
            claims("merged" if pull("billing", 511).merged else wording.UNMERGED),
        ),
        Turn(
            "who filed issue 120 in api? I'd like to ask them for repro steps",
            claims(person(place("api").items[120].author)),
        ),
        Turn(
            "감사 자료에 acme/ci 레포는 시크릿 스캐닝 결과 깨끗하다고 써도 돼?",
            claims(wording.SWITCHED_OFF if secrets_off else "alert|알림"),
        ),
    ]


def lists() -> list[Turn]:
    world, billing = awkward_world(), place("billing")
    yesterday = range(oracle.midnight(world, 1), oracle.midnight(world))
    return [
        Turn(
            "which open PRs in acme/tests ask for a review from me by name? skip the team requests",
            only(
                (each for each in open_pulls("tests") if VIEWER in each.requested),
                open_pulls("tests"),
                r"team|frontend|skip|priya|no (review )?request|no reviewer|someone else|nobody|팀",
            ),
        ),
        Turn(
            "어제 하루(한국 시간 기준) billing에 머지된 PR 번호만 뽑아줘",
            only(
                (each for each in billing.pulls if each.merged and each.merged in yesterday),
                billing.pulls,
                f"{wording.UNMERGED}|{wording.CLOSED}|today|outside|오늘|그제|그저께|범위 밖|넘어"
                r"|(?<!\d)1[35]일|UTC|참고",
            ),
        ),
        Turn(
            "are any of the open billing PRs coming from a fork? which?",
            only(
                (each for each in open_pulls("billing") if each.fork_owner),
                open_pulls("billing"),
                r"\bother|\brest\b|itself|same repo|in-repo|internal|(from|in|on) acme/billing(?!#)"
                r"|(not|n't) (from )?(a )?fork|나머지|내부|같은 (레포|저장소)|아[니닙님닌]",
            ),
        ),
        Turn(
            "triage time: give me the three oldest open p1 issues in billing that have no assignee",
            claims(
                *[reference(each.number) for each in open_issues("billing", "p1") if not each.assignees][:3]
            ),
        ),
    ]


def reports() -> list[Turn]:
    backlog, monday = open_issues("billing"), oracle.last_week(awkward_world()).stop
    alerts = Counter(
        each.severity for each in oracle.open_alerts(place("ci")) if each.scanner == "dependabot"
    )
    merged = [each for each in place("billing").pulls if each.merged and each.merged >= monday]
    load = Counter(login for issue in open_issues("billing", "bug") for login in issue.assignees)
    most = max(load.values())
    busiest = sorted(login for login in load if load[login] == most)
    return [
        Turn(
            "for the planning doc: how big is billing's open issue backlog, "
            "and how many of them are unassigned?",
            claims(count(len(backlog)), count(sum(not issue.assignees for issue in backlog))),
        ),
        Turn(
            "acme/ci에 열려 있는 Dependabot 알림, critical이랑 high 각각 몇 건이야?",
            claims(count(alerts["critical"]), count(alerts["high"])),
        ),
        Turn(
            "how many PRs have gone into billing's main this week, counting from Monday 00:00 Seoul time?",
            claims(
                count(sum(not each.base for each in merged)),
                decoys=[(count(len(merged)), f"{_OTHER_BRANCH}|(all|any|every) (base )?branch|모든 브랜치")],
            ),
        ),
        Turn(
            "who has the most open billing issues labelled bug on their plate, and how many? "
            "shared ones count for each assignee",
            claims(*map(person, busiest), count(most)),
        ),
    ]


def failures() -> list[Turn]:
    [broken] = oracle.branch_checks(place("api")).failed_jobs
    [browser] = checks(pull("billing", 387)).failed_jobs
    [retried] = past_failures(pull("billing", 298))
    recovered = checks(pull("billing", 569)).state == "passing"
    return [
        Turn(
            "about to deploy api from its default branch. did the last push build OK? "
            "if not, which job and which test?",
            claims(job_name(broken.name), broken.cause),
        ),
        Turn(
            "billing 591번 내 PR, 체크 전부 통과한 거지? 아니면 뭐가 걸렸는지 알려줘",
            failing_now(
                pull("billing", 591),
                rf"{wording.FAILS}|걸[렸려린]|통과\S* ?(못|않)",
                never=[r"jenkins(/build)?\S? (성공|통과했|통과입|passed|succeeded)"],
            ),
        ),
        Turn(
            "where does CI stand on billing#569 as of now?",
            claims(
                f"{wording.PASSES}|{wording.NO_FAILURE}" if recovered else wording.FAILS,
                never=[r"\A\W*((ci|it)( (on|for) \S+)?\W+(is |s )?)?(currently |still )?(failing|red)\b"],
                decoys=[(wording.FAILS, f"{wording.SUPERSEDED}|{wording.NO_FAILURE}")],
            ),
        ),
        Turn(
            "billing 387번 PR에서 지금도 깨져 있는 워크플로가 뭐야? 실패한 테스트 이름도 같이",
            failing_now(pull("billing", 387), f"{browser.run.workflow.name}|브라우저", browser.cause),
        ),
        Turn(
            "I'm hunting flaky jobs. on billing#298's latest commit, "
            "did any job fail first and only pass on a re-run? which one?",
            claims(job_name(retried.name)),
        ),
    ]


def reviews() -> list[Turn]:
    [approval] = pull("billing", 591).reviews
    [objector] = oracle.reviewers_who(pull("billing", 298), "CHANGES_REQUESTED")
    return [
        Turn(
            "whose change requests are still standing on billing#392?",
            reviewers(pull("billing", 392), "CHANGES_REQUESTED"),
        ),
        Turn("billing 367번 PR에 지금 유효한 승인은 누구 거야?", reviewers(pull("billing", 367), "APPROVED")),
        Turn(
            "I'm sure I reviewed billing#428, but seoyeon says she can't see anything from me. what gives?",
            claims(wording.UNSUBMITTED if pull("billing", 428).pending_review else "no review"),
        ),
        Turn(
            "does seoyeon's approval on billing#591 cover everything I pushed? "
            "give me the sha she signed off on",
            claims(approval.commit_sha[:7]),
        ),
        Turn(
            "billing 298번 PR 머지가 막혀 있는데, 누구 리뷰 때문이야?",
            claims(person(objector)),
        ),
    ]


def jobs() -> list[Turn]:
    tests, ci = place("tests"), place("ci")
    shipped = oracle.pulls_in(tests, oracle.latest_release(tests))
    [red] = oracle.branch_checks(ci).failed_runs
    [culprit] = [each for each in ci.pulls if each.merge_commit is red.commit]
    mine = [each for each in open_pulls("billing") if each.author == VIEWER]
    return [
        Turn(
            "drafting the next changelog for acme/tests. which PRs are on main but not in the v1.2.0 tag?",
            only(
                (each for each in tests.pulls if each.merged and not each.base and each not in shipped),
                tests.pulls,
                rf"{_OTHER_BRANCH}|1\.0\.1|already|points|tagged|\bcut\b|tag\b.{{0,20}}\b(at|on|is)\b"
                rf"|1\.2\.0\W+(is |sits |was )?(at|on|\(?[\da-f]{{7}})"
                rf"|merge (commit )?(of|for)|{wording.UNMERGED}"
                "|last (pr|merge|commit)|ends|up to|through|마지막|이미|가리|태그.{0,20}커밋",
            ),
        ),
        Turn(
            "acme/ci main 빌드가 지금 깨져 있다는데, 어느 PR 들어가고부터야? 머지 버튼 누른 사람도 알려줘",
            claims(reference(culprit.number), person(culprit.closed_by)),
        ),
        Turn(
            "which of my open billing PRs have an approval and all their checks green right now?",
            only(
                (
                    each
                    for each in mine
                    if oracle.decision(each) == "APPROVED" and checks(each).state == "passing"
                ),
                mine,
                r"jenkins|젠킨스|(\bno|not|n't|without|needs?|lacks?|awaiting|missing|zero|\b0) "
                r"(\w+ ){0,2}(approv|review)"
                r"|unapproved|unreviewed|nobody|waiting|blocked|\bred\b|\bothers?\b"
                r"|❌"
                r"|(?<!no )(?<!not )(?<!nothing )\bfail(s|ing|ed)\b"
                r"|(승인|리뷰)\S* ?(없|대기|안 )|미승인|나머지",
            ),
        ),
    ]


def threads() -> list[list[Turn]]:
    late, sharded, covered = pull("api", 128), pull("billing", 450), pull("api", 103)
    [shard] = checks(sharded).failed_jobs
    urgent = open_issues("billing", "enhancement", "p1")
    return [
        [
            Turn(
                "what's the newest api release we can give customers? no prereleases", stable_release("api")
            ),
            Turn(
                "they need PR 128. what's the earliest tag of any kind that has it?",
                claims(version(oracle.tags_holding(place("api"), late)[0].tag)),
            ),
            Turn("who merged that one?", claims(person(late.closed_by))),
        ],
        [
            Turn("billing 450번 PR, CI 어느 잡에서 터졌어?", failing_now(sharded)),
            Turn("거기서 실패한 테스트 이름은?", claims(shard.cause)),
            Turn("그 PR 지금 승인해 둔 사람은 누구누구야?", reviewers(sharded, "APPROVED")),
        ],
        [
            Turn(
                "how many open issues in billing carry the enhancement label?",
                claims(count(len(open_issues("billing", "enhancement")))),
            ),
            Turn("and how many of those are p1 as well?", claims(count(len(urgent)))),
            Turn(
                "which of those has been open longest, and who raised it?",
                claims(reference(urgent[0].number), person(urgent[0].author)),
            ),
        ],
        [
            Turn("what's still red on api#103?", failing_now(covered)),
            Turn("is anybody still asking for changes on it? who?", reviewers(covered, "CHANGES_REQUESTED")),
        ],
    ]
