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
instruction: List the open pull requests assigned to this person and, apart, those awaiting their review, with links.
tests:
  - {request: PRs assigned to me in acme/web, calls: [pull_requests, pull_requests], max_cost_usd: 0}
  - acme/web 나한테 할당된 PR
