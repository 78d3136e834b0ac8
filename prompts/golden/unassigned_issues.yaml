description: Open issues with no assignee.
patterns:
  - ([<amount>]; [<open>]; [<label_before>]; unassigned | <ko_no_assignee>) <issues> [<with_label>] [<amount_after>]
  - "[<amount>] [<open>] <issues> ([<with_label> [and]]; <no_assignee> | (not | don't) have [an] assignee)"
  - "[<open>] <issues> (nobody | no one) assigned to | 아무도 안 맡은 <issues> [<amount_after>]"
repository: required
defaults: {assignee: none}
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: open
      assignee: "{{ assignee }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, created, state, status, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
tests:
  - request: unassigned issues in acme/web
    text: [no assignee]
    expect: {issues: {arguments: {state: open, assignee: none}, count: 155, rows: [616, 614, 610, ...]}}
  - request: acme/api 담당자 없는 이슈 있어?
    expect: {issues: {arguments: {state: open, assignee: none}, count: 41, rows: [321, 312, ..., 2]}}
  - request: how many unassigned issues labeled bug across acme
    expect:
      issues: {arguments: {owner: acme, state: open, assignee: none, labels: [bug], limit: 0}, count: 129}
  - request: last 3 unassigned issues in acme/web
    expect: {issues: {arguments: {state: open, assignee: none, limit: 3}, count: 155, rows: [616, 614, 610]}}
  - request: all unassigned issues in acme/infra
    expect:
      issues: {arguments: {state: open, assignee: none, limit: 100}, count: 11, rows: [63, 58, ..., 5]}
  - request: unassigned issues in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: open, assignee: none, include: [labels, assignees]}
        count: 155
        rows: [616, 614, 610, ...]
