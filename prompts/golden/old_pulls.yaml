description: Pull requests that have been open for longer than a given time, in one model call.
patterns:
  - "[<all>] (<open> <pulls> older than | <pulls> <open> (for | for longer than)) <idle_time>"
  - <idle_time> (이상 | 넘게) 열려 있는 <pulls> [<list>]
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: open, sort: created, direction: asc}
    rows: "{{ 'all' if everything else 100 }}"
    until: row.created_at > days_ago(weeks * 7 if weeks else days)
instruction: These are the open pull requests that are older than was asked. List them, a short line each, with links.
tests:
  - {request: open PRs older than 30 days in acme/web, calls: [list_pull_requests], max_cost_usd: 0.05}
  - acme/web 2주 넘게 열려 있는 PR
