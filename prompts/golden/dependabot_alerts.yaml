description: Open Dependabot alerts, by severity.
patterns:
  - ([<amount>]; [<open>]; [<severity>]) (dependabot | 디펜다봇 | dependency | 의존성) [security | 보안] (<alerts> | vulnerabilities | 취약점) [<that_are> open] [<amount_after>]
  - vulnerable (dependencies | deps | packages) | 취약한 (의존성 | 패키지) [<list>] | /security /dependabot
  - what dependabot (flagging | flagged)
  - ([<all>]; [<open>]; (critical (and | or) high | high (and | or) critical) [severity]) (dependabot | dependency) <alerts> {doubt=yes}
plan:
  - id: alerts
    tool: list_dependabot_alerts
    arguments: {state: open, severity: "{{ severity }}"}
    rows: 100
    require: alerts.total is not none or not how_many
shows: [number, link, severity, package, summary, state, count]
answer: |
  {% call(alert) listing(alerts, t('Open Dependabot alerts', '열린 Dependabot 알림'), repo, count, how_many, everything, severity=severity) %}
  {{ dependabot_line(alert) }}
  {% endcall %}
instruction: Summarise these Dependabot alerts, the most severe first, with links.
tests:
  - {request: "Any open Dependabot alerts in acme/web?", calls: [list_dependabot_alerts], text: [Dependabot], max_cost_usd: 0}
  - {request: critical dependabot alerts in acme/api, slots: {repo: acme/api, severity: critical}}
  - acme/web 디펜다봇 알림 보여줘
near_misses:
  - dismissed dependabot alerts in acme/web
  - dependabot alerts for lodash in acme/web
