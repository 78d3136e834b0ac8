description: Issues whose last update falls in a range that reaches the present.
patterns:
  - "[<amount>] <issues> [<that_are>] (updated | changed) {dates} | {dates} (업데이트된 | 수정된) <issues> [<amount_after>]"
  - (recently updated | 최근 업데이트된) <issues> [<amount_after>]
plan:
  - id: issues
    tool: list_issues
    arguments: {since: "{{ dates.since if dates }}", orderBy: UPDATED_AT, direction: DESC}
    rows: "{{ 100 if everything else count or (30 if dates else 10) }}"
    # An issue updated yesterday and again today shows only today.
    require: not dates or days_ago(0) in dates
shows: [number, title, author, link, date, updated, state, count, repository]
answer: |
  {% call(issue) listing(issues, t('Issues', '이슈'), repo, count, how_many, everything, updated=dates, last_updated_first=true) %}
  {{ issue_line(issue, issue.updated_at, issue.state | lower) }}
  {% endcall %}
instruction: Summarise these recently updated issues, a line each, with links.
tests:
  - {request: issues updated since yesterday in acme/web, text: [updated]}
  - acme/web 최근 업데이트된 이슈
