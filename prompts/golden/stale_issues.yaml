description: Open issues with no update for 30 days, or for as long as the request says.
patterns:
  - "[<amount>] ([<open>]; <stale> | <idle_before>) <issues> [<amount_after>]"
  - "[<amount>] [<stale>] [<open>] <issues> (<idle_after> | <that_are> <stale>)"
defaults: {days: 30}
plan:
  - id: issues
    tool: list_issues
    arguments: {state: OPEN, labels: ["{{ label }}"], orderBy: UPDATED_AT, direction: ASC}
    rows: all
    until: row.updated_at > days_ago(weeks * 7 if weeks else days)
    require: issues.total is not none or not how_many
shows: [number, title, author, link, date, updated, state, count, repository]
answer: |
  {% call(issue) listing(issues, t('Stale issues', '방치된 이슈'), repo, count, how_many, everything,
       label=label, idle_days=weeks * 7 if weeks else days) %}
  {{ issue_line(issue, issue.updated_at) }}
  {% endcall %}
tests:
  - {request: stale issues in acme/web, text: [idle days 30]}
  - acme/api 한 달 넘게 업데이트 없는 이슈
