description: Open code scanning alerts, by severity.
patterns:
  - ([<amount>]; [<open>]; [<severity>]) (code scanning | code-scanning | codeql {doubt=yes} | 코드 (스캐닝 | 스캔)) (<alerts> | findings | results | 결과) [<amount_after>]
  - /security /code-scanning
plan:
  - id: alerts
    tool: list_code_scanning_alerts
    arguments: {state: open, severity: "{{ severity }}"}
    rows: 100
    require: alerts.total is not none or not how_many
shows: [number, link, severity, state, count]
answer: |
  {% call(alert) listing(alerts, t('Open code scanning alerts', '열린 코드 스캐닝 알림'), repo, count, how_many, everything, severity=severity) %}
  {{ code_scanning_line(alert) }}
  {% endcall %}
instruction: Summarise these code scanning alerts, the most severe first, with links.
tests:
  - {request: code scanning alerts in acme/api, text: [code scanning]}
  - acme/web 코드 스캐닝 경고 있어?
