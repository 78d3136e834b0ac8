description: Pull requests that mention a phrase, in one model call.
patterns:
  - "[search [for] | look for] [a] (<pulls> | <pull> {language=en}) (about | mentioning | regarding | related to | that mention) {topic}"
  - "{topic} (관련 [된] | 관한 | 대한) <pulls> [<list>]"
  - a <pull> for {topic} | search <pulls> for {topic}
repository: required
plan:
  - id: pulls
    tool: search_pull_requests
    arguments: {query: "repo:{{ repo }} {{ topic }}"}
    rows: 15
instruction: List the pull requests that really are on the topic, with their state. Say which words were searched for.
tests:
  - request: search for PRs mentioning coupon in acme/web
    calls: [search_pull_requests]
    expect: {pulls: {arguments: {query: 'repo:acme/web coupon'}, count: 15, rows: [612, 602, ..., 21]}}
  - request: acme/web coupon 관련 PR 있어?
    expect: {pulls: {arguments: {query: 'repo:acme/web coupon'}, count: 15, rows: [612, 602, ..., 21]}}
