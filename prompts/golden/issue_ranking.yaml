description: Issues counted by author, assignee, label, milestone or repository.
patterns:
  - who [has] (opened | opens | created | filed | files | reported) most <issues> [{dates}] {group=author}
  - who (has most [<open>] <issues> assigned | assigned [to] most [<open>] <issues> | has most assigned <issues>) {group=assignee} {only_open=yes}
  - which (repo | repos | repository | repositories) (has | have) most <open> {only_open=yes} <issues> {group=repository}
  - "[how many | number of | count [of]] [<open> {only_open=yes}] (<issues> | issue count[s]) <per_group>"
  - "[{dates}] <issues> (가장 | 제일) 많이 (올린 | 만든 | 등록한 | 연) 사람 [누구 [<ko_is>]] {group=author}"
  - <ko_per_group> [<open> {only_open=yes}] <issues> (개수 | 수 | 몇 개 [<ko_is>])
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
  - {request: "Who opened the most issues in acme/api?", calls: [issues], text: ["jihoon: 48"], max_cost_usd: 0}
  - open issues per label in acme/web
  - acme/api 라벨별 열린 이슈 개수
near_misses:
  - who closed the most issues in acme/api
