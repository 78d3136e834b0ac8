description: A review of one pull request, in one model call. Nothing is posted.
patterns:
  - (review | code review | do a [code] review of) <the_pull> [/files] [for me]
  - <the_pull> [/files] [이거] [코드] (리뷰 | 검토) (해 [<ko_give>] | <ko_please>)
plan:
  - id: pull
    tool: pull_request_read
    arguments: {method: get, pullNumber: "{{ number }}"}
  - id: diff
    tool: pull_request_read
    arguments: {method: get_diff, pullNumber: "{{ number }}"}
instruction: >-
  Review this pull request: the verdict, then each defect that matters, with its file, line and fix, in a line or two.
  Give no general advice. Say which files you could not see in full, and that nothing was posted to GitHub.
tests:
  - request: review PR 592 in acme/web
    max_cost_usd: 0.1
    expect:
      pull: {arguments: {method: get, pullNumber: 592}, rows: [592 closed]}
      diff: {arguments: {method: get_diff, pullNumber: 592}}
  - request: https://github.com/acme/web/pull/592 코드 리뷰해 줘
    expect:
      pull: {arguments: {method: get, pullNumber: 592}, rows: [592 closed]}
      diff: {arguments: {method: get_diff, pullNumber: 592}}
near_misses:
  - review and approve PR 592 in acme/web
