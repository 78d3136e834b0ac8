description: Open issues with no assignee.
patterns:
  - ([<amount>]; [<open>]; unassigned | 담당자 없는 | 미할당 [된] | (할당 | 배정) 안 된) <issues> [<with_label>] [<amount_after>]
  - "[<amount>] [<open>] <issues> (<that_are> unassigned | (with no | without [an] | have no) assignee)"
  - "[<open>] <issues> (nobody | no one) assigned to | 아무도 안 맡은 <issues> [<amount_after>]"
plan:
  - id: issues
    tool: list_issues
    arguments: {state: OPEN, labels: ["{{ label }}"], orderBy: CREATED_AT, direction: DESC}
    rows: all
    where:
      - not row.assignees
    require: issues.total is not none or not how_many
shows: [number, title, author, link, date, created, state, status, count, repository]
answer: |
  {% call(issue) listing(issues, t('Unassigned open issues', '담당자 없는 열린 이슈'), repo, count, how_many, everything, label=label) %}
  {{ issue_line(issue, issue.created_at) }}
  {% endcall %}
tests:
  - {request: unassigned issues in acme/web, text: [Unassigned open issues]}
  - acme/api 담당자 없는 이슈 있어?
