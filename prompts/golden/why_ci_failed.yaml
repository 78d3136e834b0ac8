description: Why the latest failed run failed, in one model call.
patterns:
  - <why> ([<on_branch>]; [last | <newest>] (<ci> | tests | run); <failing>) | <why> <branch_name> <failing>
  - what (broke | 's wrong with | is wrong with | went wrong with | 's breaking) [last | <newest>] <ci> [<on_branch>]
  - (explain | diagnose | investigate) [last | <newest>] (<ci> failure | failed <ci>) [<on_branch>]
  - ([<branch_name>]; [<newest> | 마지막]) (<ci> | 테스트) <ko_why_failed>
  - 왜 [<branch_name>] (<ci> | 테스트) <ko_failed>
  - what caused [last | <newest>] <ci> (failure | to fail) [<on_branch>]
  - ([<on_branch>]; <ci>; <failing>) ? why | what (failing | broken) (in | on) <ci> [<on_branch>]
  - (logs | log | errors) (of | for | from) (last | <newest>) failed (<ci> | run) [<on_branch>]
  - what (made | causing) <ci> ([to] fail | failure) [<on_branch>]
  - "[<branch_name>] <ci> (실패 | 에러) 로그"
  - ([<on_branch>]; <ci>; <failing>) ? (what | whats) (error | cause | wrong)
  - "[방금 | <newest>] 실패한 <ci> 로그"
  - why (last | <newest>) <ci> [run] [<on_branch>] failed | (cause | reason) (of | for) [last | <newest>] <ci> failure [<on_branch>]
  - (last | <newest>) failed (<ci> | run) [<on_branch>] and (explain | tell me | summarize) (why [it failed] | failure | cause | what went wrong)
  - ([<branch_name>]; [<newest> | 마지막]) <ci> (실행 | 런) <ko_why_failed>
  - what error [did] (last | <newest>) failed <ci> (hit | get) [<on_branch>]
plan:
  - id: runs
    tool: actions_list
    arguments: {method: list_workflow_runs, workflow_runs_filter: {branch: "{{ branch }}"}}
    select: >-
      {latest_failure: [?contains(['failure', 'timed_out', 'startup_failure'], conclusion)] | [0].{id: id, name: name, branch: head_branch, title: display_title, at: created_at, url: html_url},
      latest_runs: [:5].{name: name, branch: head_branch, status: status, conclusion: conclusion, at: created_at}}
    require: runs.latest_runs
  - id: logs
    when: runs.latest_failure
    tool: get_job_logs
    arguments: {run_id: "{{ runs.latest_failure.id }}", failed_only: true, return_content: true}
instruction: >-
  Say why the latest failed run failed: the job, the error as logged, and the likely fix. Name its branch, link it,
  and say so if a later run passed. With no latest_failure, say that none of the last 30 runs failed.
tests:
  - {request: "Why did CI fail in acme/web?", calls: [actions_list, get_job_logs], max_cost_usd: 0.05}
  - "why is the build failing on main in acme/web"
  - acme/web CI 왜 실패했어?
  - acme/web 빌드 실패 원인 알려줘
