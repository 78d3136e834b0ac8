reader: ci
words:
  wants_cause: '\b(?:why|cause|fail|fix|wrong|broke|error|log)|왜|원인|이유|실패|깨[져졌진]|터[져졌진]|로그'
  wants_flakiness: '\b(?:flak|intermittent|how often)|플레이키|간헐|불안정'
plan:
  - id: ci
    when: repo or said('org')
    tool: ci
    arguments:
      owner: "{{ said('org') }}"
      repo: "{{ repo if not said('org') }}"
      branch: "{{ said('branch') or said('base') }}"
      include: ["{{ 'cause' if wants_cause and not said('org') }}", "{{ 'flakiness' if wants_flakiness }}"]
