description: Open pull requests with no update for 14 days, or for as long as the request says.
patterns:
  - "[<amount>] ([<open>]; <stale> | <idle_before>) <pulls> [<amount_after>]"
  - "[<amount> | of] [<stale> | old] [<open>] <pulls> (<idle_after> | [<that_are> | gone | going] <stale>)"
  - "[<open>] <pulls> (idle | inactive | untouched) [for] longest"
repository: required
defaults: {days: 14}
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: open
      updated: "<{{ weeks * 7 if weeks else days }}d"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      oldest_first: true
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, updated, state, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: These open pull requests have had no update lately. Summarise them, a line each.
tests:
  - request: stale PRs in acme/web
    text: [last updated before, longest idle first]
    expect:
      pulls: {arguments: {state: open, updated: <14d, oldest_first: true}, count: 44, rows: [7, 32, ..., 540]}
  - request: open PRs with no activity for 30 days in acme/web
    slots: {repo: acme/web, days: 30}
    expect:
      pulls: {arguments: {state: open, updated: <30d, oldest_first: true}, count: 42, rows: [7, 32, ..., 515]}
  - request: acme/web에서 2주 넘게 방치된 PR 있어?
    expect:
      pulls: {arguments: {state: open, updated: <14d, oldest_first: true}, count: 44, rows: [7, 32, ..., 540]}
  - request: how many stale PRs across acme
    expect:
      pulls: {arguments: {owner: acme, state: open, updated: <14d, oldest_first: true, limit: 0}, count: 85}
  - request: 3 stale PRs in acme/web
    expect:
      pulls:
        arguments: {state: open, updated: <14d, oldest_first: true, limit: 3}
        count: 44
        rows: [7, 32, 60]
  - request: all stale PRs in acme/api
    expect:
      pulls:
        arguments: {state: open, updated: <14d, oldest_first: true, limit: 100}
        count: 19
        rows: [15, 37, ..., 292]
  - request: stale PRs in acme/web with their labels and assignees
    expect:
      pulls:
        arguments: {state: open, updated: <14d, oldest_first: true, include: [labels, assignees]}
        count: 44
        rows: [7, 32, ..., 540]
near_misses:
  - close stale PRs in acme/web
