description: What happened in one workflow run that failed, in one model call.
patterns:
  - <why> (<the_run> | this fail <the_run>) [<failing>] | what (failed | went wrong) (in | with) <the_run>
  - <the_run> [[이거] <ko_why_failed> | why did (it | this) fail]
  - <the_run> what (failed | went wrong)
plan:
  - id: run
    tool: actions_get
    arguments: {method: get_workflow_run, resource_id: "{{ number }}"}
  - id: logs
    tool: get_job_logs
    when: run.conclusion == 'failure'
    arguments: {run_id: "{{ number }}", failed_only: true, return_content: true}
instruction: Say how this run ended and, if it failed, the job, the error as logged, and the likely fix. Link the run.
tests:
  - {request: "Why did run 11621035616 fail in acme/web?", calls: [actions_get, get_job_logs]}
  - https://github.com/acme/web/actions/runs/11621035616 왜 실패했어?
near_misses:
  - rerun run 11621035616 in acme/web
