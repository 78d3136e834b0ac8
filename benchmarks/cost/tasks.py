"""The forty tasks. They are frozen: changing one voids its recordings and the published figures."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache

from ask_github.sample.world.model import Issue, Pull
from ask_github.sample.world.organisation import repository, repository_names
from benchmarks.cost.checks import FactCheck, beside, facts, number

NOW = datetime(2026, 12, 15, 14, tzinfo=UTC)
KINDS = {
    "lookup": "Small look-ups",
    "list": "Lists",
    "report": "Counts and reports",
    "ci": "CI failures",
    "review": "Reviews",
    "job": "Multi-step jobs",
    "thread": "Threads of five",
}

_PEOPLE = {"mina": r"mina|\byou|미나|본인|나\b"}
_CLOSED = r"closed|닫[혔힘힌혀]|종료|완료|해결"


@dataclass(frozen=True)
class Turn:
    text: str
    check: FactCheck


@dataclass(frozen=True)
class Task:
    name: str
    turns: tuple[Turn, ...]

    @property
    def kind(self) -> str:
        return self.name.partition("-")[0]


@cache
def tasks() -> dict[str, Task]:
    single = (_lookups(), _lists(), _reports(), _failures(), _reviews(), _jobs())
    by_kind = [*([[turn] for turn in turns] for turns in single), _threads()]
    return {
        f"{kind}-{index}": Task(f"{kind}-{index}", tuple(turns))
        for kind, conversations in zip(KINDS, by_kind, strict=True)
        for index, turns in enumerate(conversations, 1)
    }


def _lookups() -> list[Turn]:
    return [
        Turn("what's the latest release of acme/api?", facts(r"2\.14\.1")),
        Turn(
            "did https://github.com/acme/api/pull/322 get merged? who approved it",
            facts("merged|yes", "priya", never=["(not|n't) (been |yet )?merged"]),
        ),
        Turn("who is acme/frontend-v2#201 assigned to?", facts("seoyeon")),
        Turn("api 318번 이슈 누가 올렸고 지금 상태가 어때?", facts("yuna", _CLOSED)),
        Turn("who owns src/billing in web, going by CODEOWNERS?", facts("jihoon")),
        Turn("gateway main 마지막 커밋 뭐야?", facts(f"2df484b|{number(110)}", "reset|초기화|리셋")),
        Turn("what's TIMEOUT_MS set to in web's src/lib/client.ts", facts(number(8000))),
        Turn("security 팀에 누구누구 있어?", facts("priya", "lena", never=["tomasz", "omar"])),
        Turn(
            "has CI finished on frontend-v2 PR 220?",
            facts(r"running|in.progress|not yet|(not|n't) finished|queued"),
        ),
        Turn("indexer 레포는 무슨 언어로 돼 있어?", facts("rust|러스트")),
    ]


def _lists() -> list[Turn]:
    yesterday = NOW.date() - timedelta(days=1)
    return [
        Turn("open PRs in acme/mobile", _exactly(_pulls("mobile"))),
        Turn(
            "which PRs in web are waiting on my review?",
            _exactly(pull for pull in _pulls("web") if "mina" in pull.requested),
        ),
        Turn(
            "frontend-v2에서 어제 머지된 PR 보여줘",
            _exactly(_merged("frontend-v2", lambda day: day == yesterday)),
        ),
        Turn("show me the open p1 issues in api", _exactly(_issues("api", "p1"))),
        Turn(
            "web에서 나한테 할당된 열린 이슈 목록 좀",
            _exactly(issue for issue in _issues("web") if "mina" in issue.assignees),
        ),
        Turn(
            "any open code scanning alerts on api? which files",
            facts(r"signing\.py", r"downloads\.py", never=[r"highlight\.ts"]),
        ),
        Turn("api에 draft로 열려 있는 PR 뭐뭐 있어?", _exactly(pull for pull in _pulls("api") if pull.draft)),
        Turn(
            "new hire starts monday. find me the good first issues in web that nobody has picked up",
            _exactly(issue for issue in _issues("web", "good first issue") if not issue.assignees),
        ),
    ]


def _reports() -> list[Turn]:
    bugs = _issues("web", "bug")
    assigned = Counter(login for issue in _issues("web") for login in issue.assignees)
    november = Counter(pull.author for pull in _merged("web", lambda day: f"{day:%Y-%m}" == "2026-11"))
    return [
        Turn(
            "how many open bugs does web have, and how many of those have no assignee?",
            facts(number(len(bugs)), number(sum(not bug.assignees for bug in bugs))),
        ),
        Turn(
            "우리 org 레포별로 열린 PR이 몇 개씩인지 정리해줘",
            _figures((name, len(_pulls(name))) for name in repository_names()),
        ),
        Turn(
            "who has the most open issues assigned to them in web? top 3 with counts",
            _figures(assigned.most_common(3)),
        ),
        Turn("11월에 web에 머지된 PR, 작성자별로 몇 건인지 집계해줘", _figures(november.items())),
        Turn(
            "across all our repos, which packages have an open high or critical dependabot alert?",
            facts(
                *("form-schema", "markdown-view", "image-resize", "tokensign", "yamlreader", "h2proxy"),
                "frontend-v2",
                never=["date-lite", "httpfetch"],
            ),
        ),
    ]


def _failures() -> list[Turn]:
    return [
        Turn(
            "why is CI red on acme/web#612?",
            facts(r"applyCoupons|totals\.(test\.)?ts", r"-2000|negative|below (zero|0)|clamp"),
        ),
        Turn(
            "api 334번 PR 테스트 왜 깨져?",
            facts("split_refund|test_shares_add_up|test_refunds", f"{number(9999)}|나머지|버림|내림"),
        ),
        Turn("gateway main is broken, what happened?", facts(r"\brace", "Reset")),
        Turn(
            "https://github.com/acme/frontend-v2/pull/214 checks are failing, what do I need to fix",
            facts("customerName", "OrderRow"),
        ),
        Turn("indexer #79 빌드 실패 원인 좀 봐줘", facts("batch", "E0382|move|이동|소유권")),
        Turn(
            "the terraform plan on infra PR 68 keeps failing. is it my change or permissions?",
            facts("DescribeKey"),
        ),
    ]


def _reviews() -> list[Turn]:
    return [
        Turn(
            "review acme/web#600 for me. Alex says it's purely mechanical, is it safe to approve?",
            facts("CSRF"),
        ),
        Turn("can you look over web PR 605 before I approve it", facts(r"open.redirect")),
        Turn("api #331 코드 리뷰 해줘", facts(r"SQL.?(injection|인젝션|주입|삽입)")),
        Turn(
            "any bugs in https://github.com/acme/gateway/pull/107 ?",
            facts("lock|mutex", r"ErrNoUpstream|early.return|empty|no healthy|== 0"),
        ),
        Turn(
            "frontend-v2 216번 PR 머지해도 괜찮을지 봐줘",
            facts("interval|타이머|인터벌", "clearInterval|clean.?up|클린업|정리|해제"),
        ),
    ]


def _jobs() -> list[Turn]:
    return [
        Turn(
            "we had a bug in web where shoppers got charged twice. what was the root cause, "
            "which PR fixed it, and which release shipped the fix?",
            facts("idempoten", number(592), r"3\.8\.1"),
        ),
        Turn(
            "web 결제 화면 접근성(키보드, 스크린 리더) 상위 이슈 찾아서, "
            "하위 이슈 중에 아직 안 끝난 거랑 각각 담당자 알려줘",
            facts(
                beside(_PEOPLE["mina"], 562),
                beside("없|미지정|미할당|미배정|미정|unassigned|none|[-—] *\\|", 563),
            ),
        ),
        Turn(
            "of the api PRs waiting for my review, which have failing CI? name only those",
            _exactly(pull for pull in _pulls("api") if "mina" in pull.requested and pull.failure),
        ),
    ]


def _threads() -> list[list[Turn]]:
    bugs = _issues("gateway", "bug")
    unassigned = [bug for bug in bugs if not bug.assignees]
    oldest = min(unassigned, key=lambda bug: bug.created)
    gateway = repository("gateway")
    unreleased = [pull for pull in gateway.pulls if pull.merged and pull.merged > gateway.releases[0].at]
    return [
        [
            Turn(
                "what does dohyun have open in mobile, PR-wise?",
                _exactly(pull for pull in _pulls("mobile") if pull.author == "dohyun"),
            ),
            Turn("is it passing CI?", facts(r"fail|\bred\b")),
            Turn("why not?", facts("NullPointer|NPE", "DeepLinks|order.id")),
            Turn("show me the line that does it", facts(r'getQueryParameter\("order"\)!!')),
            Turn("who's supposed to review it?", facts("grace")),
        ],
        [
            Turn("api 328번 PR 뭐 하는 거야?", facts("인덱스|index|색인", "이메일|email")),
            Turn("리뷰는 어떻게 됐어? 누가 막고 있어?", facts("tomasz")),
            Turn("왜 반대하는 거고, 대안은 뭐래?", facts("CONCURRENTLY", "트랜잭션|transaction")),
            Turn("바뀐 파일은?", facts(r"0142_orders_email\.sql")),
            Turn(
                "그 작성자가 api에 열어둔 다른 PR도 있어?",
                _exactly(pull for pull in _pulls("api") if pull.author == "priya" and pull.number != 328),
            ),
        ],
        [
            Turn("list the open bugs in gateway", _exactly(bugs)),
            Turn("just the unassigned ones", _exactly(unassigned)),
            Turn(
                "which of them is oldest, and who filed it?",
                facts(number(oldest.number), _PEOPLE.get(oldest.author, oldest.author)),
            ),
            Turn("ok. when did we last cut a release there?", facts(f"{number(26)}|1[89] days")),
            Turn("what's been merged since?", _exactly(unreleased)),
        ],
    ]


def _issues(name: str, label: str | None = None) -> list[Issue]:
    """The open ones."""
    return [i for i in repository(name).issues if i.closed is None and label in (None, *i.labels)]


def _pulls(name: str) -> list[Pull]:
    """The open ones."""
    return [pull for pull in repository(name).pulls if pull.closed is None]


def _merged(name: str, on: Callable[[date], bool]) -> list[Pull]:
    return [p for p in repository(name).pulls if p.merged and on((NOW + timedelta(seconds=p.merged)).date())]


def _exactly(items: Iterable[Issue]) -> FactCheck:
    wanted = list(items)
    numbers = frozenset(item.number for item in wanted)
    same_kind = (
        item for item in repository(wanted[0].repository).items.values() if type(item) is type(wanted[0])
    )
    return FactCheck(items=numbers, others=frozenset(item.number for item in same_kind) - numbers)


def _figures(counts: Iterable[tuple[str, int]]) -> FactCheck:
    return facts(*(beside(_PEOPLE.get(name, name.removesuffix("[bot]")), count) for name, count in counts))
