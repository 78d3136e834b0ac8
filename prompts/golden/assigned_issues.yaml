description: Open issues assigned to someone.
patterns:
  - "[<amount>] [<open>] <issues> ([<with_label>]; [<that_are>] assigned to {user})"
  - "[<amount>] <my> [<open>] assigned <issues> | what ('s | is) assigned to {user}"
  - >-
    ([<open>]; {user} [님] (한테 | 에게 | 게 | 앞으로) (할당 | 배정 | 어사인) 된 |
    <ko_person> (담당 [인 | 하는 | 중인] | 맡은 | 할당 받은) | 담당자 {user} 인)
    <issues> [<amount_after>]
  - "[<open>] <issues> ([am] {user} assigned [to] | {user} working on)"
  - "{user} 's [<open>] assigned <issues> | {user} 담당자 인 <issues> [<amount_after>]"
plan:
  - id: issues
    tool: list_issues
    arguments: {state: OPEN, labels: ["{{ label }}"], orderBy: UPDATED_AT, direction: DESC}
    rows: all
    # A server that lists no assignees fails here, and the agent takes over.
    where:
      - has(row.assignees, user)
    require: issues.total is not none or not how_many
shows: [number, title, author, link, date, created, state, status, count, repository]
answer: |
  {% call(issue) listing(issues, t('Open issues', '열린 이슈'), repo, count, how_many, everything, assignee=user, label=label) %}
  {{ issue_line(issue, issue.created_at) }}
  {% endcall %}
instruction: Summarise these assigned issues, a line each, with links.
tests:
  - {request: issues assigned to me in acme/web, text: [assignee mina]}
  - "Which open issues are assigned to @mina in acme/api?"
  - acme/web에서 나한테 할당된 이슈 보여줘
near_misses:
  - issues not assigned to me in acme/web
  - issues assigned to nobody in acme/web
