description: Recent workflow runs, by branch or date range.
patterns:
  - ([<on_branch>]; [{dates}]; [<amount> | <newest>] <runs> {language=en})
  # Never a bare 워크플로 실행, which may ask for a run.
  - ([<branch_name>]; [{dates} | <newest>]) <ci> ([실행 | 런] (기록 | 이력) [<amount_after>] | (실행 | 런) (결과 | <amount_after>))
  - ([<branch_name>]; 최근) <ci> (실행 | 런)
  - /actions
plan:
  - id: runs
    tool: runs
    arguments:
      branch: "{{ branch }}"
      created: "{{ dates }}"
      limit: "{{ 0 if how_many else 100 if everything else count }}"
    require: runs.total is not none or not how_many
shows: [newest_first, name, workflow, link, date, state, status, conclusion, branch]
answer: "{{ embed(runs) }}"
instruction: Summarise how these workflow runs went, naming the failures.
tests:
  - request: recent workflow runs in acme/web
    text: [Workflow runs]
    expect: {runs: {arguments: {}, rows: [429, 428, 427, ...]}}
  - request: last 5 CI runs on main in acme/api
    expect: {runs: {arguments: {branch: main, limit: 5}, rows: [295, 293, ..., 284]}}
  - request: acme/web 최근 워크플로 실행 내역
    expect: {runs: {arguments: {}, rows: [429, 428, 427, ...]}}
  - request: how many workflow runs last week in acme/web
    expect: {runs: {arguments: {created: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z', limit: 0}, count: 14}}
  - request: all workflow runs yesterday in acme/web
    expect:
      runs:
        arguments: {created: '2026-09-16T00:00:00Z..2026-09-16T23:59:59Z', limit: 100}
        count: 4
        rows: [425, 424, 9, 423]
near_misses:
  - acme/web 워크플로 실행해줘
  - acme/web 워크플로 실행
