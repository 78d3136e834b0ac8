description: Open issues assigned to someone, in every repository unless one is given.
patterns:
  - "[<amount>] [<said_open>] <issues> ([<with_label>]; [<that_are>] assigned to <person>) [<said_open>]"
  - "[<amount>] <my> [<said_open>] assigned <issues>"
  - >-
    ([<said_open>]; {user} [님] (한테 | 에게 | 게 | 앞으로) (할당 | 배정 | 어사인) (된 | 되어 있는 | 돼 있는) |
    <ko_person> (담당 [인 | 하는 | 중인] | 맡은 | 할당 받은) | 담당자 {user} 인)
    <issues> [<amount_after>]
  - "[<said_open>] <issues> ([am] {user} assigned [to] | {user} working on)"
  - "{user} 's [<said_open>] assigned <issues> | {user} 담당자 인 <issues> [<amount_after>]"
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: "{{ 'all' if any_state and not said_open else 'open' }}"
      assignee: "{{ user }}"
      labels: ["{{ label }}"]
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, created, state, status, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
instruction: Summarise these assigned issues, a line each.
tests:
  - request: issues assigned to me in acme/web
    text: [assignee mina]
    expect: {issues: {arguments: {state: open, assignee: mina}, count: 23, rows: [566, 562, ..., 15]}}
  - request: Which open issues are assigned to @mina in acme/api?
    expect: {issues: {arguments: {state: open, assignee: mina}, count: 3, rows: [307, 266, 21]}}
  - request: acme/web에서 나한테 할당된 이슈 보여줘
    expect: {issues: {arguments: {state: open, assignee: mina}, count: 23, rows: [566, 562, ..., 15]}}
  - request: 나한테 할당된 이슈
    text: [전체 저장소]
    expect:
      issues:
        arguments: {state: open, assignee: mina}
        count: 32
        rows: [frontend-v2#208, frontend-v2#183, ..., web#15]
  - request: how many bug issues assigned to jihoon across acme
    expect:
      issues: {arguments: {owner: acme, state: open, assignee: jihoon, labels: [bug], limit: 0}, count: 10}
  - request: last 3 issues assigned to me in acme/web
    expect: {issues: {arguments: {state: all, assignee: mina, limit: 3}, count: 33, rows: [620, 588, 566]}}
  - request: all issues assigned to me in acme/web
    expect:
      issues: {arguments: {state: open, assignee: mina, limit: 100}, count: 23, rows: [566, 562, ..., 15]}
  - request: issues assigned to me across all repos
    repo: acme/web
    expect:
      issues:
        arguments: {state: open, assignee: mina}
        count: 32
        rows: [frontend-v2#208, frontend-v2#183, ..., web#15]
  - request: issues assigned to me in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: open, assignee: mina, include: [labels, assignees]}
        count: 23
        rows: [566, 562, ..., 15]
  - request: last 3 open issues assigned to me in acme/web
    expect: {issues: {arguments: {state: open, assignee: mina, limit: 3}, count: 23, rows: [566, 562, 559]}}
near_misses:
  - issues not assigned to me in acme/web
  - issues assigned to nobody in acme/web
