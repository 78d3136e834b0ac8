description: Open alerts across an owner's repositories, the most severe first.
patterns:
  - >-
    (<across>; ([<all> | (how many | number of) {how_many=yes}]; [<open>]; [<severities>])
    (<security_alerts> [[including] dependabot code scanning and secret scanning] | open alerts | (dependabot | 디펜다봇) <alerts> {scanner=dependabot}
    | (code scanning | 코드 스캐닝) <alerts> {scanner=code_scanning}
    | ((secret scanning | 시크릿 스캐닝) <alerts> | leaked secrets | 유출된 시크릿) {scanner=secret_scanning});
    [<by_severity>]; [<with_severity>]) [<list> | 몇 개 [<ko_is>] {how_many=yes}]
plan:
  - id: alerts
    tool: alerts
    arguments:
      owner: "{{ org }}"
      severity: "{{ [severity, also_severity] | select | list }}"
      scanner: "{{ scanner }}"
      limit: "{{ 0 if how_many else 100 if everything else none }}"
shows: [number, link, severity, package, summary, count, severest_first, repository, name]
answer: "{{ embed(alerts) }}"
instruction: Summarise these security alerts by repository, the most severe first.
tests:
  - request: security alerts across acme
    slots: {org: acme}
    calls: [alerts]
    text: [GitHub Personal Access Token, h2proxy]
    max_cost_usd: 0
    expect: {alerts: {arguments: {owner: acme}, count: 15, rows: [web#7, api#2, ..., web#5]}}
  - request: critical and high dependabot alerts across all repos
    expect:
      alerts:
        arguments: {severity: [critical, high], scanner: dependabot}
        count: 7
        rows: [web#7, api#4, ..., api#3]
  - request: acme 조직 전체 보안 알림 보여줘
    expect: {alerts: {arguments: {owner: acme}, count: 15, rows: [web#7, api#2, ..., web#5]}}
  - request: how many security alerts across acme
    expect: {alerts: {arguments: {owner: acme, limit: 0}, count: 15}}
  - request: all security alerts across acme
    expect: {alerts: {arguments: {owner: acme, limit: 100}, count: 15, rows: [web#7, api#2, ..., web#5]}}
near_misses:
  - dismissed security alerts across acme
