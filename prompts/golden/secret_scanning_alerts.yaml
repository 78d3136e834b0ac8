description: Open secret scanning alerts, without the secrets.
patterns:
  - ([<amount>]; [<open>]) (secret scanning | secret-scanning | 시크릿 (스캐닝 | 스캔)) (<alerts> | 결과) [<amount_after>]
  - leaked secrets | (유출된 | 노출된) 시크릿 | /security /secret-scanning
  - secrets (leaked | exposed)
repository: required
plan:
  - id: alerts
    tool: alerts
    arguments:
      repo: "{{ repo }}"
      limit: "{{ 0 if how_many else 100 if everything else count }}"
      scanner: secret_scanning
answer: "{{ embed(alerts) }}"
tests:
  - request: secret scanning alerts in acme/api
    text: [secret scanning]
    expect: {alerts: {arguments: {scanner: secret_scanning}, count: 1, rows: [2]}}
  - request: acme/api 시크릿 스캐닝 알림 확인해줘
    expect: {alerts: {arguments: {scanner: secret_scanning}, count: 1, rows: [2]}}
  - request: how many secret scanning alerts in acme/api
    expect: {alerts: {arguments: {limit: 0, scanner: secret_scanning}, count: 1}}
  - request: all secret scanning alerts in acme/api
    expect: {alerts: {arguments: {limit: 100, scanner: secret_scanning}, count: 1, rows: [2]}}
  - request: up to 2 secret scanning alerts in acme/api
    expect: {alerts: {arguments: {limit: 2, scanner: secret_scanning}, count: 1, rows: [2]}}
