description: What was merged and opened in a date range, in one model call.
patterns:
  - what (happened | has happened | 's happened | changed | 's new | is new | 's been (happening | going on)) {dates}
  - (activity; {dates}) | {dates} (무슨 일 있었 <ko_past> | 활동 [내역])
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: all, sort: updated, direction: desc}
    rows: 300
    until: dates.starts_after(row.updated_at)
    where:
      - row.created_at in dates or row.closed_at in dates
  - id: issues
    tool: list_issues
    arguments: {orderBy: CREATED_AT, direction: DESC}
    rows: 300
    until: dates.starts_after(row.created_at)
    where:
      - row.created_at in dates
instruction: >-
  These are the pull requests opened, merged or closed in the period, and the issues opened in it. Give the counts
  and the main themes in a few lines, with links. Say that direct pushes and comments are not covered.
tests:
  - {request: "What happened in acme/web this week?", calls: [list_pull_requests, list_issues]}
  - 어제 acme/api에 무슨 일 있었어?
