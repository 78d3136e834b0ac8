description: Workflow runs that failed, by branch or date range.
patterns:
  - ([<on_branch>]; [{dates}]; [<amount> | <newest>] ((failed | 실패한 | 깨진) (<runs> | workflows) | <ci> failures)) [<amount_after>]
  - "[did] [<amount>] (<runs> | workflows) (failed | fail) ([<on_branch>]; [{dates} | recently])"
  - "[{dates}] <ci> (깨진 | 실패한) <ko_thing>"
plan:
  - id: runs
    tool: actions_list
    arguments: {method: list_workflow_runs, workflow_runs_filter: {branch: "{{ branch }}"}}
    rows: "{{ 'all' if dates else 100 }}"
    until: dates.starts_after(row.created_at)
    where:
      - row.conclusion in ['failure', 'timed_out', 'startup_failure']
      - row.created_at in dates
    require: runs.total is not none or not how_many
shows: [newest_first, name, workflow, link, date, state, status, conclusion, branch]
answer: |
  {% call(run) listing(runs, t('Failed runs', '실패한 실행'), repo, count or (10 if not dates and not everything else none),
       how_many, everything, branch=branch, started=dates) %}
  {{ run_line(run) }}
  {% endcall %}
instruction: Summarise these failed runs by workflow and branch, with links.
tests:
  - {request: failed workflow runs in acme/web, text: [Failed runs]}
  - acme/web 이번 주 실패한 빌드 있어?
near_misses:
  - rerun failed workflow runs in acme/web
