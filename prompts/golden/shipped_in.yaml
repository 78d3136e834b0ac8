description: The first release that holds a pull request or a commit.
patterns:
  - >-
    [in] [what] [first] (release | version) [first] (shipped | includes | included | contains | contained | containing | including)
    [(fix | change | changes) (from | in | of)]
    (<a_pull> | [commit] {sha})
  - (which | what) (release | version) (has | is) (<a_pull> | [commit] {sha}) [in]
  - "[in] [what] (release | version) (did | was) (<a_pull> | [commit] {sha}) [first] [ship | shipped | released | included | land | go out] [in]"
  - "[when (was | did)] (<a_pull> | [commit] {sha}) (released | shipped | in [a] release) | when did (<a_pull> | [commit] {sha}) ship"
  - >-
    (<a_pull> | 커밋 {sha} | {sha} [커밋]) ([어느 | 몇] (<release> | 버전) [로 | 으로 | 부터]
    ((들어갔 | 나갔 | 포함됐 | 배포됐 | 반영됐) <ko_past> | (포함돼 | 들어가) <ko_exists>) | (포함된 | 들어간) [첫] (<release> | 버전))
  - (is | was | has | if | whether) (<a_pull> | [commit] {sha}) included in a release
  - (<a_pull> | 커밋 {sha}) [어느] (<release> | 버전) [처음] (포함 | 반영) 되었 <ko_past>
plan:
  - id: shipping
    tool: releases
    arguments: {pull: "{{ number }}", sha: "{{ sha }}"}
shows: [tag, name, link, date, published]
answer: "{{ embed(shipping) }}"
tests:
  - request: Which release shipped PR 592 in acme/web?
    calls: [releases]
    text: [v3.8.1]
    max_cost_usd: 0
    expect: {shipping: {arguments: {pull: 592}, rows: [releases v3.8.1]}}
  - request: Has PR 612 in acme/web been released?
    text: [not merged]
    expect: {shipping: {arguments: {pull: 612}}}
  - request: which version contains commit 884ac1c in acme/web
    expect: {shipping: {arguments: {sha: 884ac1c}, rows: [releases v3.8.1]}}
  - request: acme/web PR 592 어느 릴리스에 들어갔어?
    expect: {shipping: {arguments: {pull: 592}, rows: [releases v3.8.1]}}
near_misses:
  - release PR 592 in acme/web
  - ship PR 592 in acme/web
