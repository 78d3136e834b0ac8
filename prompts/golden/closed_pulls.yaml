description: Closed pull requests, merged or not.
patterns:
  - ([<amount>]; [recently | <newest>]; [{dates}]; [<authors> | <my>]; <closed>) <pulls> ([{dates}]; <pull_filters>) [<amount_after>]
  - "[<amount>] <pulls> [<that_are>] closed [{dates} | recently]"
  - "[<amount>] <pulls> [<that_are>] closed ((without [being] (merging | merged | a merge) | but not merged | unmerged) {unmerged=yes}; [{dates}])"
  - ([{dates}]; (머지 | 병합) (없이 | 안 되고) 닫힌 {unmerged=yes}) <pulls> [<amount_after>]
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'unmerged' if unmerged else 'closed' }}"
      closed: "{{ dates }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
shows: [number, title, author, link, date, state, status, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these closed pull requests, a line each, saying which were merged.
tests:
  - request: recently closed PRs in acme/web
    text: [Closed PRs]
    expect: {pulls: {arguments: {state: closed, limit: 10}, count: 197, rows: [615, 603, ..., 582]}}
  - request: acme/api 지난달에 닫힌 PR 목록
    expect:
      pulls:
        arguments: {state: closed, closed: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z'}
        count: 13
        rows: [299, 297, ..., 265]
  - request: PRs closed without merging in acme/web
    text: [PRs closed without merging]
    expect: {pulls: {arguments: {state: unmerged, limit: 10}, count: 18, rows: [602, 506, ..., 371]}}
  - request: how many closed PRs by jihoon labeled bug into main across acme
    expect:
      pulls:
        arguments: {owner: acme, state: closed, author: jihoon, labels: [bug], base: main, limit: 0}
        count: 14
  - request: last 3 closed PRs in acme/web
    expect: {pulls: {arguments: {state: closed, limit: 3}, count: 197, rows: [615, 603, 608]}}
  - request: all closed PRs in acme/api
    expect: {pulls: {arguments: {state: closed, limit: 100}, count: 143, rows: [338, 336, ..., 88]}}
  - request: recently closed PRs in acme/web with their labels and assignees
    expect:
      pulls:
        arguments: {state: closed, include: [labels, assignees], limit: 10}
        count: 197
        rows: [615, 603, ..., 582]
near_misses:
  - PRs closed by mina in acme/web
