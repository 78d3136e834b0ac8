description: Open pull requests with no update for 14 days, or for as long as the request says.
patterns:
  - "[<amount>] ([<open>]; <stale> | <idle_before>) <pulls> [<amount_after>]"
  - "[<amount> | of] [<stale> | old] [<open>] <pulls> (<idle_after> | [<that_are> | gone | going] <stale>)"
  - "[<open>] <pulls> (idle | inactive | untouched) [for] longest"
defaults: {days: 14}
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: open, sort: updated, direction: asc}
    rows: all
    until: row.updated_at > days_ago(weeks * 7 if weeks else days)
    require: pulls.total is not none or not how_many
shows: [number, title, author, link, date, updated, state, count, repository]
answer: |
  {% call(pull) listing(pulls, t('Stale PRs', '방치된 PR'), repo, count, how_many, everything,
       idle_days=weeks * 7 if weeks else days) %}
  {{ pull_line(pull, pull.updated_at) }}
  {% endcall %}
instruction: These open pull requests have had no update lately. Summarise them, a line each, with links.
tests:
  - {request: stale PRs in acme/web, text: [Stale PRs, idle days 14]}
  - {request: open PRs with no activity for 30 days in acme/web, slots: {repo: acme/web, days: 30}}
  - acme/web에서 2주 넘게 방치된 PR 있어?
near_misses:
  - close stale PRs in acme/web
