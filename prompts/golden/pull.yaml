description: One pull request's state, author, branches and size.
patterns:
  - "[<status> of | <details> (of | on | for | about)] <the_pull> ['s] [<status> | <details>]"
  - (is | was | has | did) <the_pull> [been | get | still] (merged | open | closed | land) [yet]
  - who (opened | created | wrote | authored | is [the] author of) <the_pull>
  - <the_pull> ((머지 | 병합) (<ko_done> | 여부) | 누가 (올렸 | 만들었) <ko_past> | 작성자 [누구 [<ko_is>]])
  - how big <the_pull>
  - labels (on | of | for) <the_pull> | <the_pull> ['s] (labels | 라벨 | 레이블) [<list>]
  - when [was | did] <the_pull> (merged | opened | created | closed) | who (merged | author of) <the_pull>
  - <the_pull> (누가 (올린 | 만든) 거 <ko_is> | 언제 (머지 | 병합) <ko_done> | 누가 머지했 <ko_past> | 열려 <ko_exists>)
  - <the_pull> open or (closed | merged) | (whether | if) <the_pull> (merged | open | closed)
  - "(is | was | has | did) # {number} [been | get] (merged | land) [yet] | (when [was | did] # {number} merged | who merged # {number})"
  - "(# {number} | {number} 번) (머지 | 병합) (<ko_done> | 여부)"
  - (who author | author) [of] <the_pull>
  - "{number} (머지 | 병합) <ko_done> | (is | was | did) {number} [get] merged"
  - <the_pull> merged or (not | open)
  - <the_pull> 누가 (작성 | 생성) 했 <ko_past>
  - (title | (base | target | source | head) branch | size) of <the_pull>
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
  - id: standing
    when: with_checks or with_reviews
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: ["{{ 'checks' if with_checks }}", "{{ 'reviews' if with_reviews }}"]
shows: [number, title, author, link, date, created, merged, state, status, draft, labels, branch, description, assignees, lines, name]
answer: |
  {{ embed(pull) }}
  {% if with_checks or with_reviews %}

  {{ embed(standing) }}
  {% endif %}
tests:
  - request: 'show PR #592 in acme/web'
    slots: {repo: acme/web, number: 592}
    calls: [item]
    max_cost_usd: 0
    expect: {pull: {arguments: {number: 592, kind: pull_request}, rows: [592 merged]}}
  - request: https://github.com/acme/web/pull/592
    expect: {pull: {arguments: {number: 592, kind: pull_request}, rows: [592 merged]}}
  - request: Is PR 592 in acme/web merged?
    expect: {pull: {arguments: {number: 592, kind: pull_request}, rows: [592 merged]}}
  - request: acme/web 592번 PR 상태 알려줘
    expect: {pull: {arguments: {number: 592, kind: pull_request}, rows: [592 merged]}}
  - request: is acme/web#602 merged?
    text: [not merged]
    max_cost_usd: 0
    expect: {pull: {arguments: {number: 602, kind: pull_request}, rows: [602 closed]}}
  - request: show PR 612 in acme/web with its CI status
    expect:
      pull: {arguments: {number: 612, kind: pull_request}, rows: [612 open]}
      standing: {arguments: {number: 612, kind: pull_request, include: [checks]}, rows: [612 open]}
near_misses:
  - merge PR 592 in acme/web
  - acme/web PR 592 머지해줘
  - https://gitlab.com/acme/web/pull/592
  - https://github.com/acme/web/pull/592#issuecomment-1
