links: ['actions/runs/\d+/job/(?P<job>\d+)']
priority: 1
plan:
  - id: logs
    tool: get_job_logs
    arguments: {job_id: '{{ job }}'}
  - id: details
    tool: actions_get
    arguments: {method: get_workflow_job, resource_id: '{{ job }}'}
