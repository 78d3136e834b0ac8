description: The state of CI on one commit.
patterns:
  - (<ci> [<status> | results] | <status> of <ci>) (of | for | on) [commit] {sha}
  - (is | are | did) (<ci> | tests) (<passing> | pass) (for | on) [commit] {sha} | (is | did) [commit] {sha} (green | (passing | pass) <ci>)
  - (커밋 {sha} | {sha} [커밋]) <ci> (<status> | 결과 | <ko_passed>)
repository: required
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", sha: "{{ sha }}"}
answer: "{{ embed(ci) }}"
tests:
  - request: Did CI pass on commit e49670d in acme/web?
    calls: [ci]
    text: [commit e49670d]
    max_cost_usd: 0
    expect: {ci: {arguments: {sha: e49670d}, rows: [e49670d passing]}}
  - request: acme/web 커밋 e49670d CI 통과했어?
    expect: {ci: {arguments: {sha: e49670d}, rows: [e49670d passing]}}
