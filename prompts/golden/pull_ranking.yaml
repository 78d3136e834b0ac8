description: Pull requests counted by author, assignee, label, milestone or repository.
patterns:
  - who ([has] (opened | opens | created | authored) most <pulls> | (has | had) most (<merged> {only_merged=yes} <pulls> | <pulls> merged {only_merged=yes})) [{dates}] {group=author}
  - who has most (<open> <pulls> | <pulls> open) {group=author} {only_open=yes}
  - which (repo | repos | repository | repositories) (has | have) most <open> {only_open=yes} <pulls> {group=repository}
  - "[how many | number of | count [of]] ([<open> {only_open=yes}] <pulls> | (<merged> <pulls> | <pulls> [<that_are>] merged) {only_merged=yes} [{dates}]) <per_group>"
  - "[{dates}] <pulls> (가장 | 제일) 많이 (올린 | 만든) 사람 [누구 [<ko_is>]] {group=author}"
  - <ko_per_group> [<open> {only_open=yes}] <pulls> (개수 | 수 | 몇 개 [<ko_is>])
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'merged' if only_merged else 'open' if only_open }}"
      created: "{{ dates if not only_merged }}"
      merged: "{{ dates if only_merged }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      group_by: "{{ group }}"
      limit: "{{ count }}"
answer: "{{ embed(pulls) }}"
tests:
  - {request: "Who has the most open PRs in acme/web?", calls: [pull_requests], text: ["Authors, largest first"], max_cost_usd: 0}
  - open PRs per repository in the acme org
  - acme/web PR 가장 많이 올린 사람 누구야?
  - {request: who has the most open PRs in acme/web, slots: {group: author, only_open: "yes", repo: acme/web}}
  - {request: open PRs grouped by author, repo: acme/web, slots: {group: author, only_open: "yes"}}
near_misses:
  - who merged the most PRs in acme/web
  - who reviewed the most PRs in acme/web
