description: One issue's state, people, labels and opening text.
patterns:
  - "[<status> of | <details> (of | on | for | about) | read] <the_issue> ['s] [<status> | <details>]"
  - (is | was | has) <the_issue> [been | still] (open | closed) [yet]
  - who (opened | created | filed | reported | (is | 's) assigned to) <the_issue>
  - <the_issue> ((담당자 | 작성자) [누구 [<ko_is>]] | 닫혔 <ko_past>)
  - what <the_issue> say | labels (on | of) <the_issue> | <the_issue> (열려 <ko_exists> | 라벨)
  - who owns <the_issue>
  - (assignee[s] | author) (of | on | for) <the_issue> | <the_issue> open or closed
  - (whether | if) <the_issue> (open | closed)
plan:
  - id: issue
    tool: issue_read
    arguments: {method: get, issue_number: "{{ number }}"}
shows: [number, title, author, link, date, created, state, status, labels, assignees]
answer: |
  {{ link(issue, repo ~ '#' ~ issue.number) }} {{ line(issue.title) }}
  {{ issue.state | lower }} {{ day(issue.closed_at) }} · {{ name(issue.user) }} {{ day(issue.created_at) }} · {{ t('comments', '댓글') }} {{ issue.comments }}
  {{ facts(assignee=names(issue.assignees) or t('none', '없음'), labels=names(issue.labels)) }}
  {{ quote(issue.body, 1200) }}
tests:
  - {request: "show issue #588 in acme/web", calls: [issue_read], text: ["acme/web#588"], max_cost_usd: 0}
  - https://github.com/acme/web/issues/588
  - acme/web 588번 이슈 담당자 누구야?
near_misses:
  - close issue 588 in acme/web
  - open issue 588 in acme/web
