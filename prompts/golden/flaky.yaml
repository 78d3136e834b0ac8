description: The evidence on whether what failed on a branch or a pull request is flaky.
subjects: [pull_request, branch]
patterns:
  - ([<on_branch> | (on | for | in) <a_pull>]; [failing | failed] (<ci> | job) [failure] | (failing | failed) test | [test] failure; <flaky>)
  - (<a_pull> | <branch_name>) ['s] [<ci>] [failure] <flaky>
  - "[<branch_name> | <a_pull>] ((<ci> | 테스트 | 체크) [실패] | 실패) <ko_flaky>"
repository: required
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", branch: "{{ branch }}", pull: "{{ number }}", include: [flakiness]}
answer: "{{ embed(ci) }}"
instruction: Say whether the failure looks flaky, going only by the evidence given. Link the run.
tests:
  - request: Is the CI failure on PR 612 in acme/web flaky?
    calls: [ci]
    text: [The same commit has not passed]
    max_cost_usd: 0
    expect: {ci: {arguments: {pull: 612, include: [flakiness]}, rows: [612 failing]}}
  - request: is the build on main flaky in acme/gateway
    expect: {ci: {arguments: {branch: main, include: [flakiness]}, rows: [main failing]}}
  - request: acme/web PR 612 CI 플레이키야?
    expect: {ci: {arguments: {pull: 612, include: [flakiness]}, rows: [612 failing]}}
near_misses:
  - issues about flaky tests in acme/web
  - which tests are flaky in acme/web
  - flaky tests in acme/web
