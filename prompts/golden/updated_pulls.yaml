description: The pull requests that were updated last.
patterns:
  - "[<amount>] (recently | most recently | last) updated <pulls> | 최근 업데이트된 <pulls> [<amount_after>]"
  - "[<amount>] [<open> {only_open=yes}] <pulls> [<that_are>] updated {dates} | {dates} 업데이트된 <pulls> [<amount_after>]"
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if only_open else 'all' }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      updated: "{{ dates }}"
      sort: updated
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else 100 if everything else count or (none if dates else 10) }}"
    # One updated yesterday and again today shows only today.
    require: not dates or days_ago(0) in dates
shows: [number, title, author, link, date, updated, state, status, draft, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these recently updated pull requests, a line each.
tests:
  - request: the 5 most recently updated PRs in acme/web
    calls: [pull_requests]
    text: [last updated first]
    max_cost_usd: 0
    expect:
      pulls: {arguments: {state: all, sort: updated, limit: 5}, count: 249, rows: [615, 603, ..., 612]}
  - request: acme/web 최근 업데이트된 PR 보여줘
    expect:
      pulls: {arguments: {state: all, sort: updated, limit: 10}, count: 249, rows: [615, 603, ..., 605]}
  - request: how many open PRs updated this week across acme
    expect:
      pulls:
        arguments: {owner: acme, state: open, updated: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z', sort: updated, limit: 0}
        count: 30
  - request: all PRs updated this week in acme/web
    expect:
      pulls:
        arguments: {state: all, updated: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z', sort: updated, limit: 100}
        count: 14
        rows: [615, 603, ..., 591]
  - request: recently updated PRs in acme/web
    expect:
      pulls: {arguments: {state: all, sort: updated, limit: 10}, count: 249, rows: [615, 603, ..., 605]}
  - request: the 5 most recently updated PRs in acme/web with their labels and assignees
    expect:
      pulls:
        arguments: {state: all, sort: updated, include: [labels, assignees], limit: 5}
        count: 249
        rows: [615, 603, ..., 612]
