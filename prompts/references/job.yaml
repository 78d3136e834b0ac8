links: ['actions/runs/\d+/job/(?P<job>\d+)']
priority: 1
fetch:
  - tools:
      get_job_logs: {job_id: '{job}'}
  - tools:
      actions_get: {method: get_workflow_job, resource_id: '{job}'}
