description: One pull request's state, author, branches and size.
patterns:
  - "[<status> of | <details> (of | on | for | about)] <the_pull> ['s] [<status> | <details>]"
  - (is | was | has | did) <the_pull> [been | get | still] (merged | open | closed | land) [yet]
  - who (opened | created | wrote | authored | is [the] author of) <the_pull>
  - <the_pull> ((머지 | 병합) (<ko_done> | 여부) | 누가 (올렸 | 만들었) <ko_past> | 작성자 [누구 [<ko_is>]])
  - how big <the_pull>
  - when [was | did] <the_pull> (merged | opened | created | closed) | who (merged | author of) <the_pull>
  - <the_pull> (누가 (올린 | 만든) 거 <ko_is> | 언제 (머지 | 병합) <ko_done> | 누가 머지했 <ko_past> | 열려 <ko_exists>)
  - <the_pull> open or (closed | merged) | (whether | if) <the_pull> (merged | open | closed)
plan:
  - id: pull
    tool: pull_request_read
    arguments: {method: get, pullNumber: "{{ number }}"}
shows: [number, title, author, link, date, created, merged, state, status, draft, labels, branch]
answer: |
  {{ link(pull, repo ~ '#' ~ pull.number) }} {{ line(pull.title) }}
  {{ pull_state(pull) }} {{ day(pull.merged_at or pull.closed_at) }} · {{ name(pull.user) }} {{ day(pull.created_at) }} · {{ pull.head.ref }} → {{ pull.base.ref }} · +{{ pull.additions }} −{{ pull.deletions }}, {{ t('files', '파일') }} {{ pull.changed_files }}
  {{ facts(labels=names(pull.labels), reviewers=names(pull.requested_reviewers),
     merged_by=name(pull.merged_by) if pull.merged_by else none,
     mergeable=pull.get('mergeable_state') if pull.state == 'open' else none) }}
  {{ quote(pull.body, 600) }}
tests:
  - {request: "show PR #592 in acme/web", slots: {repo: acme/web, number: 592}, calls: [pull_request_read], max_cost_usd: 0}
  - https://github.com/acme/web/pull/592
  - "Is PR 592 in acme/web merged?"
  - acme/web 592번 PR 상태 알려줘
near_misses:
  - merge PR 592 in acme/web
  - acme/web PR 592 머지해줘
  - https://gitlab.com/acme/web/pull/592
  - https://github.com/acme/web/pull/592#issuecomment-1
