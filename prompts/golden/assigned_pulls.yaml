description: Open pull requests assigned to someone. People also call a review request an assignment.
patterns:
  - "[<amount>] [<said_open>] <pulls> [<that_are>] assigned to <person> [<said_open>]"
  - ([<said_open>]; {user} [님] (한테 | 에게 | 게) (할당 | 배정) 된) <pulls> [<list>]
plan:
  - id: assigned
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: "{{ 'all' if any_state and not said_open else 'open' }}"
      assignee: "{{ user }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
  - id: to_review
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: open
      review_requested: "{{ user }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [newest_first, number, title, author, link, date, created, state, status, count, repository, name, labels, assignees]
answer: |
  {{ embed(assigned) }}

  {{ embed(to_review) }}
instruction: List the open pull requests assigned to this person and, apart, those awaiting their review.
tests:
  - request: PRs assigned to me in acme/web
    calls: [pull_requests, pull_requests]
    max_cost_usd: 0
    expect:
      assigned: {arguments: {state: open, assignee: mina}, count: 3, rows: [350, 313, 249]}
      to_review: {arguments: {state: open, review_requested: mina}, count: 7, rows: [605, 600, ..., 212]}
  - request: acme/web 나한테 할당된 PR
    expect:
      assigned: {arguments: {state: open, assignee: mina}, count: 3, rows: [350, 313, 249]}
      to_review: {arguments: {state: open, review_requested: mina}, count: 7, rows: [605, 600, ..., 212]}
  - request: how many PRs assigned to jihoon across acme
    expect:
      assigned: {arguments: {owner: acme, state: open, assignee: jihoon, limit: 0}, count: 2}
      to_review: {arguments: {owner: acme, state: open, review_requested: jihoon, limit: 0}, count: 8}
  - request: last 2 PRs assigned to me in acme/web
    expect:
      assigned: {arguments: {state: all, assignee: mina, limit: 2}, count: 17, rows: [505, 485]}
      to_review: {arguments: {state: open, review_requested: mina, limit: 2}, count: 7, rows: [605, 600]}
  - request: all PRs assigned to me across all repos
    repo: acme/web
    expect:
      assigned:
        arguments: {state: open, assignee: mina, limit: 100}
        count: 7
        rows: [frontend-v2#72, api#215, ..., api#15]
      to_review:
        arguments: {state: open, review_requested: mina, limit: 100}
        count: 17
        rows: [frontend-v2#216, api#334, ..., api#37]
  - request: PRs assigned to me in acme/web with their labels and assignees
    expect:
      assigned:
        arguments: {state: open, assignee: mina, include: [labels, assignees]}
        count: 3
        rows: [350, 313, 249]
      to_review:
        arguments: {state: open, review_requested: mina, include: [labels, assignees]}
        count: 7
        rows: [605, 600, ..., 212]
  - request: last 2 open PRs assigned to me in acme/web
    expect:
      assigned: {arguments: {state: open, assignee: mina, limit: 2}, count: 3, rows: [350, 313]}
      to_review: {arguments: {state: open, review_requested: mina, limit: 2}, count: 7, rows: [605, 600]}
