description: The state of CI on a branch; on the default branch if none is named.
subjects: [pull_request, branch]
patterns:
  - ([(<on_branch> | <on_default>) ['s]]; [current | <newest>] (<ci> (<status> | 결과 | results | 어때) | <status> of [<newest> | last] <ci>))
  - (is | are | was) ([<on_branch> | <on_default>]; [last | <newest>] (<ci> | tests); <passing>) | is [<branch_name>] (green | red) | is <branch_name> <passing>
  - did ([<on_branch> | <on_default>]; [last | <newest>] <ci> | tests; pass | succeed)
  - how ('s | is | are) ([<on_branch> | <on_default>]; <ci>; [doing | looking])
  - how did ([<on_branch> | <on_default>]; (last | <newest>) <ci>; go | do)
  - (result | outcome) of (last | <newest>) <ci> [<on_branch> | <on_default>]
  - (<newest> | last) <ci> (<status> | result) [<on_branch> | <on_default>] | [<newest> | last] <ci> [<on_branch> | <on_default>] (passed | succeeded)
  - (whether | if) ([<on_branch> | <on_default>]; [last | <newest>] (<ci> | tests); <passing>)
  - anything (failing | broken | red) (in | on) <ci> [<on_branch> | <on_default>]
  - ([<on_branch> | <on_default>]; [last | <newest> | current] (<ci> <status> | <status> of [last | <newest>] <ci>)) <and_verdict>
  - "[<on_branch> | <on_default>] [<newest> | 마지막] <ci> [실행 | 런] (상태 | <ko_passed>)"
  - (whether | if) ([<on_branch> | <on_default>]; [last | <newest>] <ci>; <passing>) <and_verdict>
  - (is | are | was) ([<on_branch> | <on_default>]; [last | <newest>] <ci>; <passing>) <and_verdict>
  - ([<on_branch> | <on_default>]; <status> of (last | <newest>) <runs>) [<and_verdict>]
  - "[<on_branch> | <on_default>] (<newest> | 마지막) [으로] 실행된 <ci> (상태 | 결과)"
  - (whether | if) (<branch_name> | <on_default>) (green | red | passing | failing) [<and_verdict>]
  - (is | whether | if) (<branch_name> | <on_default>) (passing | failing) [its | all] <ci>
  - (did | has | whether | if) ([<on_branch> | <on_default>]; [last | <newest>] <ci>; (complete | completed | finish | finished | ran | run) successfully)
repository: required
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", branch: "{{ branch }}", pull: "{{ number }}"}
shows: [name, workflow, link, date, state, status, conclusion, branch, sha]
answer: "{{ embed(ci) }}"
instruction: >-
  Say whether CI passes, going by the state given.
tests:
  - request: Is CI passing on main in acme/web?
    slots: {repo: acme/web, branch: main}
    calls: [ci]
    text: [CI of acme/web main]
    max_cost_usd: 0
    expect: {ci: {arguments: {branch: main}, rows: [main passing]}}
  - request: build status of acme/api
    calls: [ci]
    expect: {ci: {arguments: {}, rows: [main passing]}}
  - request: acme/web main 브랜치 CI 상태 어때?
    expect: {ci: {arguments: {branch: main}, rows: [main passing]}}
  - request: acme/api 빌드 통과했어?
    expect: {ci: {arguments: {}, rows: [main passing]}}
near_misses:
  - was CI passing on main yesterday in acme/web
  - acme/web 빌드 해줘
