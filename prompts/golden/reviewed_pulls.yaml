description: Pull requests that someone has reviewed, in every repository unless one is given.
patterns:
  - "[<amount>] [<open> {only_open=yes}] <pulls> ([<that_are>] reviewed by {user} | [that] {user} [have | has | 've] [already] reviewed | (did | have | has) {user} (review | reviewed))"
  - ([<open> {only_open=yes}]; <ko_person> 리뷰한) <pulls> [<amount_after>]
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if only_open else 'all' }}"
      reviewed_by: "{{ user }}"
      sort: updated
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, updated, state, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these reviewed pull requests, a line each.
tests:
  - request: PRs I already reviewed in acme/web
    text: [reviewed by mina]
    max_cost_usd: 0
    expect:
      pulls: {arguments: {state: all, reviewed_by: mina, sort: updated}, count: 45, rows: [615, 591, ..., 7]}
  - request: 내가 리뷰한 PR 보여줘
    expect:
      pulls:
        arguments: {state: all, reviewed_by: mina, sort: updated}
        count: 96
        rows: [frontend-v2#218, web#615, ..., web#7]
  - request: PRs mina reviewed in acme/web
    slots: {repo: acme/web, user: mina}
    expect:
      pulls: {arguments: {state: all, reviewed_by: mina, sort: updated}, count: 45, rows: [615, 591, ..., 7]}
  - request: acme/web mina가 리뷰한 PR
    slots: {repo: acme/web, user: mina}
    expect:
      pulls: {arguments: {state: all, reviewed_by: mina, sort: updated}, count: 45, rows: [615, 591, ..., 7]}
  - request: how many open PRs I reviewed across acme
    expect:
      pulls: {arguments: {owner: acme, state: open, reviewed_by: mina, sort: updated, limit: 0}, count: 4}
  - request: last 3 PRs I reviewed in acme/web
    expect:
      pulls:
        arguments: {state: all, reviewed_by: mina, sort: updated, limit: 3}
        count: 45
        rows: [615, 591, 582]
  - request: all PRs I reviewed in acme/api
    expect:
      pulls:
        arguments: {state: all, reviewed_by: mina, sort: updated, limit: 100}
        count: 13
        rows: [317, 292, ..., 26]
  - request: PRs I already reviewed in acme/web with their labels and assignees
    expect:
      pulls:
        arguments: {state: all, reviewed_by: mina, sort: updated, include: [labels, assignees]}
        count: 45
        rows: [615, 591, ..., 7]
near_misses:
  - PRs I reviewed last week in acme/web
  - PRs not reviewed by me in acme/web
