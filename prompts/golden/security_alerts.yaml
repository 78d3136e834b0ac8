description: Open alerts of all three kinds.
patterns:
  - ([<all> | how many {how_many=yes}]; [<open>]) ((security | vulnerability | 보안 [취약점] | 취약점) <alerts> | [security | known] vulnerabilities | [보안] 취약점) [<list> | <that_are> open | 몇 개 [<ko_is>] {how_many=yes}]
  - /security
plan:
  - {id: dependencies, tool: list_dependabot_alerts, arguments: {state: open}, rows: 100}
  - {id: code, tool: list_code_scanning_alerts, arguments: {state: open}, rows: 100}
  - {id: secrets, tool: list_secret_scanning_alerts, arguments: {state: open}, rows: 100}
answer: |
  {% call(alert) listing(dependencies, t('Open Dependabot alerts', '열린 Dependabot 알림'), repo, none, how_many, everything) %}
  {{ dependabot_line(alert) }}
  {% endcall %}

  {% call(alert) listing(code, t('Code scanning', '코드 스캐닝'), none, none, how_many, everything) %}
  {{ code_scanning_line(alert) }}
  {% endcall %}

  {% call(alert) listing(secrets, t('Secret scanning', '시크릿 스캐닝'), none, none, how_many, everything) %}
  {{ secret_line(alert) }}
  {% endcall %}
instruction: Summarise these security alerts, the most severe first, with links. Never repeat a secret.
tests:
  - {request: "Are there any security alerts in acme/web?", text: [Dependabot, Code scanning, Secret scanning]}
  - acme/api 보안 알림 있어?
