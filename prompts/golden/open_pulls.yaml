description: Open pull requests, by the usual filters. "All", "the last 3", "opened by" or a count without "open" is of every state.
patterns:
  - >-
    ([<amount>]; [<open> {only_open=yes}]; [<oldest>]; [<authors>]; [<label_before>]; [<base_name_before>]; [<condition_before>];
    [(draft | (드래프트 | 초안) [draft]) [상태] [인 | 로] {draft=yes}]) <pulls>
    ([[<that_are> | do we have] <open> {only_open=yes}]; <pull_filters>; [<condition_after>]; [<without_label>]) [<amount_after>] [<pull_columns>]
  - <open> {only_open=yes} <pulls> <among> (<pull_filter_before> | <condition_before>) (<ko_thing> | <pulls>) [<amount_after>]
  - "[<amount>] <pulls> (열린 | 열려 있는) {only_open=yes} <ko_thing> [<amount_after>]"
  - <pulls> 몇 개 [나] 열려 {how_many=yes} {only_open=yes}
  - how many [open {only_open=yes}] <pulls> does have [open {only_open=yes}] {how_many=yes}
  - (current | pending | 진행 중인 | 올라와 있는 | 올라온) {only_open=yes} <pulls> [<amount_after>]
  - "[how many {how_many=yes}] <pulls> does {user} have open {only_open=yes}"
  - "[<open> {only_open=yes}] <pull> count {how_many=yes} | in (pr | pull request) queue | <pulls> 올라온 <ko_thing> | /pulls"
  - oldest [<open>] <pull> {oldest=yes} {count=1} {language=en} | <newest> <open> <pull> {count=1} {language=en}
  - (<newest> <open> {only_open=yes}) <pulls> [<amount_after>]
  - (can | could | would | will) you open <pulls> {ambiguous=yes}
  - gh pr list | <pulls> pending | does {user} have <open> <pulls> | does {user} have <pulls> open
  - "[<amount>] [<open> {only_open=yes}] ((dependabot | 디펜다봇) {user=dependabot} | renovate {user=renovate}) <pulls> [<open> {only_open=yes}] [<amount_after>]"
  - "[<amount>] [<open>] <pulls> (in draft [state | status | mode] | marked as draft | are drafts) {draft=yes} {only_open=yes}"
  - <pulls> 몇 개 [나] 쌓였 <ko_past> {how_many=yes} {only_open=yes}
  - how many <pulls> did {user} (open | create | submit) {how_many=yes}
  - who <open> {only_open=yes} <pulls> {doubt=yes}
  - every open <pull> {only_open=yes} {everything=yes} <pull_filters>
  - "[<authors>] <pulls> <among> (열린 | 열려 있는) {only_open=yes} (<ko_thing> | <pulls>) [<amount_after>]"
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ state or ('open' if only_open or draft or checks or began_as == 'list' and not any_state else 'all' if any_state else 'open' if review else 'all' if everything or began_as) }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      without_labels: ["{{ not_label }}"]
      sort: "{{ order }}"
      base: "{{ base }}"
      draft: "{{ draft == 'yes' if draft else none }}"
      review: "{{ review }}"
      checks: "{{ checks }}"
      include:
        ["{{ 'size' if with_size }}", "{{ 'checks' if with_checks }}", "{{ 'reviews' if with_reviews }}",
        "{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      oldest_first: "{{ oldest is not none }}"
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [newest_first, number, title, author, link, date, created, state, draft, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these open pull requests, a line each.
tests:
  - request: open PRs in acme/web
    slots: {repo: acme/web, only_open: 'yes'}
    calls: [pull_requests]
    text: [Open PRs in acme/web]
    max_cost_usd: 0
    expect: {pulls: {arguments: {state: open}, count: 52, rows: [612, 611, ..., 7]}}
  - request: Which pull requests are still open?
    repo: acme/web
    slots: {only_open: 'yes'}
    expect: {pulls: {arguments: {state: open}, count: 52, rows: [612, 611, ..., 7]}}
  - request: How many open PRs are there in acme/api?
    slots: {repo: acme/api, how_many: 'yes', only_open: 'yes'}
    expect: {pulls: {arguments: {state: open, limit: 0}, count: 27}}
  - request: show the 3 oldest open PRs against main in acme/web
    slots: {repo: acme/web, count: 3, oldest: 'yes', base: main, only_open: 'yes'}
    expect:
      pulls:
        arguments: {state: open, base: main, oldest_first: true, limit: 3}
        count: 52
        rows: [7, 32, 60]
  - request: acme/web에 열려있는 풀리퀘 목록 좀 보여주세요
    text: [열린 PR]
    expect: {pulls: {arguments: {state: open}, count: 52, rows: [612, 611, ..., 7]}}
  - request: web 레포 열린 PR 몇 개야?
    expect: {pulls: {arguments: {repo: web, state: open, limit: 0, owner: acme}, count: 52}}
  - request: https://github.com/acme/web/pulls
    expect: {pulls: {arguments: {}, count: 52, rows: [612, 611, ..., 7]}}
  - request: open PRs in the acme organization
    text: [Open PRs in all repositories of acme]
    max_cost_usd: 0
    expect:
      pulls:
        arguments: {owner: acme, state: open}
        count: 126
        rows: [frontend-v2#220, mobile#120, frontend-v2#216, ...]
  - request: acme 조직 전체 열린 PR 보여줘
    expect:
      pulls:
        arguments: {owner: acme, state: open}
        count: 126
        rows: [frontend-v2#220, mobile#120, frontend-v2#216, ...]
  - request: How many PRs are there in acme/web?
    text: [PRs of any state, of which 52 open]
    expect: {pulls: {arguments: {limit: 0}, count: 249}}
  - request: Which PRs have failing checks in acme/gateway?
    text: [(CI failing)]
    expect: {pulls: {arguments: {state: open, checks: failing}, count: 2, rows: [101, 95]}}
  - request: approved PRs in acme/web
    text: [(approved)]
    expect: {pulls: {arguments: {state: open, review: approved}, count: 3, rows: [258, 151, 32]}}
  - request: acme/gateway CI 실패한 PR 보여줘
    expect: {pulls: {arguments: {state: open, checks: failing}, count: 2, rows: [101, 95]}}
  - request: open PRs in acme/web with failing checks
    slots: {checks: failing, only_open: 'yes', repo: acme/web}
    expect: {pulls: {arguments: {state: open, checks: failing}, count: 9, rows: [612, 607, ..., 144]}}
  - request: open PRs in acme/web that are not drafts
    slots: {draft: 'no', only_open: 'yes', repo: acme/web}
    expect: {pulls: {arguments: {state: open, draft: false}, count: 45, rows: [612, 611, ..., 7]}}
  - request: non-draft open PRs in acme/web
    slots: {draft: 'no', only_open: 'yes', repo: acme/web}
    expect: {pulls: {arguments: {state: open, draft: false}, count: 45, rows: [612, 611, ..., 7]}}
  - request: acme/web 리뷰 안 된 PR 보여줘
    slots: {repo: acme/web, review: none}
    expect: {pulls: {arguments: {state: open, review: none}, count: 34, rows: [612, 611, ..., 60]}}
  - request: PRs that are still failing in acme/web
    slots: {checks: failing, repo: acme/web}
    expect: {pulls: {arguments: {state: open, checks: failing}, count: 9, rows: [612, 607, ..., 144]}}
  - request: all PRs by jihoon labeled bug in acme/web
    expect:
      pulls:
        arguments: {state: all, author: jihoon, labels: [bug], limit: 100}
        count: 6
        rows: [615, 504, ..., 27]
  - request: open PRs not labeled bug in acme/gateway
    expect: {pulls: {arguments: {state: open, without_labels: [bug]}, count: 5, rows: [107, 106, ..., 20]}}
  - request: open PRs in acme/gateway with their CI status
    expect: {pulls: {arguments: {state: open, include: [checks]}, count: 8, rows: [107, 106, ..., 20]}}
  - request: open PRs in acme/gateway with their size
    expect: {pulls: {arguments: {state: open, include: [size]}, count: 8, rows: [107, 106, ..., 20]}}
  - request: open PRs in acme/gateway with their review status
    expect: {pulls: {arguments: {state: open, include: [reviews]}, count: 8, rows: [107, 106, ..., 20]}}
  - request: open PRs in acme/web with their labels and assignees
    expect:
      pulls: {arguments: {state: open, include: [labels, assignees]}, count: 52, rows: [612, 611, ..., 7]}
near_misses:
  - open PRs in acme/web that touch billing
  - open PRs in acme/web not by mina
  - open a PR in acme/web
  - open PR in acme/web
  - open PRs and issues in acme/web
  - acme/web 열린 PR 중에 드래프트 빼고 보여줘
  - acme/web 열린 PR 다 닫아줘
  - 이 PR 보여줘
  - https://github.com/acme/web/pulls?q=is:closed
