description: Any other question about one commit, in one model call.
priority: -3
patterns:
  - "<asking> [{question}] [{repo:repository} {unsure=yes}] ([commit | 커밋 | /commit] {sha}) [{question}] {language=en}"
  - "([commit | 커밋 | /commit] {sha}) ? <asking> {question} {language=en}"
  - "[{question}] ([commit | 커밋 | /commit] {sha}) {question} <ko_asking> {language=ko}"
plan:
  - id: commit
    tool: changes
    arguments: {sha: "{{ sha }}"}
instruction: >-
  Answer the question about this commit briefly.
  Reply NEEDS_MORE if the request is about another repository or asks for a change.
tests:
  - request: Who wrote commit e49670d in acme/web?
    calls: [changes]
    max_cost_usd: 0.05
    expect: {commit: {arguments: {sha: e49670d}, rows: [e49670d]}}
  - request: acme/web 커밋 e49670d 누가 만들었어?
    expect: {commit: {arguments: {sha: e49670d}, rows: [e49670d]}}
