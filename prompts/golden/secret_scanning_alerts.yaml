description: Open secret scanning alerts, without the secrets.
patterns:
  - ([<amount>]; [<open>]) (secret scanning | secret-scanning | 시크릿 (스캐닝 | 스캔)) (<alerts> | 결과) [<amount_after>]
  - leaked secrets | (유출된 | 노출된) 시크릿 | /security /secret-scanning
  - secrets (leaked | exposed)
plan:
  - id: alerts
    tool: list_secret_scanning_alerts
    arguments: {state: open}
    rows: 100
    require: alerts.total is not none or not how_many
answer: |
  {% call(alert) listing(alerts, t('Open secret scanning alerts', '열린 시크릿 스캐닝 알림'), repo, count, how_many, everything) %}
  {{ secret_line(alert) }}
  {% endcall %}
tests:
  - {request: secret scanning alerts in acme/api, text: [secret scanning]}
  - acme/api 시크릿 스캐닝 알림 확인해줘
