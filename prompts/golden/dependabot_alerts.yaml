description: Open Dependabot alerts, by severity.
patterns:
  - ([<amount>]; [<open>]; [<severities>]) (dependabot | 디펜다봇 | dependency | 의존성) [security | 보안] (<alerts> | vulnerabilities | 취약점) [open] [<with_severity>] [<amount_after>]
  - vulnerable (dependencies | deps | packages) | 취약한 (의존성 | 패키지) [<list>] | /security /dependabot
  - what dependabot (flagging | flagged)
repository: required
plan:
  - id: alerts
    tool: alerts
    arguments:
      repo: "{{ repo }}"
      severity: "{{ [severity, also_severity] | select | list }}"
      limit: "{{ 0 if how_many else 100 if everything else count }}"
      scanner: dependabot
shows: [number, link, severity, package, summary, state, count, severest_first, name]
answer: "{{ embed(alerts) }}"
instruction: Summarise these Dependabot alerts, the most severe first.
tests:
  - request: Any open Dependabot alerts in acme/web?
    calls: [alerts]
    text: [Dependabot]
    max_cost_usd: 0
    expect: {alerts: {arguments: {scanner: dependabot}, count: 5, rows: [7, 6, ..., 5]}}
  - request: critical dependabot alerts in acme/api
    slots: {repo: acme/api, severity: critical}
    expect: {alerts: {arguments: {severity: [critical], scanner: dependabot}, count: 1, rows: [4]}}
  - request: high and critical dependabot alerts in acme/web
    text: ['(severity critical or high): 3']
    expect:
      alerts: {arguments: {severity: [critical, high], scanner: dependabot}, count: 3, rows: [7, 6, 4]}
  - request: acme/web 디펜다봇 알림 보여줘
    expect: {alerts: {arguments: {scanner: dependabot}, count: 5, rows: [7, 6, ..., 5]}}
  - request: how many dependabot alerts in acme/web
    expect: {alerts: {arguments: {limit: 0, scanner: dependabot}, count: 5}}
  - request: all dependabot alerts in acme/api
    expect: {alerts: {arguments: {limit: 100, scanner: dependabot}, count: 3, rows: [4, 3, 2]}}
  - request: up to 2 dependabot alerts in acme/web
    expect: {alerts: {arguments: {limit: 2, scanner: dependabot}, count: 5, rows: [7, 6]}}
near_misses:
  - dismissed dependabot alerts in acme/web
  - dependabot alerts for lodash in acme/web
