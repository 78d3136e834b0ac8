description: Open alerts of all three kinds.
patterns:
  - ([<all> | how many {how_many=yes}]; [<open>]; [<severity>]) ((security | vulnerability | 보안 [취약점] | 취약점) <alerts> | [security | known] vulnerabilities | [보안] 취약점) [<list> | <that_are> open | 몇 개 [<ko_is>] {how_many=yes}]
  - /security
plan:
  - {id: dependencies, tool: list_dependabot_alerts, arguments: {state: open, severity: "{{ severity }}"}, rows: 100}
  - {id: code, tool: list_code_scanning_alerts, arguments: {state: open, severity: "{{ severity }}"}, rows: 100}
  - {id: secrets, when: not severity, tool: list_secret_scanning_alerts, arguments: {state: open}, rows: 100}
answer: |
  {% call(alert) listing(dependencies, t('Open Dependabot alerts', '열린 Dependabot 알림'), repo, none, how_many, everything, severity=severity) %}
  {{ dependabot_line(alert) }}
  {% endcall %}

  {% call(alert) listing(code, t('Code scanning', '코드 스캐닝'), none, none, how_many, everything, severity=severity) %}
  {{ code_scanning_line(alert) }}
  {% endcall %}

  {% if not severity %}
  {% call(alert) listing(secrets, t('Secret scanning', '시크릿 스캐닝'), none, none, how_many, everything) %}
  {{ secret_line(alert) }}
  {% endcall %}
  {% endif %}
instruction: Summarise these security alerts, the most severe first, with links. Never repeat a secret.
tests:
  - {request: "Are there any security alerts in acme/web?", text: [Dependabot, Code scanning, Secret scanning]}
  - {request: critical vulnerabilities in acme/web, calls: [list_dependabot_alerts, list_code_scanning_alerts]}
  - acme/api 보안 알림 있어?
