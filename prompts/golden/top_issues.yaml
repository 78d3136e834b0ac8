description: The issues with the most comments or reactions, of every state unless the request says "open".
patterns:
  - "[[top] {count}] most ((commented [on] | discussed) {measure=comments} | reacted [to] {measure=reactions}) [<said_open>] (<issues> | issue)"
  - "[[top] {count}] [<said_open>] (<issues> | issue) (with | has | have) most (comments {measure=comments} | reactions {measure=reactions})"
  - (댓글 {measure=comments} | 반응 {measure=reactions}) [가장 | 제일] 많은 [<said_open>] <issues> [{count} 개 [만]]
repository: required
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if said_open else 'all' }}"
      labels: ["{{ label }}"]
      sort: "{{ measure }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ count or 10 }}"
shows: [number, title, author, link, created, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
tests:
  - request: most commented open issues in acme/web
    calls: [issues]
    text: [most comments first]
    max_cost_usd: 0
    expect:
      issues: {arguments: {state: open, sort: comments, limit: 10}, count: 261, rows: [486, 218, ..., 128]}
  - request: acme/web 댓글 가장 많은 이슈
    expect:
      issues: {arguments: {state: all, sort: comments, limit: 10}, count: 371, rows: [486, 218, ..., 511]}
  - request: top 3 most commented bug issues across acme
    expect:
      issues:
        arguments: {owner: acme, state: all, labels: [bug], sort: comments, limit: 3}
        count: 352
        rows: [api#140, frontend-v2#136, frontend-v2#146]
  - request: most commented open issues in acme/web with their labels and assignees
    expect:
      issues:
        arguments: {state: open, sort: comments, include: [labels, assignees], limit: 10}
        count: 261
        rows: [486, 218, ..., 128]
  - request: most commented issues in acme/api
    expect:
      issues: {arguments: {state: all, sort: comments, limit: 10}, count: 170, rows: [140, 74, ..., 36]}
