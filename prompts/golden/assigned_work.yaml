description: The open issues and pull requests assigned to someone, in every repository unless one is given.
patterns:
  - (what ('s | is) | what | anything | everything | [all] [<open>] (work | tasks | items | <issues> and <pulls> | <pulls> and <issues>) [<that_are>]) assigned to <person>
  - what ('s | is) on my plate {user=@me} | <my> assignments
  - "{user} [님] (한테 | 에게 | 게 | 앞으로) (할당 | 배정 | 어사인) 된 (<ko_thing> | 일 | 작업)"
  - "{user} [님] (한테 | 에게 | 게) (할당 | 배정) 된 [<open>] (<issue> (와 | 과 | 랑 | 및) <pull>) [<list>] [모두 | 전부]"
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: open
      assignee: "{{ user }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: open
      assignee: "{{ user }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [newest_first, number, title, author, link, date, created, state, status, count, repository, name, labels, assignees]
answer: |
  {{ embed(issues) }}

  {{ embed(pulls) }}
instruction: Summarise what is assigned to this person, a line each.
tests:
  - request: What is assigned to me?
    calls: [issues, pull_requests]
    text: [assignee mina]
    max_cost_usd: 0
    expect:
      issues:
        arguments: {state: open, assignee: mina}
        count: 32
        rows: [frontend-v2#208, frontend-v2#183, ..., web#15]
      pulls:
        arguments: {state: open, assignee: mina}
        count: 7
        rows: [frontend-v2#72, api#215, ..., api#15]
  - request: 나한테 할당된 거 보여줘
    expect:
      issues:
        arguments: {state: open, assignee: mina}
        count: 32
        rows: [frontend-v2#208, frontend-v2#183, ..., web#15]
      pulls:
        arguments: {state: open, assignee: mina}
        count: 7
        rows: [frontend-v2#72, api#215, ..., api#15]
  - request: what is assigned to me across all repos
    repo: acme/web
    expect:
      issues:
        arguments: {state: open, assignee: mina}
        count: 32
        rows: [frontend-v2#208, frontend-v2#183, ..., web#15]
      pulls:
        arguments: {state: open, assignee: mina}
        count: 7
        rows: [frontend-v2#72, api#215, ..., api#15]
  - request: what is assigned to jihoon across acme
    expect:
      issues:
        arguments: {owner: acme, state: open, assignee: jihoon}
        count: 23
        rows: [web#555, web#529, ..., web#3]
      pulls: {arguments: {owner: acme, state: open, assignee: jihoon}, count: 2, rows: [api#275, web#504]}
  - request: What is assigned to me with their labels and assignees
    expect:
      issues:
        arguments: {state: open, assignee: mina, include: [labels, assignees]}
        count: 32
        rows: [frontend-v2#208, frontend-v2#183, ..., web#15]
      pulls:
        arguments: {state: open, assignee: mina, include: [labels, assignees]}
        count: 7
        rows: [frontend-v2#72, api#215, ..., api#15]
