description: Why CI fails on a branch, or else why the latest failed run failed, in one model call.
subjects: [pull_request, branch]
patterns:
  - (<why> ([<on_branch> | <on_default>]; [last | <newest>] (<ci> | tests | run); <failing>) | <why> <branch_name> <failing>) [<and_flaky>]
  - what (broke | 's wrong with | is wrong with | went wrong with | 's breaking) [last | <newest>] <ci> [<on_branch> | <on_default>]
  - (explain | diagnose | investigate) [last | <newest>] (<ci> failure | failed <ci>) [<on_branch> | <on_default>]
  - (([<branch_name>]; [<newest> | 마지막]) (<ci> | 테스트) <ko_why_failed>) [<and_flaky>]
  - 왜 [<branch_name>] (<ci> | 테스트) <ko_failed>
  - what caused [last | <newest>] <ci> (failure | to fail) [<on_branch> | <on_default>]
  - ([<on_branch> | <on_default>]; <ci>; <failing>) ? why | what (failing | broken) (in | on) <ci> [<on_branch> | <on_default>]
  - (logs | log | errors) (of | for | from) (last | <newest>) failed (<ci> | run) [<on_branch> | <on_default>]
  - what (made | causing) <ci> ([to] fail | failure) [<on_branch> | <on_default>]
  - "[<branch_name>] <ci> (실패 | 에러) 로그"
  - ([<on_branch> | <on_default>]; <ci>; <failing>) ? (what | whats) (error | cause | wrong)
  - "[방금 | <newest>] 실패한 <ci> 로그"
  - why (last | <newest>) <ci> [run] [<on_branch> | <on_default>] failed | (cause | reason) (of | for) [last | <newest>] <ci> failure [<on_branch> | <on_default>]
  - (last | <newest>) failed (<ci> | run) [<on_branch> | <on_default>] and (explain | tell me | summarize) (why [it failed] | failure | cause | what went wrong)
  - (([<branch_name>]; [<newest> | 마지막]) <ci> (실행 | 런) <ko_why_failed>) [<and_flaky>]
  - what error [did] (last | <newest>) failed <ci> (hit | get) [<on_branch> | <on_default>]
repository: required
plan:
  - id: ci
    tool: ci
    arguments:
      repo: "{{ repo }}"
      branch: "{{ branch }}"
      pull: "{{ number }}"
      include: "{{ ['cause', 'flakiness'] if flaky else ['cause'] }}"
instruction: >-
  Say why each failed job failed: the job, the error as logged, and the likely fix. Name the branch and link the run.
  If CI passes now, say that first. Say that it is flaky only on the evidence given.
tests:
  - request: Why did CI fail in acme/web?
    calls: [ci]
    max_cost_usd: 0.05
    expect: {ci: {arguments: {include: [cause]}, rows: [main passing]}}
  - request: why is the build failing on main in acme/web
    expect: {ci: {arguments: {branch: main, include: [cause]}, rows: [main passing]}}
  - request: acme/web CI 왜 실패했어?
    expect: {ci: {arguments: {include: [cause]}, rows: [main passing]}}
  - request: acme/web 빌드 실패 원인 알려줘
    expect: {ci: {arguments: {include: [cause]}, rows: [main passing]}}
  - request: why did CI fail in acme/gateway, and is it flaky?
    expect: {ci: {arguments: {include: [cause, flakiness]}, rows: [main failing]}}
