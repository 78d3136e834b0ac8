description: The pull requests that were updated last.
patterns:
  - "[<amount>] (recently | most recently | last) updated <pulls> | 최근 업데이트된 <pulls> [<amount_after>]"
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: all, sort: updated, direction: desc}
    rows: "{{ 100 if everything else count or 10 }}"
shows: [number, title, author, link, date, updated, state, status, draft]
answer: |
  {% call(pull) listing(pulls, t('PRs', 'PR'), repo, count, none, everything, last_updated_first=true) %}
  {{ pull_line(pull, pull.updated_at, pull_state(pull)) }}
  {% endcall %}
instruction: Summarise these recently updated pull requests, a line each, with links.
tests:
  - {request: the 5 most recently updated PRs in acme/web, calls: [list_pull_requests], text: [last updated first], max_cost_usd: 0}
  - acme/web 최근 업데이트된 PR 보여줘
