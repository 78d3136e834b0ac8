description: The caller's open pull requests, in every repository unless one is given. "All" and "the last 3" are of every state.
patterns:
  - ([<amount>]; [<said_open>]; (my | 내 | 제 | 나의 | 저의); [<condition_before>]) <pulls> [<that_are> <said_open>] [<condition_after>] [<amount_after>] [<pull_columns>]
  - "[<amount>] [<said_open>] <pulls> ((do i have | i have | have i got) [<said_open>] | [that] i ['ve | have] (opened | created) {ever=yes} | [opened | created | authored] by me {ever=yes})"
  - (내 | 제) [올린 | 만든] <pulls> <among> <condition_before> <ko_thing> [<amount_after>]
  - do i have [<said_open>] <pulls> [<said_open>]
  - ([<said_open>]; (내 | 제) 가 (올린 | 만든 | 작성한 | 연)) <pulls> [<among> <said_open> <ko_thing>] [<amount_after>]
  - <pulls> i (up | out) | <status> of my [<said_open>] <pulls> {standing=yes}
  - ((내 | 제) [올린 | 만든 | 연]) <pulls> <status> {standing=yes}
  - my (last | <newest>) [<said_open>] (<pulls> | <pull> {count=1} {language=en}) {any_state=yes}
  - where my <pulls> [at] {standing=yes}
  - "[<amount>] [current | authenticated] user 's [<said_open>] <pulls> | [<amount>] <said_open> <pulls> (opened | created | authored) by (current | authenticated) user"
  - (are | if | whether) my [<said_open>] <pulls> (passing | green) [ci | checks] {with_checks=yes}
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: "{{ state or ('open' if said_open or checks or draft else none if ever and how_many else 'all' if ever or any_state or everything and not began_as else 'open') }}"
      author: "{{ me }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      draft: "{{ draft == 'yes' if draft else none }}"
      review: "{{ review }}"
      checks: "{{ checks }}"
      include:
        ["{{ 'size' if with_size }}", "{{ 'checks' if with_checks or standing }}", "{{ 'reviews' if with_reviews or standing }}",
        "{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      sort: "{{ order or ('created' if any_state or ever else 'updated') }}"
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, updated, state, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these open pull requests of the user's, a line each, with links.
tests:
  - {request: my open PRs, calls: [pull_requests], text: [Open PRs], max_cost_usd: 0}
  - "What pull requests do I have open in acme/web?"
  - 내 PR 목록 보여줘
  - 내가 올린 PR 뭐 있어?
  - {request: my PRs with failing checks, text: ["acme/web#612"]}
near_misses:
  - 내가 리뷰한 PR 보여줘
  - acme/web 내 열린 PR
