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
instruction: Summarise these reviewed pull requests, a line each, with links.
tests:
  - {request: PRs I already reviewed in acme/web, text: [reviewed by mina], max_cost_usd: 0}
  - 내가 리뷰한 PR 보여줘
  - {request: PRs mina reviewed in acme/web, slots: {repo: acme/web, user: mina}}
  - {request: acme/web mina가 리뷰한 PR, slots: {repo: acme/web, user: mina}}
near_misses:
  - PRs I reviewed last week in acme/web
  - PRs not reviewed by me in acme/web
