description: Whether one pull request can be merged, and what is in the way. Nothing is merged.
patterns:
  - is <a_pull> ((ready | good | safe) (to (merge | be merged | go) | for merge) | mergeable | ready | blocked)
  - can <a_pull> be merged | what ('s | is) (blocking | holding up) <a_pull> | does <a_pull> have [merge] conflicts
  - <a_pull> ((머지 | 병합) (가능해 | 가능한가 | 가능한지 <ko_show> | 해도 (돼 | 되나 | 될까) | 할 수 <ko_exists>) | (충돌 | 컨플릭트) <ko_exists>)
  - how <the_pull> [doing | going | looking] | what (going on | happening | up) with <the_pull> | where <the_pull> stand
  - what blocks <a_pull> | why (is <a_pull> blocked | (can't | cannot) <a_pull> be merged) | <a_pull> [머지] (뭐 | 왜) (막고 | 막혀) <ko_exists>
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [blockers]
shows: [number, title, author, link, state, status, reviewers, checks]
answer: "{{ embed(pull) }}"
instruction: Say whether this pull request can be merged, and what is in the way. Link it.
tests:
  - {request: "Is PR 612 in acme/web ready to merge?", text: [Not ready, Failing checks], max_cost_usd: 0}
  - acme/web PR 612 머지해도 돼?
