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
instruction: Summarise these Dependabot alerts, the most severe first, with links.
tests:
  - {request: "Any open Dependabot alerts in acme/web?", calls: [alerts], text: [Dependabot], max_cost_usd: 0}
  - {request: critical dependabot alerts in acme/api, slots: {repo: acme/api, severity: critical}}
  - {request: high and critical dependabot alerts in acme/web, text: ["(severity critical or high): 3"]}
  - acme/web 디펜다봇 알림 보여줘
near_misses:
  - dismissed dependabot alerts in acme/web
  - dependabot alerts for lodash in acme/web
