description: Any other question about one workflow run, in one model call.
priority: -1
patterns:
  - "<asking> [{question}] [{repo:repository} {unsure=yes}] <the_run> [{question}] {language=en}"
  - "<the_run> ? <asking> {question} {language=en}"
  - "[{question}] <the_run> {question} <ko_asking> {language=ko}"
repository: required
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", run: "{{ number }}", include: [cause]}
instruction: >-
  Answer the question about this run briefly, and link it.
  Reply NEEDS_MORE if the request is about another repository or asks for a change.
tests:
  - request: Which test broke in run 11621035616 in acme/web?
    max_cost_usd: 0.05
    expect: {ci: {arguments: {run: 11621035616, include: [cause]}, rows: [11621035616 failing]}}
  - request: acme/web run 11621035616 어느 단계에서 멈췄어?
    expect: {ci: {arguments: {run: 11621035616, include: [cause]}, rows: [11621035616 failing]}}
near_misses:
  - check run 11621035616 in acme/web and rerun it
