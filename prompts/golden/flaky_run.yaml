description: The evidence on whether what failed in one workflow run is flaky.
patterns:
  - "[failure (in | of)] <the_run> ['s] [failure] <flaky> | <the_run> [실패] <ko_flaky>"
repository: required
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", run: "{{ number }}", include: [flakiness]}
answer: "{{ embed(ci) }}"
tests:
  - request: Is run 11621035616 in acme/web flaky?
    calls: [ci]
    max_cost_usd: 0
    expect: {ci: {arguments: {run: 11621035616, include: [flakiness]}, rows: [11621035616 failing]}}
  - request: acme/web run 11621035616 플레이키야?
    expect: {ci: {arguments: {run: 11621035616, include: [flakiness]}, rows: [11621035616 failing]}}
