description: The discussion on one pull request, in one model call.
patterns:
  - "[review] (<comments> | feedback) (of | for | on | in) <the_pull>"
  - what did (reviewers | people) say (on | about | in) <the_pull>
  - <the_pull> ['s | 달린] [review | 리뷰] (<comments> | 피드백) [<list> | 내용]
  - <the_pull> [리뷰] <comments> [뭐라고] 달렸 <ko_past>
  - review (<comments> | feedback) (of | for | on | in) [#] {number}
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [comments]
instruction: Report who said what on this pull request, briefly, and what is still unresolved.
tests:
  - request: review comments on PR 592 in acme/web
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [comments]}, rows: [592 merged]}}
  - request: acme/web PR 592 리뷰 코멘트 정리해줘
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [comments]}, rows: [592 merged]}}
near_misses:
  - comment on PR 592 in acme/web
