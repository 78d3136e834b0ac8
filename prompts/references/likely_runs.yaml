reader: runs
words:
  says_failed: '\bfail(?:ed|ing|ures?)?\b|실패'
  says_running: '\b(?:running|in progress|queued)\b|돌고|실행 중'
plan:
  - id: runs
    tool: runs
    arguments:
      branch: "{{ said('branch') or said('base') }}"
      state: "{{ 'running' if says_running else 'failed' if says_failed }}"
      created: "{{ said('dates') }}"
      limit: "{{ said('count') }}"
