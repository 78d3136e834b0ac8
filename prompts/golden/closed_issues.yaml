description: Closed issues, by label. GitHub's list gives no closing date, so there is no date range.
patterns:
  - ([<amount>]; [recently | <newest>]; [<label_before>]; <closed>) <issues> [<with_label>] [<amount_after>]
  - "[<amount>] <issues> ([<with_label>]; [<that_are>] closed)"
plan:
  - id: issues
    tool: list_issues
    arguments: {state: CLOSED, labels: ["{{ label }}"], orderBy: UPDATED_AT, direction: DESC}
    rows: "{{ 100 if everything else count or 10 }}"
shows: [number, title, author, link, date, updated, state, count, repository]
answer: |
  {% call(issue) listing(issues, t('Closed issues', '닫힌 이슈'), repo, count, how_many, everything,
       label=label, last_updated_first=true) %}
  {{ issue_line(issue, issue.updated_at) }}
  {% endcall %}
instruction: Summarise these closed issues, a line each, with links.
tests:
  - {request: closed issues in acme/web, text: [Closed issues]}
  - acme/api 닫힌 이슈 몇 개야?
near_misses:
  - issues closed last week in acme/web
  - close issues in acme/web
