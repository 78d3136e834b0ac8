description: One issue with its discussion, in one model call.
patterns:
  - (<summarise> | explain | describe | catch me up on) <the_issue> [and its comments] [for me]
  - what (is | 's) <the_issue> about | what ('s | is) (happening | going on) (with | in | on) <the_issue>
  - "[<newest>] <comments> (of | for | on | in) <the_issue> | <the_issue> ['s | 달린] <comments> [<list> | 내용]"
  - <the_issue> [이거] [<details>] (<ko_summarise> | <ko_explain> | <and_summarise>)
  - what ('s | is) (latest | new) (on | with) <the_issue> | who ('s | is) working on <the_issue> | <the_issue> 어떻게 <ko_done>
  - (updates | update | progress) on <the_issue>
  - what (deal | story) with <the_issue>
  - "<summarise> # {number} | # {number} (<ko_summarise> | <ko_explain>)"
plan:
  - id: issue
    tool: item
    arguments:
      number: "{{ number }}"
      include: [comments]
instruction: Answer from this issue or pull request and its comments in a few lines, saying where it stands now.
tests:
  - request: summarize issue 588 in acme/web
    max_cost_usd: 0.05
    expect: {issue: {arguments: {number: 588, include: [comments]}, rows: [588 closed]}}
  - request: comments on https://github.com/acme/web/issues/588
    expect: {issue: {arguments: {number: 588, include: [comments]}, rows: [588 closed]}}
  - request: acme/web 이슈 588 댓글 요약해줘
    expect: {issue: {arguments: {number: 588, include: [comments]}, rows: [588 closed]}}
near_misses:
  - acme/web 이슈 588에 댓글 달아줘
