hint: Give run_id alone for the logs of a run's failed jobs, or job_id alone for one job. A check run's id is its job_id. The log's text is returned.
forced:
  return_content: true
  tail_lines: 50000
implied:
  - given: run_id
    unless: job_id
    defaults: {failed_only: true}
