description: The caller's open pull requests, in every repository unless one is given.
patterns:
  - ([<amount>]; [<open>]; (my | 내 | 제 | 나의 | 저의)) <pulls> [<that_are> <open>] [<amount_after>]
  - "[<amount>] [<open>] <pulls> ((do i have | i have | have i got) [open] | [that] i ['ve | have] (opened | created) | [opened | created | authored] by me)"
  - do i have [<open>] <pulls> [open]
  - ([<open>]; (내 | 제) 가 (올린 | 만든 | 작성한 | 연)) <pulls> [<among> <open> <ko_thing>] [<amount_after>]
  - <pulls> i (up | out) | <status> of my [<open>] <pulls>
  - ((내 | 제) [올린 | 만든 | 연]) <pulls> <status>
  - where my <pulls> [at]
  - "[<amount>] [current | authenticated] user 's [<open>] <pulls> | [<amount>] <open> <pulls> (opened | created | authored) by (current | authenticated) user"
plan:
  - id: pulls
    tool: search_pull_requests
    arguments:
      query: "is:open author:{{ me }}{% if org %} user:{{ org }}{% elif repo and not everywhere %} repo:{{ repo }}{% endif %}"
      sort: updated
      order: desc
    rows: "{{ 100 if everything else count or 30 }}"
shows: [number, title, author, link, date, updated, state, count, repository]
answer: |
  {% set within = none if org or everywhere else repo %}
  {% call(pull) listing(pulls, t('Open PRs', '열린 PR'), within, count, how_many, everything, org=org, author=me) %}
  {{ found_line(pull, within) }}
  {% endcall %}
instruction: Summarise these open pull requests of the user's, a line each, with links.
tests:
  - {request: my open PRs, calls: [search_pull_requests], text: [Open PRs], max_cost_usd: 0}
  - "What pull requests do I have open in acme/web?"
  - 내 PR 목록 보여줘
  - 내가 올린 PR 뭐 있어?
near_misses:
  - my PRs with failing checks
  - 내가 리뷰한 PR 보여줘
  - acme/web 내 열린 PR
