description: Any other question about one issue, in one model call.
priority: -2
patterns:
  - "<asking> [{question}] [{repo:repository} {unsure=yes}] (<the_issue> | # {number}) [{question}] {language=en}"
  - "[{repo:repository} {unsure=yes}] (<the_issue> | # {number}) ? <asking> {question} {language=en}"
  - "[{question}] (<the_issue> | # {number}) {question} <ko_asking> {language=ko}"
plan:
  - id: issue
    tool: item
    arguments:
      number: "{{ number }}"
      include: [comments]
instruction: >-
  Answer the question briefly from this issue or pull request and its comments.
  Reply NEEDS_MORE if the request is about another repository or asks for a change.
tests:
  - request: Is there a workaround for issue 588 in acme/web?
    calls: [item]
    max_cost_usd: 0.05
    expect: {issue: {arguments: {number: 588, include: [comments]}, rows: [588 closed]}}
  - request: acme/web 588 이슈 해결됐어?
    expect: {issue: {arguments: {number: 588, include: [comments]}, rows: [588 closed]}}
near_misses:
  - if issue 588 in acme/web is done, close it
  - acme/web 이슈 588 닫아 줄래?
