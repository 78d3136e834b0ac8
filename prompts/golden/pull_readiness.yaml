description: Whether one pull request can be merged, in one model call. Nothing is merged.
patterns:
  - is <a_pull> ((ready | good | safe) (to (merge | be merged | go) | for merge) | mergeable | ready | blocked)
  - can <a_pull> be merged | what ('s | is) (blocking | holding up) <a_pull> | does <a_pull> have [merge] conflicts
  - <a_pull> ((머지 | 병합) (가능해 | 가능한가 | 가능한지 <ko_show> | 해도 (돼 | 되나 | 될까) | 할 수 <ko_exists>) | (충돌 | 컨플릭트) <ko_exists>)
  - how <the_pull> [doing | going | looking] | what (going on | happening | up) with <the_pull> | where <the_pull> stand
plan:
  - id: pull
    tool: pull_request_read
    arguments: {method: get, pullNumber: "{{ number }}"}
  - id: checks
    tool: pull_request_read
    arguments: {method: get_check_runs, pullNumber: "{{ number }}"}
    rows: 100
  - id: reviews
    tool: pull_request_read
    arguments: {method: get_reviews, pullNumber: "{{ number }}"}
    rows: 100
instruction: >-
  Say whether this pull request can be merged, going by its mergeable state, its checks and each reviewer's last
  verdict, and what is in the way. Link it.
tests:
  - {request: "Is PR 612 in acme/web ready to merge?", max_cost_usd: 0.05}
  - acme/web PR 612 머지해도 돼?
