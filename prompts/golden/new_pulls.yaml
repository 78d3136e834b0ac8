description: Pull requests opened lately or in a date range, whatever their state now.
patterns:
  - "[<amount>] <pulls> [<that_are>] <created> {dates} <pull_filters>"
  - "[<amount>] new <pulls> [<created>] {dates} | {dates} (new | 새) <pulls> [<amount_after>]"
  - "{dates} <created> <pulls> [<amount_after>]"
  - (<newest> [<created>] | recently <created> | new | 새로 올라온) <pulls> <pull_filters> [<amount_after>]
  - (<newest> | last) <pull> [<created>] {count=1} {language=en}
  - "[<amount>] <pulls> (did {user} (open | create | submit) | <by_author>) {dates}"
  - "[<amount>] <open> {only_open=yes} <pulls> [<that_are>] <created> {dates} <pull_filters> {language=en}"
  - "{count} [most] recently <created> <pulls>"
  - (<ko_person>; {dates}) (올린 | 만든 | 작성한 | 생성한) <pulls> [<amount_after>]
  - <newest_few> [<authors>] <pulls> <pull_filters>
priority: 1
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if only_open else 'all' }}"
      created: "{{ dates }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
shows: [newest_first, number, title, author, link, date, created, state, draft, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these newly opened pull requests, a line each.
tests:
  - request: PRs opened in the last 7 days in acme/web
    calls: [pull_requests]
    text: [PRs of any state in acme/web (opened]
    expect:
      pulls:
        arguments: {state: all, created: '2026-09-10T15:00:00Z..2026-09-17T15:00:00Z'}
        count: 14
        rows: [615, 612, ..., 591]
  - request: recent pull requests in acme/api
    expect: {pulls: {arguments: {state: all, limit: 10}, count: 170, rows: [338, 336, ..., 326]}}
  - request: 이번 주에 acme/web에 올라온 PR 보여줘
    expect:
      pulls:
        arguments: {state: all, created: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z'}
        count: 11
        rows: [615, 612, ..., 599]
  - request: last 5 PRs in acme/web
    text: [PRs of any state, '#615']
    expect: {pulls: {arguments: {state: all, limit: 5}, count: 249, rows: [615, 612, ..., 607]}}
  - request: all open PRs opened last week in acme/web
    expect:
      pulls:
        arguments: {state: open, created: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z', limit: 100}
        count: 1
        rows: [586]
  - request: how many PRs opened last month by jihoon labeled bug into main across acme
    expect:
      pulls:
        arguments: {owner: acme, state: all, created: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', author: jihoon, labels: [bug], base: main, limit: 0}
        count: 3
  - request: newest PRs in acme/web
    expect: {pulls: {arguments: {state: all, limit: 10}, count: 249, rows: [615, 612, ..., 600]}}
  - request: PRs opened in the last 7 days in acme/web with their labels and assignees
    expect:
      pulls:
        arguments: {state: all, created: '2026-09-10T15:00:00Z..2026-09-17T15:00:00Z', include: [labels, assignees]}
        count: 14
        rows: [615, 612, ..., 591]
near_misses:
  - PRs opened before last week in acme/web
