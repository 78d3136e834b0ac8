links: ['actions/runs/(?P<run>\d+)\b(?!/attempts)']  # the tools give only the latest attempt
mentions:
  - '\brun (?:id:? )?#?(?P<run>\d{7,18})\b'
words:
  wants_flakiness: '\b(?:flak|intermittent|how often)|플레이키|간헐|불안정'
plan:
  - id: run
    tool: ci
    arguments:
      repo: '{{ repo }}'
      run: '{{ run }}'
      include: "{{ ['cause', 'flakiness'] if wants_flakiness else ['cause'] }}"
    otherwise:
      - {tool: get_job_logs, arguments: {run_id: '{{ run }}', failed_only: true}}
