description: Whether builds are failing now, on a repository's default branch or on those of an owner.
priority: 1
patterns:
  - ((failing | broken | red) (builds | pipelines | workflows | ci) | (builds | pipelines | workflows) (failing | broken | red)) [<across>]
  - "[<across>] (실패하는 | 실패 중인 | 깨져 있는) <ci>"
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", owner: "{{ org }}"}
shows: [name, workflow, link, date, state, status, conclusion, branch]
answer: "{{ embed(ci) }}"
instruction: Say which builds fail now.
tests:
  - request: Any failing builds?
    calls: [ci]
    text: [acme/gateway main]
    max_cost_usd: 0
    expect:
      ci: {arguments: {}, count: 7, rows: [gateway#main failing, api#main passing, ..., web#main passing]}
  - request: broken pipelines in acme/gateway
    text: ['acme/gateway main (default branch): failing']
    expect: {ci: {arguments: {}, rows: [main failing]}}
  - request: 실패 중인 빌드 있어?
    expect:
      ci: {arguments: {}, count: 7, rows: [gateway#main failing, api#main passing, ..., web#main passing]}
  - request: failing builds across acme
    expect:
      ci:
        arguments: {owner: acme}
        count: 7
        rows: [gateway#main failing, api#main passing, ..., web#main passing]
near_misses:
  - fix the failing builds in acme/web
  - any failing builds on my PRs
