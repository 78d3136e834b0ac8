description: What one person has open, in every repository unless one is given.
patterns:
  - (what | whats) {user} (working on | up to) | {user} [님] [요즘] (뭐 하고 | 무슨 (일 | 작업) 하고) <ko_exists>
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: open
      author: "{{ user }}"
      sort: updated
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: open
      assignee: "{{ user }}"
      sort: updated
answer: |
  {{ embed(pulls) }}

  {{ embed(issues) }}
instruction: These are the person's open pull requests and assigned issues. Say what they are working on.
tests:
  - request: What is mina working on in acme/web?
    calls: [pull_requests, issues]
    max_cost_usd: 0
    expect:
      pulls: {arguments: {state: open, author: mina, sort: updated}, count: 12, rows: [612, 501, ..., 60]}
      issues: {arguments: {state: open, assignee: mina, sort: updated}, count: 23, rows: [542, 559, ..., 15]}
  - request: acme/web mina님 요즘 뭐 하고 있어?
    expect:
      pulls: {arguments: {state: open, author: mina, sort: updated}, count: 12, rows: [612, 501, ..., 60]}
      issues: {arguments: {state: open, assignee: mina, sort: updated}, count: 23, rows: [542, 559, ..., 15]}
  - request: what is jihoon working on across acme
    expect:
      pulls:
        arguments: {owner: acme, state: open, author: jihoon, sort: updated}
        count: 8
        rows: [api#335, api#334, ..., web#144]
      issues:
        arguments: {owner: acme, state: open, assignee: jihoon, sort: updated}
        count: 23
        rows: [web#555, web#529, ..., web#3]
