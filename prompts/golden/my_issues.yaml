description: The caller's open issues. "My" may mean assigned or opened, so the answer gives both.
patterns:
  - ([<all> | how many {how_many=yes}]; [<open>]; my | 내 | 제) <issues> [<open>] [<list>]
plan:
  - id: issues
    tool: list_issues
    arguments: {state: OPEN, labels: ["{{ label }}"], orderBy: UPDATED_AT, direction: DESC}
    rows: all
    where:
      - has(row.assignees, me) or same(row.user, me)
    require: issues.complete
shows: [number, title, author, link, date, updated, state, count, repository]
answer: |
  {% call(issue) listing(issues, t('Open issues assigned to or opened by ' ~ me, me ~ ' 담당 또는 작성한 열린 이슈'),
       repo, none, how_many, everything, label=label) %}
  {{ issue_line(issue, issue.updated_at, t('assigned', '담당') if has(issue.assignees, me) else t('opened', '작성')) }}
  {% endcall %}
tests:
  - {request: show my issues in acme/web, text: [assigned to or opened by mina]}
  - acme/web에서 내 이슈 보여줘
