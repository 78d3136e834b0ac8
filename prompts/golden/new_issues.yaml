description: Issues opened lately or in a date range, whatever their state now.
patterns:
  - "[<amount>] [new] <issues> ([<with_label>]; [<that_are>] <created> {dates})"
  - "[<amount>] new <issues> {dates} | {dates} (<created> | new | 새) <issues> [<amount_after>]"
  - (<newest> [<created>] | recently <created> | new | 새 | 새로 <created>) <issues> [<with_label>] [<amount_after>]
  - (<newest> | last) issue [<created>] {count=1} {language=en}
  - "[<newest> | new] <issues> <created> recently | <issues> from {dates}"
plan:
  - id: issues
    tool: list_issues
    arguments: {labels: ["{{ label }}"], orderBy: CREATED_AT, direction: DESC}
    rows: "{{ 'all' if dates else 100 if everything else count or 10 }}"
    until: dates.starts_after(row.created_at)
    where:
      - row.created_at in dates
    require: not how_many or (dates and issues.total is not none)
shows: [newest_first, number, title, author, link, date, created, state, status, count, repository]
answer: |
  {% call(issue) listing(issues, t('New issues', '새 이슈') if dates else t('Issues, newest first,', '이슈 (최신순)'),
       repo, count, how_many, everything, opened=dates, label=label) %}
  {{ issue_line(issue, issue.created_at, issue.state | lower) }}
  {% endcall %}
instruction: Summarise these newly opened issues, a line each, with links.
tests:
  - {request: issues opened this month in acme/web, text: [New issues]}
  - latest issues in acme/api
  - 최근 7일 동안 acme/web에 등록된 이슈 알려줘
