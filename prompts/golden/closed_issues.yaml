description: Closed issues, by date range, author or label.
patterns:
  - ([<amount>]; [recently | <newest>]; [{dates}]; [<authors>]; [<label_before>]; <closed> | 해결된) <issues> ([<with_label>]; [{dates}]) [<amount_after>]
  - "[<amount>] <issues> ([<with_label>]; ([<that_are> | we] closed | did we close) [{dates} | recently])"
  - (last | <newest> | most recently) closed issue {count=1} {language=en} | {dates} <issues> 몇 개 [나] 닫혔 <ko_past> {how_many=yes}
repository: required
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: closed
      closed: "{{ dates }}"
      author: "{{ user if not whose }}"
      author_or_assignee: "{{ user if whose }}"
      labels: ["{{ label }}"]
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
shows: [newest_first, number, title, author, link, date, state, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
instruction: Summarise these closed issues, a line each.
tests:
  - request: closed issues in acme/web
    text: [Closed issues]
    expect: {issues: {arguments: {state: closed, limit: 10}, count: 110, rows: [620, 619, ..., 572]}}
  - request: acme/api 닫힌 이슈 몇 개야?
    expect: {issues: {arguments: {state: closed, limit: 0}, count: 95}}
  - request: issues closed last week in acme/web
    text: [closed 20]
    expect:
      issues:
        arguments: {state: closed, closed: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z'}
        count: 5
        rows: [588, 567, ..., 553]
  - request: last 3 closed issues labeled bug across acme
    expect:
      issues:
        arguments: {owner: acme, state: closed, labels: [bug], limit: 3}
        count: 139
        rows: [infra#70, api#339, indexer#80]
  - request: all jihoon's closed issues in acme/web
    expect:
      issues:
        arguments: {state: closed, author_or_assignee: jihoon, limit: 100}
        count: 21
        rows: [613, 593, ..., 61]
  - request: closed issues in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: closed, include: [labels, assignees], limit: 10}
        count: 110
        rows: [620, 619, ..., 572]
near_misses:
  - close issues in acme/web
