description: The caller's open issues, in every repository unless one is given. "My" may mean assigned or opened.
patterns:
  - ([<all> | how many {how_many=yes}]; [<said_open>]; my | 내 | 제) <issues> [<said_open>] [<list>]
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: open
      author_or_assignee: "{{ me }}"
      labels: ["{{ label }}"]
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, updated, state, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
tests:
  - request: show my issues in acme/web
    text: [assigned to or opened by mina]
    expect:
      issues: {arguments: {state: open, author_or_assignee: mina}, count: 75, rows: [618, 617, ..., 2]}
  - request: acme/web에서 내 이슈 보여줘
    expect:
      issues: {arguments: {state: open, author_or_assignee: mina}, count: 75, rows: [618, 617, ..., 2]}
  - request: my issues
    text: [all repositories]
    max_cost_usd: 0
    expect:
      issues:
        arguments: {state: open, author_or_assignee: mina}
        count: 95
        rows: [web#618, web#617, ..., web#2]
  - request: all my issues across all repos
    repo: acme/web
    expect:
      issues:
        arguments: {state: open, author_or_assignee: mina, limit: 100}
        count: 95
        rows: [web#618, web#617, ..., web#2]
  - request: my issues across acme
    expect:
      issues:
        arguments: {owner: acme, state: open, author_or_assignee: mina}
        count: 95
        rows: [web#618, web#617, ..., web#2]
  - request: my bug issues in acme/web
    expect:
      issues:
        arguments: {state: open, author_or_assignee: mina, labels: [bug]}
        count: 38
        rows: [617, 584, ..., 9]
  - request: show my issues in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: open, author_or_assignee: mina, include: [labels, assignees]}
        count: 75
        rows: [618, 617, ..., 2]
