links: ['actions/runs/(?P<run>\d+)\b(?!/attempts)']  # the tools give only the latest attempt
mentions:
  - '\brun (?:id:? )?#?(?P<run>\d{7,18})\b'
fetch:
  - tools:
      actions_get: {method: get_workflow_run, resource_id: '{run}'}
      get_workflow_run: {run_id: '{run}'}
  - tools:
      get_job_logs: {run_id: '{run}', failed_only: true}
