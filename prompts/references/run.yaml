links: ['actions/runs/(?P<run>\d+)\b(?!/attempts)']  # the tools give only the latest attempt
mentions:
  - '\brun (?:id:? )?#?(?P<run>\d{7,18})\b'
plan:
  - id: details
    tool: actions_get
    arguments: {method: get_workflow_run, resource_id: '{{ run }}'}
    otherwise:
      - {tool: get_workflow_run, arguments: {run_id: '{{ run }}'}}
  - id: logs
    tool: get_job_logs
    arguments: {run_id: '{{ run }}', failed_only: true}
