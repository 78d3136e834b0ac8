description: Pull requests that have been open for longer than a given time.
patterns:
  - "[<amount>] (<open> <pulls> older than | <pulls> <open> (for | for longer than)) <idle_time>"
  - <idle_time> (이상 | 넘게) 열려 있는 <pulls> [<list>]
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: open
      created: "<{{ weeks * 7 if weeks else days }}d"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      oldest_first: true
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, created, state, status, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: These are the open pull requests that are older than was asked. List them, a short line each.
tests:
  - request: open PRs older than 30 days in acme/web
    calls: [pull_requests]
    text: [opened before]
    max_cost_usd: 0
    expect:
      pulls: {arguments: {state: open, created: <30d, oldest_first: true}, count: 42, rows: [7, 32, ..., 515]}
  - request: acme/web 2주 넘게 열려 있는 PR
    expect:
      pulls: {arguments: {state: open, created: <14d, oldest_first: true}, count: 44, rows: [7, 32, ..., 540]}
  - request: open PRs in acme/web older than a week
    slots: {repo: acme/web, weeks: 1}
    expect:
      pulls: {arguments: {state: open, created: <7d, oldest_first: true}, count: 45, rows: [7, 32, ..., 586]}
  - request: how many open PRs older than 2 weeks across acme
    expect:
      pulls: {arguments: {owner: acme, state: open, created: <14d, oldest_first: true, limit: 0}, count: 85}
  - request: all open PRs older than 30 days in acme/web
    expect:
      pulls:
        arguments: {state: open, created: <30d, oldest_first: true, limit: 100}
        count: 42
        rows: [7, 32, ..., 515]
  - request: 3 open PRs older than 30 days in acme/web
    expect:
      pulls:
        arguments: {state: open, created: <30d, oldest_first: true, limit: 3}
        count: 42
        rows: [7, 32, 60]
  - request: open PRs older than 30 days in acme/web with their labels and assignees
    expect:
      pulls:
        arguments: {state: open, created: <30d, oldest_first: true, include: [labels, assignees]}
        count: 42
        rows: [7, 32, ..., 515]
