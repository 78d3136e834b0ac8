description: One pull request's diff, as it is.
patterns:
  - "[full | raw] (diff | patch) (of | for | from | in) <a_pull> | <a_pull> ['s] (diff | 디프)"
plan:
  - id: diff
    tool: pull_request_read
    arguments: {method: get_diff, pullNumber: "{{ number }}"}
shows: [link]
answer: |
  {{ link(page('pull', number, 'files'), repo ~ '#' ~ number) }}
  {{ embed(diff) }}
tests:
  - request: show me the diff for PR 592 in acme/web
    text: [diff --git]
    expect: {diff: {arguments: {method: get_diff, pullNumber: 592}}}
  - request: acme/web 592번 PR diff 보여줘
    expect: {diff: {arguments: {method: get_diff, pullNumber: 592}}}
