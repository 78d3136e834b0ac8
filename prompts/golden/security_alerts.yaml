description: Open alerts of all three scanners, the most severe first.
patterns:
  - ([<all> | (how many | number of) {how_many=yes}]; [<open>]; [<severities>]) <security_alerts> [[including] dependabot code scanning and secret scanning] [<with_severity>] [<list> | [<list>] <by_severity> | <that_are> open | 몇 개 [<ko_is>] {how_many=yes}]
  - ([<severities>]; open) alerts [by severity] | alerts by severity
  - /security
repository: required
plan:
  - id: alerts
    tool: alerts
    arguments:
      repo: "{{ repo }}"
      severity: "{{ [severity, also_severity] | select | list }}"
      limit: "{{ 0 if how_many else 100 if everything else count }}"
shows: [severest_first, severity, link, number, package, count, name]
answer: "{{ embed(alerts) }}"
instruction: Summarise these security alerts, the most severe first. Never repeat a secret.
tests:
  - request: Are there any security alerts in acme/web?
    text: [Dependabot, code scanning]
    expect: {alerts: {arguments: {}, count: 6, rows: [7, 6, ..., 5]}}
  - request: critical vulnerabilities in acme/web
    calls: [alerts]
    expect: {alerts: {arguments: {severity: [critical]}, count: 1, rows: [7]}}
  - request: acme/api 보안 알림 있어?
    expect: {alerts: {arguments: {}, count: 6, rows: [2, 4, ..., 1]}}
  - request: how many high and critical security alerts in acme/api
    expect: {alerts: {arguments: {severity: [critical, high], limit: 0}, count: 4}}
  - request: all security alerts in acme/web
    expect: {alerts: {arguments: {limit: 100}, count: 6, rows: [7, 6, ..., 5]}}
