description: Whether one pull request can be merged, and what is in the way. Nothing is merged.
patterns:
  - is <a_pull> ((ready | good | safe) (to (merge | be merged | go) | for merge) | mergeable | ready | blocked)
  - can <a_pull> be merged | what ('s | is) (blocking | holding up) <a_pull> | does <a_pull> have [merge] conflicts
  - <a_pull> ((머지 | 병합) (가능해 | 가능한가 | 가능한지 <ko_show> | 해도 (돼 | 되나 | 될까) | 할 수 <ko_exists>) | (충돌 | 컨플릭트) <ko_exists>)
  - how <the_pull> [doing | going | looking] | what (going on | happening | up) with <the_pull> | where <the_pull> stand
  - what blocks <a_pull> | why (is <a_pull> blocked | (can't | cannot) <a_pull> be merged) | <a_pull> [머지] (뭐 | 왜) (막고 | 막혀) <ko_exists>
  - (is | if | whether) <pull_number> (ready (to (merge | be merged) | for (merge | merging)) | mergeable | can be merged) [<and_blockers>] | can <pull_number> be merged [<and_blockers>]
  - (what | anything) (blocking | preventing | blocks | keeping | stopping) <a_pull> [from (being merged | merging)] [<merge_conditions>] | (blockers | mergeability | merge (readiness | blockers)) (of | for | on) <a_pull>
  - <a_pull> [merge] conflicts | [merge] conflicts <to_the_pull> | why <a_pull> (can't | cannot) be merged
  - <pull_number> (머지 | 병합) ((가능한 | 할 수 있는) 상태 <ko_is> | 가능 여부 | 가능한지 [여부] | 준비 <ko_done>)
  - <a_pull> [머지 | 병합] (막고 있는 | 막는) (요인 | 요소 | 원인 | <ko_thing>)
  - ((is | if | whether) <a_pull> (ready to (merge | be merged) | mergeable | can be merged) | (mergeability | merge readiness) of <a_pull>) <merge_conditions>
  - <a_pull> ((머지 | 병합) (충돌 | 컨플릭트) <ko_exists> | (머지 | 병합) (되지 (못하는 | 못하고 있는 | 않는) | 할 수 없는 | 안 되는) 이유)
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [blockers]
shows: [number, title, author, link, state, status, reviewers, checks, name]
answer: "{{ embed(pull) }}"
instruction: Say whether this pull request can be merged, and what is in the way.
tests:
  - request: Is PR 612 in acme/web ready to merge?
    text: [Not ready, Failing checks]
    max_cost_usd: 0
    expect: {pull: {arguments: {number: 612, kind: pull_request, include: [blockers]}, rows: [612 open]}}
  - request: acme/web PR 612 머지해도 돼?
    expect: {pull: {arguments: {number: 612, kind: pull_request, include: [blockers]}, rows: [612 open]}}
