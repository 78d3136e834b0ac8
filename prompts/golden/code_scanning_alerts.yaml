description: Open code scanning alerts, by severity.
patterns:
  - ([<amount>]; [<open>]; [<severities>]) (code scanning | code-scanning | codeql {doubt=yes} | 코드 (스캐닝 | 스캔)) (<alerts> | findings | results | 결과) [<with_severity>] [<amount_after>] [? [and] [in] (which | what) files]
  - /security /code-scanning
repository: required
plan:
  - id: alerts
    tool: alerts
    arguments:
      repo: "{{ repo }}"
      severity: "{{ [severity, also_severity] | select | list }}"
      limit: "{{ 0 if how_many else 100 if everything else count }}"
      scanner: code_scanning
shows: [number, link, severity, state, count, severest_first, name, path]
answer: "{{ embed(alerts) }}"
instruction: Summarise these code scanning alerts, the most severe first.
tests:
  - request: code scanning alerts in acme/api
    text: [code scanning]
    expect: {alerts: {arguments: {scanner: code_scanning}, count: 2, rows: [2, 1]}}
  - request: acme/web 코드 스캐닝 경고 있어?
    expect: {alerts: {arguments: {scanner: code_scanning}, count: 1, rows: [2]}}
  - request: how many high and critical code scanning alerts in acme/api
    expect: {alerts: {arguments: {severity: [critical, high], limit: 0, scanner: code_scanning}, count: 1}}
  - request: all code scanning alerts in acme/web
    expect: {alerts: {arguments: {limit: 100, scanner: code_scanning}, count: 1, rows: [2]}}
  - request: up to 2 code scanning alerts in acme/api
    expect: {alerts: {arguments: {limit: 2, scanner: code_scanning}, count: 2, rows: [2, 1]}}
