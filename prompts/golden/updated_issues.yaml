description: Issues whose last update falls in a range that reaches the present.
patterns:
  - "[<amount>] [<open> {only_open=yes}] <issues> [<that_are>] (updated | changed) {dates} | {dates} (업데이트된 | 수정된) <issues> [<amount_after>]"
  - (recently updated | 최근 업데이트된) <issues> [<amount_after>]
repository: required
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if only_open else 'all' }}"
      updated: "{{ dates }}"
      labels: ["{{ label }}"]
      sort: updated
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
    # An issue updated yesterday and again today shows only today.
    require: not dates or days_ago(0) in dates
shows: [number, title, author, link, date, updated, state, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
instruction: Summarise these recently updated issues, a line each.
tests:
  - request: issues updated since yesterday in acme/web
    text: [updated]
    expect:
      issues:
        arguments: {state: all, updated: '2026-09-16T00:00:00Z..2026-09-17T15:00:00Z', sort: updated}
        count: 12
        rows: [620, 619, ..., 593]
  - request: acme/web 최근 업데이트된 이슈
    expect:
      issues: {arguments: {state: all, sort: updated, limit: 10}, count: 371, rows: [620, 619, ..., 609]}
  - request: all issues updated this week in acme/web
    expect:
      issues:
        arguments: {state: all, updated: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z', sort: updated, limit: 100}
        count: 21
        rows: [620, 619, ..., 584]
  - request: how many open issues updated this week across acme
    expect:
      issues:
        arguments: {owner: acme, state: open, updated: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z', sort: updated, limit: 0}
        count: 21
  - request: recently updated issues in acme/web
    expect:
      issues: {arguments: {state: all, sort: updated, limit: 10}, count: 371, rows: [620, 619, ..., 609]}
  - request: 3 issues updated this week in acme/web
    expect:
      issues:
        arguments: {state: all, updated: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z', sort: updated, limit: 3}
        count: 21
        rows: [620, 619, 618]
  - request: issues updated since yesterday in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: all, updated: '2026-09-16T00:00:00Z..2026-09-17T15:00:00Z', sort: updated, include: [labels, assignees]}
        count: 12
        rows: [620, 619, ..., 593]
