links: ['actions/runs/(?P<run>\d+)/job/(?P<job>\d+)']
priority: 1
words:
  wants_flakiness: '\b(?:flak|intermittent|how often)|플레이키|간헐|불안정'
plan:
  - id: job
    tool: ci
    arguments:
      repo: '{{ repo }}'
      run: '{{ run }}'
      job: '{{ job }}'
      include: "{{ ['cause', 'flakiness'] if wants_flakiness else ['cause'] }}"
    otherwise:
      - {tool: get_job_logs, arguments: {job_id: '{{ job }}'}}
