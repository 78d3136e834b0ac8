description: Workflow runs that failed, by branch or date range.
patterns:
  - ([<on_branch>]; [{dates}]; [<amount> | <newest>] ((failed | 실패한 | 깨진) (<runs> | workflows) | <ci> failures)) [<amount_after>]
  - "[did] [<amount>] (<runs> | workflows) (failed | fail) ([<on_branch>]; [{dates} | recently])"
  - "[{dates}] <ci> (깨진 | 실패한) <ko_thing>"
plan:
  - id: runs
    tool: runs
    arguments:
      branch: "{{ branch }}"
      created: "{{ dates }}"
      limit: "{{ 0 if how_many else 100 if everything else count }}"
      state: failed
    require: runs.total is not none or not how_many
shows: [newest_first, name, workflow, link, date, state, status, conclusion, branch]
answer: "{{ embed(runs) }}"
instruction: Summarise these failed runs by workflow and branch.
tests:
  - request: failed workflow runs in acme/web
    text: [Failed runs]
    expect: {runs: {arguments: {state: failed}, rows: [425, 422, 417, ...]}}
  - request: acme/web 이번 주 실패한 빌드 있어?
    expect:
      runs:
        arguments: {created: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z', state: failed}
        count: 3
        rows: [425, 422, 417]
  - request: how many failed runs on main in acme/gateway
    expect: {runs: {arguments: {branch: main, limit: 0, state: failed}, count: 1}}
  - request: last 3 failed runs in acme/web
    expect: {runs: {arguments: {limit: 3, state: failed}, rows: [425, 422, 417]}}
  - request: all failed runs last week in acme/web
    expect:
      runs:
        arguments: {created: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z', limit: 100, state: failed}
        count: 0
near_misses:
  - rerun failed workflow runs in acme/web
