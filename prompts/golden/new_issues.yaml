description: Issues opened lately or in a date range, whatever their state now.
patterns:
  - "[<amount>] [new] <issues> ([<with_label>]; [<by_author>]; [<that_are>] <created> {dates})"
  - "[<amount>] new <issues> {dates} | {dates} (<created> | new | 새) <issues> [<amount_after>]"
  - (<newest> [<created>] | recently <created> | new | 새 | 새로 <created>) <issues> [<with_label>] [<amount_after>]
  - (<newest> | last) issue [<created>] {count=1} {language=en}
  - "[<newest> | new] <issues> <created> recently | <issues> from {dates}"
  - "[<amount>] <issues> (did {user} (open | file | create | report) | <by_author>) {dates}"
  - "[<amount>] <open> {only_open=yes} <issues> ([<with_label>]; [<by_author>]; [<that_are>] <created> {dates}) {language=en}"
  - "{count} [most] recently <created> <issues>"
  - <newest_few> ([<authors>]; [<label_before>]) <issues> ([<with_label>]; [<by_author>])
priority: 1
repository: required
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if only_open else 'all' }}"
      created: "{{ dates }}"
      author: "{{ user if not whose }}"
      author_or_assignee: "{{ user if whose }}"
      labels: ["{{ label }}"]
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
shows: [newest_first, number, title, author, link, date, created, state, status, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
instruction: Summarise these newly opened issues, a line each.
tests:
  - request: issues opened this month in acme/web
    text: [Issues of any state in acme/web (opened]
    expect:
      issues:
        arguments: {state: all, created: '2026-09-01T00:00:00Z..2026-09-30T23:59:59Z'}
        count: 40
        rows: [620, 619, ..., 560]
  - request: latest issues in acme/api
    expect: {issues: {arguments: {state: all, limit: 10}, count: 170, rows: [340, 339, ..., 309]}}
  - request: the 5 most recent issues in acme/web
    text: [Issues of any state, '#620']
    expect: {issues: {arguments: {state: all, limit: 5}, count: 371, rows: [620, 619, ..., 616]}}
  - request: 최근 7일 동안 acme/web에 등록된 이슈 알려줘
    expect:
      issues:
        arguments: {state: all, created: '2026-09-10T15:00:00Z..2026-09-17T15:00:00Z'}
        count: 20
        rows: [620, 619, ..., 587]
  - request: how many issues labeled bug opened last month across acme
    expect:
      issues:
        arguments: {owner: acme, state: all, created: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', labels: [bug], limit: 0}
        count: 32
  - request: all issues by jihoon opened last month in acme/web
    expect:
      issues:
        arguments: {state: all, created: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', author: jihoon, limit: 100}
        count: 3
        rows: [549, 547, 543]
  - request: open issues opened last month in acme/web
    expect:
      issues:
        arguments: {state: open, created: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z'}
        count: 21
        rows: [559, 555, ..., 498]
  - request: newest issues in acme/web
    expect: {issues: {arguments: {state: all, limit: 10}, count: 371, rows: [620, 619, ..., 606]}}
  - request: issues opened this month in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: all, created: '2026-09-01T00:00:00Z..2026-09-30T23:59:59Z', include: [labels, assignees]}
        count: 40
        rows: [620, 619, ..., 560]
