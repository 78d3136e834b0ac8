description: The discussion on one pull request, in one model call.
patterns:
  - "[review] (<comments> | feedback) (of | for | on | in) <the_pull>"
  - what did (reviewers | people) say (on | about | in) <the_pull>
  - <the_pull> ['s | 달린] [review | 리뷰] (<comments> | 피드백) [<list> | 내용]
  - <the_pull> [리뷰] <comments> [뭐라고] 달렸 <ko_past>
  - review (<comments> | feedback) (of | for | on | in) [#] {number}
plan:
  - id: comments
    tool: pull_request_read
    arguments: {method: get_comments, pullNumber: "{{ number }}"}
    rows: 100
  - id: threads
    tool: pull_request_read
    arguments: {method: get_review_comments, pullNumber: "{{ number }}"}
  - id: reviews
    tool: pull_request_read
    arguments: {method: get_reviews, pullNumber: "{{ number }}"}
instruction: Report who said what on this pull request, briefly, and what is still unresolved.
tests:
  - review comments on PR 592 in acme/web
  - acme/web PR 592 리뷰 코멘트 정리해줘
near_misses:
  - comment on PR 592 in acme/web
