"""The check of a model's facts, on views as the product shows them."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ask_github.answers.checking.seen import Seen
from ask_github.answers.checking.untraced import untraced

NOW = datetime(2026, 12, 15, 9, tzinfo=UTC)
LOGINS = ("mina", "kenji", "grace", "jihoon", "omar", "priya")

PULLS = """Open PRs in acme/web: 4
- #612 Cache order lookups (kenji, opened 2026-12-14, +120 −4, 3 files)
- #611 Bump localdb from 2.5.0 to 2.5.1 (grace, opened 2026-12-09, +2 −2, 1 file)
- #608 Prepare cart sync for CSV export (kenji, opened 2026-12-04, draft, +1,480 −310, 22 files)
- #575 Trace quick pay (mina, opened 2026-09-23, +35 −0, 2 files)"""
ITEM = """acme/web#588 Shoppers are charged twice when they press Pay again
Issue, closed 2026-12-11 by mina · opened 2026-12-09 by grace · 7 comments

Assignees: omar · Labels: bug, checkout
> Support has 23 reports of a double charge since v3.8.0.

Comments: 7
- jihoon (2026-12-09): Both requests reach the API, and we do not treat them as one payment.
- priya (2026-12-10): Finance refunded all 41 affected orders, ₩2,870,000 in total."""
TALLY = "key\tcount\njihoon\t29\npriya\t17\nomar\t17\nmina\t12"
COMMITS = """sha\tmessage\tauthor\tdate
2df484b\tReset a tenant's rate limit\tomar\t2026-12-15 06:30
9ac01f3\tDrop the unused exporter\tmina\t2026-12-14 22:10"""
CI = """CI of acme/web#214: failing (5/7 checks passed or skipped)
- typecheck: failure (https://github.com/acme/web/actions/runs/18789040194/job/66367120583)

Job CI / typecheck: failure (step Run npx tsc, job 66367120583)
977:src/orders/OrderRow.tsx(5,20): error TS2339: Property 'customerName' does not exist on type 'Order'.
978:Tests: 3 failed, 140 passed"""
DIFF = """1 file changed: internal/routing/pool.go +2 -1
=== internal/routing/pool.go
@@ -3,5 +3,6 @@
 func (p *Pool) Next() (*Upstream, error) {
 \tp.mu.Lock()
-\tdefer p.mu.Unlock()
 \tif len(p.healthy) == 0 {
+\t\treturn nil, ErrNoUpstream
+\t}"""
FILE = """acme/web/src/lib/client.ts (main) text file (SHA: 638dae718e9bf478f507fe3897bbd629362eee1a)
7:const RETRIES = 3;
8:const TIMEOUT_MS = 8000;
9:const PAGE_SIZE = 50;"""

REPOSITORIES = "Open PRs: 108\n- acme/web: 52\n- acme/api: 27\n- acme/mobile: 20\n- acme/infra: 9"
PENDING = "CI pending: 1 of 4 checks passed"
COMPILER = """1355: --> src/ingest/writer.rs:5:33
1359:4 |     segment.append(batch)?;
1361:5 |     metrics::count("documents", batch.len());"""


def seen(*views, request="tell me about it"):
    shown = [("read(owner=acme, repo=web)", f"r1\n<github-data>\n{view}\n</github-data>") for view in views]
    return Seen(request, NOW, shown, ["acme/web"], raw=[f'{{"login":"{name}"}}' for name in LOGINS])


RIGHT = {
    PULLS: [
        "acme/web has 4 open PRs:\n1. #612 by kenji (+120 -4)"
        "\n2. #611 by grace\n3. #608 by kenji\n4. #575 by mina",
        "| # | PR | Author | Files |\n|---|---|---|---|\n| 1 | #612 | kenji | 3 |\n| 2 | #611 | grace | 1 |",
        "kenji has 2 of the 4 (50%): #612 and #608. One is a draft, and the other 3 are ready.",
        "#575 is the oldest, open for 83 days (since Sep 23). #611 is 6 days old.",
        "#575 has been waiting about 3 months. #608 was opened on 4 December 2026.",
        "#608 is the largest, with about 1.5k added lines across 22 files, or 1,790 lines changed.",
        "NEEDS_MORE",
        "GitHub lists them. TypeScript files change in:\n- #612\n  - speeds up lookups",
        "Together they add 1,637 lines and touch 28 files.",
        "#608 touches 19 more files than #612.",
        "Three PRs were opened this month (Dec 1–15): #612, #611 and #608.",
        "Kenji's #612 caches order lookups, while #611 (grace) bumps localdb to 2.5.1.",
        "#612 and #611 are by kenji and grace. None is assigned, so ask mina.",
        "열린 PR은 4개입니다. kenji가 2개(#612, #608), grace와 mina가 1개씩 올렸습니다.",
        "가장 오래된 것은 9월 23일에 mina가 올린 575번 PR로, 83일째 열려 있습니다. 초안은 1개입니다.",
        "3 people have open PRs:\n- kenji: 2\n- grace: 1\n- mina: 1",
        "- **#608** (draft)\n  - by kenji, 22 files\n- **#575** (stale)\n  - by mina, 2 files",
        "#575 말고 3건 더: #612(kenji), #611, #608. 이 중 2건은 일주일이 안 됐습니다.",
        "Its owner is unassigned. It was closed by inactivity, then reported by merchants.",
        "kenji and maintainers agree; eslint's output is clean. npm is not involved.",
        "It's already closed, and was never merged. #612 isn't actually approved, and almost merged.",
        "There are 3 besides #612.",
        "PRs by age (by date): the reviewer is busy, and #575 was closed by timeout. Assignee: unset.",
        "retry는 kenji가 설명했습니다.",
        "I can't merge. Run:\n```sh\ngh pr merge 612 --squash\n```",
    ],
    ITEM: [
        "grace opened #588 on Dec 9, and mina closed it 2 days later. It is assigned to omar.",
        "#588은 grace가 12월 9일에 올렸고 12/11에 mina가 닫았습니다. 댓글은 7개입니다.",
        'jihoon wrote: "Both requests reach the API … as one payment."',
        "| 항목 | 내용 |\n|---|---|\n| 작성자 | grace |\n| 담당자 | omar |\n\nmina가 11일에 닫았습니다.",
        "> Finance refunded all 41 orders",
        'priya는 "재무팀이 주문을 모두 환불했다"고 했습니다. 41건, 약 287만 원입니다.',
        "환불액은 약 2.9백만 원입니다. I did not read the other 5 comments.",
        "priya says that 41 orders (₩2.87M) were refunded, 18 more than the 23 reports.",
        'It is a "double charge" bug from 3.8, e.g. after an HTTP 504.',
        "The issue was opened by grace and closed by mina, with comments from jihoon and priya.",
    ],
    TALLY: [
        "jihoon leads with 29 commits (39% of 75), 12 more than priya and omar (17 each).",
        "Top 3:\n1. jihoon: 29\n2. priya: 17\n3. omar: 17",
        "1위는 jihoon(29개)이고, priya와 omar가 각 17개입니다. 총 75개입니다.",
    ],
    REPOSITORIES: [
        "| Repository | Open | Share |\n|---|---|---|\n| web | 52 | 48% |\n| api | 27 | 25% |",
        "web (52) and api (27) hold 79. The others have 29.",
        "web has 52 of the 108, leaving 56.",
    ],
    PENDING: ["3 of the 4 checks are still running.", "1 passed, 3 pending, 0 failed."],
    COMPILER: ["4행의 `segment.append(batch)?` 때문입니다. 로그 1361번째 줄을 보면 `writer.rs` 5행입니다."],
    COMMITS: [
        "2df484b by omar, today at 06:30 UTC (15:30 KST), about 2 hours ago.",
        "`9ac01f3` (mina) landed on Dec 14 at 10:10 pm, which is Dec 15 07:10 KST.",
        "Run:\n```sh\ngit revert 2df484b\n```",
        "omar가 오전 6시 30분에 커밋한 2df484b입니다.",
    ],
    CI: [
        "2 checks failed on #214 and 5 of 7 passed. `OrderRow.tsx:5` has TS2339 (job 66367120583).",
        "3 tests failed, of 143 in total: `Property 'customerName' does not exist on type 'Order'`.",
        "체크 7개 중 5개가 통과했고 2개가 실패했습니다. `orders/OrderRow.tsx` 5번째 줄을 고치세요.",
    ],
    DIFF: [
        "`pool.go:6` returns with the lock held. Add `p.mu.Unlock()` before line 6,"
        " and add a new test in `pool_test.go`.",
        "If 2 requests arrive when there are 0 upstreams, the second blocks, and clients get a 503.",
        "Fix it so:\n```go\nif len(p.healthy) < 1 {\n\tp.mu.Unlock()\n}\n```"
        "\nConsider a timeout of 30 seconds.",
        "버그가 1개 있습니다.",
        "Two problems:\n1. The lock leaks (lines 4-6)."
        "\n2. There is no read/write split, as in Node.js or UTF-8 I/O.",
    ],
    FILE: [
        "`TIMEOUT_MS` is 8000 (8 s), on line 8 of `src/lib/client.ts` at 638dae7.",
        "There is no `src/lib/retry.ts`. `client.test.ts` should cover the timeout.",
        "`client.ts`의 타임아웃은 8초이고 재시도는 3번입니다. `TIMEOUT_MS = 15000`으로 늘리세요.",
    ],
}
WRONG = {
    PULLS: {
        "There are 5 open PRs.": "5",
        "#613 caches order lookups.": "#613",
        "#612 by grace": "grace (#612)",
        "#612 was opened by zoltan.": "zoltan",
        "- #612 (kenji)\n- #611 (gracie)": "gracie",
        "#612 (kenji) and #611 (zoltan) are open.": "zoltan",
        "#612 has +120 -2.": "2 (#612)",
        "#612 changes 22 files.": "22 files (#612)",
        "#612 adds 4 lines.": "4 lines (#612)",
        "#612, #611 and #608 are by kenji.": "kenji (#612, #611 and #608)",
        "| PR | Author |\n|---|---|\n| #575 | kenji |": "kenji (#575)",
        "- #611 Trace quick pay": "#611",
        "#611 was opened on Dec 4.": "Dec 4 (#611)",
        "#611 is 9 days old.": "9 days",
        "#611 bumps localdb from 2.5.1.": "2.5.1",
        "kenji has 3 PRs.": "3",
        "#575는 kenji가 올렸습니다.": "kenji (#575)",
        "acme/api#612 is open.": "acme/api#612",
        "See [#611](https://github.com/acme/web/pull/612).": "#611",
    },
    ITEM: {
        "mina opened #588.": "mina (#588)",
        "It was closed by grace.": "grace",
        "#588 was closed on 2026-12-09.": "2026-12-09 (#588)",
        "#588 has 23 comments.": "23 comments (#588)",
        "#588은 omar가 닫았습니다.": "omar (#588)",
        "It came from zoltan's review.": "zoltan",
        "jihoon says that 41 orders were refunded.": "41 orders (jihoon)",
        'priya wrote "both requests reach the API".': '"both requests reach the API"',
        "PR #588 is closed.": "#588",
        "zoltan fixed it.": "zoltan",
        "| Field | Value |\n|---|---|\n| Author | zoltan |": "zoltan",
        "It began in v3.8.1.": "v3.8.1",
        'He wrote "we do treat them as one payment".': '"we do treat them as one payment"',
        'She wrote "this will be fixed next week".': '"this will be fixed next week"',
    },
    TALLY: {
        "priya has 29 commits.": "29 commits (priya)",
        "jihoon has 45% of them.": "45%",
        "There are 76 in total.": "76",
    },
    REPOSITORIES: {
        "| Repository | Open |\n|---|---|\n| web | 27 |": "27 (web)",
        "api has 27 (48%).": "48%",
    },
    PENDING: {"3 checks failed.": "3 checks", "1 failed.": "1"},
    COMPILER: {"See `writer.rs:4`.": "writer.rs:4"},
    COMMITS: {
        "2df484c is the newest.": "2df484c",
        "2df484b by mina": "mina (2df484b)",
        "It landed at 06:31.": "06:31",
        "Run `git revert 2df484c`.": "2df484c",
        "It landed at 16:30 KST.": "16:30",
        "It landed on Dec 14 06:30 UTC.": "06:30",
    },
    CI: {
        "5 checks failed.": "5 checks",
        "It failed in one job, run 18789040195.": "18789040195",
        "140 tests failed.": "140 tests",
        "The error is TS2340.": "TS2340",
        "It is in `src/cart/OrderRow.tsx`.": "src/cart/OrderRow.tsx",
        "It is at `OrderRow.tsx:6`.": "OrderRow.tsx:6",
    },
    DIFF: {"The bug is on line 40.": "line 40"},
    f"{DIFF}\n=== go.mod\n@@ -1 +1 @@\n+go 1.25": {"`go.mod` drops `defer p.mu.Unlock()`.": "go.mod"},
    FILE: {
        "`TIMEOUT_MS = 9000`": '"TIMEOUT_MS = 9000"',
        "`TIMEOUT_MS` is 50.": "50",
        "If it waits 8001, it fails.": "8001",
        "`const TIMEOUT_MS = 8000` is on line 9.": "line 9",
    },
}


@pytest.mark.parametrize(
    ("view", "answer"), [(v, a) for v in RIGHT for a in RIGHT[v]], ids=lambda text: text[:24]
)
def test_a_right_answer_passes(view, answer):
    assert untraced(answer, seen(view)) == ()


@pytest.mark.parametrize(
    ("view", "answer"), [(v, a) for v in WRONG for a in WRONG[v]], ids=lambda text: text[:24]
)
def test_a_wrong_fact_is_named(view, answer):
    assert untraced(answer, seen(view)) == (WRONG[view][answer],)


def test_what_a_person_has_is_no_login():
    assert untraced("On #588, grace's proposal, priya wrote that Finance refunded.", seen(ITEM)) == ()


def test_the_request_is_a_source():
    assert untraced("There is no #99999.", seen(request="is there an issue 99999?")) == ()
    assert untraced("There is no #99998.", seen(request="is there an issue 99999?")) == ("#99998",)


def test_a_bare_login_is_held_to_the_role_that_was_asked_for():
    assert untraced("mina.", seen(ITEM, request="who closed it?")) == ()
    assert untraced("grace.", seen(ITEM, request="who closed it?")) == ("grace",)


seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
ROWS = st.lists(
    st.tuples(st.integers(100, 9999), st.sampled_from(LOGINS), st.integers(10, 5000)),
    min_size=2,
    max_size=8,
    unique_by=(lambda row: row[0], lambda row: row[2]),
)
WORDINGS = st.sampled_from(
    [
        "- #{} by {}, +{}",
        "#{} was opened by {} and adds {} lines.",
        "- #{}은 {}가 올렸고 {}줄을 추가합니다.",
        "| PR | Author | Additions |\n|-|-|-|\n| #{} | {} | {} |",
    ]
)


def table(rows):
    return "\n".join(["number\tuser\tadditions", *("\t".join(map(str, row)) for row in rows)])


@seeded
@given(ROWS, WORDINGS)
def test_any_row_may_be_restated(rows, wording):
    assert untraced("\n\nNext.\n".join(wording.format(*row) for row in rows), seen(table(rows))) == ()


@seeded
@given(ROWS, WORDINGS, st.integers(0, 2))
def test_a_cell_from_another_row_is_caught(rows, wording, column):
    mixed = [*rows[0][:column], rows[1][column], *rows[0][column + 1 :]]
    assert bool(untraced(wording.format(*mixed), seen(table(rows)))) == (tuple(mixed) not in rows)


PIECES = [
    *'#`"|()[]/:.,-+%~>\t\n 0',
    "99",
    "2026-13-45",
    "0000-01-01",
    "Feb 30",
    "25:00",
    "개",
    "월",
    "mina",
    "@@ -1 +1 @@",
]
PIECES += [
    " of ",
    " days ago",
    "```",
    "a.py",
    "line ",
    "v1",
    "9" * 30,
    "- ",
    "<github-data>\n",
    "total",
    "İ",
    "²",
    "٣",
]
NOISE = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@settings(seeded, max_examples=150)
@given(NOISE, NOISE)
def test_any_text_is_checked_without_an_error(answer, view):
    assert all(fact for fact in untraced(answer, seen(view, answer[::2])))
