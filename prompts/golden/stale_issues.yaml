description: Open issues with no update for 30 days, or for as long as the request says.
patterns:
  - "[<amount>] ([<open>]; <stale> | <idle_before>) <issues> [<amount_after>]"
  - "[<amount>] [<stale>] [<open>] <issues> (<idle_after> | <that_are> <stale>)"
repository: required
defaults: {days: 30}
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: open
      updated: "<{{ weeks * 7 if weeks else days }}d"
      author: "{{ user if not whose }}"
      author_or_assignee: "{{ user if whose }}"
      labels: ["{{ label }}"]
      oldest_first: true
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, updated, state, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
tests:
  - request: stale issues in acme/web
    text: [last updated before]
    expect:
      issues: {arguments: {state: open, updated: <30d, oldest_first: true}, count: 217, rows: [2, 3, 9, ...]}
  - request: acme/api 한 달 넘게 업데이트 없는 이슈
    expect:
      issues: {arguments: {state: open, updated: <30d, oldest_first: true}, count: 62, rows: [2, 3, ..., 251]}
  - request: all issues not updated in 8 weeks in acme/api
    expect:
      issues:
        arguments: {state: open, updated: <56d, oldest_first: true, limit: 100}
        count: 52
        rows: [2, 3, ..., 237]
  - request: 3 stale issues in acme/web
    expect:
      issues:
        arguments: {state: open, updated: <30d, oldest_first: true, limit: 3}
        count: 217
        rows: [2, 3, 9]
  - request: how many stale issues across acme
    expect:
      issues: {arguments: {owner: acme, state: open, updated: <30d, oldest_first: true, limit: 0}, count: 371}
  - request: stale issues in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: open, updated: <30d, oldest_first: true, include: [labels, assignees]}
        count: 217
        rows: [2, 3, 9, ...]
