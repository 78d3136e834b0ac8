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
instruction: Summarise these open pull requests of the user's, a line each.
tests:
  - request: my open PRs
    calls: [pull_requests]
    text: [Open PRs]
    max_cost_usd: 0
    expect:
      pulls:
        arguments: {state: open, author: mina, sort: updated}
        count: 20
        rows: [frontend-v2#220, frontend-v2#197, ..., web#60]
  - request: What pull requests do I have open in acme/web?
    expect:
      pulls: {arguments: {state: open, author: mina, sort: updated}, count: 12, rows: [612, 501, ..., 60]}
  - request: 내 PR 목록 보여줘
    expect:
      pulls:
        arguments: {state: open, author: mina, sort: updated}
        count: 20
        rows: [frontend-v2#220, frontend-v2#197, ..., web#60]
  - request: 내가 올린 PR 뭐 있어?
    expect:
      pulls:
        arguments: {state: open, author: mina, sort: updated}
        count: 20
        rows: [frontend-v2#220, frontend-v2#197, ..., web#60]
  - request: my PRs with failing checks
    text: [acme/web#612]
    expect:
      pulls:
        arguments: {state: open, author: mina, checks: failing, sort: updated}
        count: 4
        rows: [frontend-v2#197, web#612, web#282, web#250]
  - request: all my approved PRs across all repos
    repo: acme/web
    expect:
      pulls:
        arguments: {state: all, author: mina, review: approved, sort: updated, limit: 100}
        count: 72
        rows: [frontend-v2#212, api#333, ..., web#16]
  - request: status of my PRs in acme/web
    expect:
      pulls:
        arguments: {state: open, author: mina, include: [checks, reviews], sort: updated}
        count: 12
        rows: [612, 501, ..., 60]
  - request: my PRs in acme/web with their CI status
    expect:
      pulls:
        arguments: {state: open, author: mina, include: [checks], sort: updated}
        count: 12
        rows: [612, 501, ..., 60]
  - request: my PRs in acme/web with their size
    expect:
      pulls:
        arguments: {state: open, author: mina, include: [size], sort: updated}
        count: 12
        rows: [612, 501, ..., 60]
  - request: my PRs in acme/web with their review status
    expect:
      pulls:
        arguments: {state: open, author: mina, include: [reviews], sort: updated}
        count: 12
        rows: [612, 501, ..., 60]
  - request: 내 PR 몇 개야?
    expect: {pulls: {arguments: {state: open, author: mina, sort: updated, limit: 0}, count: 20}}
  - request: my 2 open PRs in acme/api
    expect:
      pulls: {arguments: {state: open, author: mina, sort: updated, limit: 2}, count: 4, rows: [247, 215]}
  - request: up to 2 PRs I have open in acme/web
    expect:
      pulls: {arguments: {state: open, author: mina, sort: updated, limit: 2}, count: 12, rows: [612, 501]}
  - request: my open PRs across acme
    expect:
      pulls:
        arguments: {owner: acme, state: open, author: mina, sort: updated}
        count: 20
        rows: [frontend-v2#220, frontend-v2#197, ..., web#60]
  - request: my open PRs with their labels and assignees
    expect:
      pulls:
        arguments: {state: open, author: mina, include: [labels, assignees], sort: updated}
        count: 20
        rows: [frontend-v2#220, frontend-v2#197, ..., web#60]
  - request: all my open PRs in acme/api
    expect:
      pulls:
        arguments: {state: open, author: mina, sort: updated, limit: 100}
        count: 4
        rows: [247, 215, 203, 15]
near_misses:
  - 내가 리뷰한 PR 보여줘
  - acme/web 내 열린 PR
