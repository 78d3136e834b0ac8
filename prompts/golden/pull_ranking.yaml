description: Pull requests counted by author, assignee, label, milestone or repository.
patterns:
  - who ([has] (opened | opens | created | authored) most <pulls> | (has | had) most (<merged> {only_merged=yes} <pulls> | <pulls> merged {only_merged=yes})) [{dates}] {group=author} [<top_few>]
  - who has most (<open> <pulls> | <pulls> open) {group=author} {only_open=yes} [<top_few>]
  - which (repo | repos | repository | repositories) (has | have) most <open> {only_open=yes} <pulls> {group=repository}
  - "[how many | number of | count [of]] ([<open> {only_open=yes}] <pulls> | (<merged> <pulls> | <pulls> [<that_are>] merged) {only_merged=yes} [{dates}]) <per_group>"
  - "[{dates}] <pulls> (가장 | 제일) 많이 (올린 | 만든) 사람 [누구 [<ko_is>]] {group=author}"
  - (<ko_per_group> [로]; ([<open> {only_open=yes}] <pulls> | [{dates}] <merged> {only_merged=yes} <pulls>)) <ko_tally>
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
  - request: Who has the most open PRs in acme/web?
    calls: [pull_requests]
    text: ['Authors, largest first']
    max_cost_usd: 0
    expect:
      pulls: {arguments: {state: open, group_by: author}, count: 10, rows: [alexr 12, mina 12, ..., yuna 2]}
  - request: open PRs per repository in the acme org
    expect:
      pulls:
        arguments: {owner: acme, state: open, group_by: repository}
        count: 7
        rows: [acme/web 52, acme/api 27, ..., acme/infra 4]
  - request: acme/web PR 가장 많이 올린 사람 누구야?
    expect: {pulls: {arguments: {group_by: author}, count: 10, rows: [mina 50, alexr 33, ..., lena 11]}}
  - request: who has the most open PRs in acme/web
    slots: {group: author, only_open: 'yes', repo: acme/web}
    expect:
      pulls: {arguments: {state: open, group_by: author}, count: 10, rows: [alexr 12, mina 12, ..., yuna 2]}
  - request: open PRs grouped by author
    repo: acme/web
    slots: {group: author, only_open: 'yes'}
    expect:
      pulls: {arguments: {state: open, group_by: author}, count: 10, rows: [alexr 12, mina 12, ..., yuna 2]}
  - request: who opened the most PRs last month in acme/web
    expect:
      pulls:
        arguments: {created: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', group_by: author}
        count: 9
        rows: [alexr 6, priya 6, ..., yuna 2]
  - request: who had the most PRs merged last month in acme/web
    expect:
      pulls:
        arguments: {state: merged, merged: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', group_by: author}
        count: 9
        rows: [priya 5, alexr 4, ..., lena 1]
near_misses:
  - who merged the most PRs in acme/web
  - who reviewed the most PRs in acme/web
