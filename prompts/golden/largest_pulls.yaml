description: The open pull requests that change the most lines, or the fewest.
patterns:
  - "[[top] {count}] (largest | biggest | smallest {smallest=yes}) <open> (<pulls> | <pull>)"
  - ((가장 | 제일) (큰 | 작은 {smallest=yes}); <open>) <pulls> [{count} 개 [만]]
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: open
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      sort: size
      oldest_first: "{{ smallest is not none }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ count or 5 }}"
shows: [number, title, author, link, created, lines, size, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
tests:
  - request: the 3 largest open PRs in acme/gateway
    calls: [pull_requests]
    text: [largest first]
    max_cost_usd: 0
    expect: {pulls: {arguments: {state: open, sort: size, limit: 3}, count: 8, rows: [24, 101, 106]}}
  - request: acme/gateway 가장 큰 열린 PR
    expect: {pulls: {arguments: {state: open, sort: size, limit: 5}, count: 8, rows: [24, 101, ..., 95]}}
  - request: smallest open PRs in acme/gateway
    expect:
      pulls:
        arguments: {state: open, sort: size, oldest_first: true, limit: 5}
        count: 8
        rows: [107, 67, ..., 20]
  - request: the 3 largest open PRs in acme/gateway with their labels and assignees
    expect:
      pulls:
        arguments: {state: open, sort: size, include: [labels, assignees], limit: 3}
        count: 8
        rows: [24, 101, 106]
