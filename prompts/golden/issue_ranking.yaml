description: Issues counted by author, assignee, label, milestone or repository.
patterns:
  - who [has] (opened | opens | created | filed | files | reported) most <issues> [{dates}] {group=author} [<top_few>]
  - who (has most [<open>] <issues> assigned [to them] | assigned [to] most [<open>] <issues> | has most assigned <issues>) {group=assignee} {only_open=yes} [<top_few>]
  - which (repo | repos | repository | repositories) (has | have) most <open> {only_open=yes} <issues> {group=repository}
  - "[how many | number of | count [of]] [<open> {only_open=yes}] (<issues> | issue count[s]) <per_group>"
  - "[{dates}] <issues> (가장 | 제일) 많이 (올린 | 만든 | 등록한 | 연) 사람 [누구 [<ko_is>]] {group=author}"
  - (<ko_per_group> [로]; [<open> {only_open=yes}] <issues>) <ko_tally>
repository: required
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if only_open }}"
      created: "{{ dates }}"
      labels: ["{{ label }}"]
      group_by: "{{ group }}"
      limit: "{{ count }}"
answer: "{{ embed(issues) }}"
tests:
  - request: Who opened the most issues in acme/api?
    calls: [issues]
    text: ['jihoon: 48']
    max_cost_usd: 0
    expect: {issues: {arguments: {group_by: author}, count: 7, rows: [jihoon 48, priya 24, ..., lena 15]}}
  - request: open issues per label in acme/web
    expect:
      issues:
        arguments: {state: open, group_by: label}
        count: 17
        rows: [bug 129, checkout 56, ..., blocked 7]
  - request: acme/api 라벨별 열린 이슈 개수
    expect:
      issues:
        arguments: {state: open, group_by: label}
        count: 16
        rows: [bug 37, orders 20, ..., security 2]
  - request: who opened the most bug issues last month across acme
    expect:
      issues:
        arguments: {owner: acme, created: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', labels: [bug], group_by: author}
        count: 10
        rows: [mina 6, alexr 4, ..., yuna 1]
near_misses:
  - who closed the most issues in acme/api
