description: Open pull requests that wait for someone's review, with size and CI state, in every repository unless one is given.
patterns:
  - >-
    [<amount>] [<open>] [<pulls> | anything] [<that_are>] (waiting (for | on) | awaiting | need[s|ing] | pending | requesting | require[s])
    (<my> | {user} 's) review
  - "[<amount>] [<open>] [<pulls>] [that] [do] (i (need | have) to | should i | i should) review {user=@me}"
  - "[<amount>] [<open>] <pulls> ([<that_are>] (waiting (for | on) me | assigned to me) (to | for) review | for me to review) {user=@me}"
  - "[<amount>] <pulls> (where | that) (i 'm | i am) [a] [requested] reviewer {user=@me}"
  - "[do i have] (<my> [pending | open] | [pending] {user=@me}) review (requests | queue) [for me] | <my> pending reviews"
  - do i have (<pulls> | anything) to review {user=@me}
  - (<ko_person> | {user=@me}) 리뷰 (해야 (할 | 하는 | 되는 | 될) | 할) [<open>] (<pulls> | <ko_thing>) [<amount_after>]
  - "<ko_person> 리뷰 (기다리는 | 기다리고 있는 | 대기 [중인] | 필요한 | 요청 받은) [<open>] (<pulls> | <ko_thing>) [<amount_after>]"
  - "{user} [님] (한테 | 에게 | 게) (리뷰 요청 (된 | 온 | 들어온) [<open>] (<pulls> | <ko_thing>) | (온 | 들어온) 리뷰 요청) [<amount_after>]"
  - ({user} 리뷰어 (인 | 로 지정된) | 리뷰 요청 받은 {user=@me}) <pulls> [<amount_after>]
  - "[<pulls>] [<that_are>] waiting (for | on) me {user=@me} | <pulls> am i (supposed | meant | asked) to review {user=@me}"
  - ([<amount>] [<open>]) <pulls> (where | for which | in which) <my> review [was] requested | <pulls> requesting review from {user}
  - ([who | anyone] waiting (for | on) (my review | a review from me) | (on | in) my review queue | reviews i owe) {user=@me}
  - <pulls> (am i [a] reviewer on | i asked to review | i (need | have) to review today) {user=@me}
  - ((내 | 제) (리뷰 해 줘야 | 봐야 | 검토해야) (하는 | 할 | 되는) <pulls> | 리뷰 요청 (들어온 | 온 | 받은) <ko_thing>) {user=@me}
  - (anything i (need | have) to review | reviews (pending | waiting) (for | on) me | <pulls> i requested to review) {user=@me}
  - (anybody | anyone) waiting (for | on) [a] review from me {user=@me}
  - "[<amount>] [<open>] <pulls> (where | for which) {user} [a] requested [as [a]] reviewer"
  - "[<amount>] [<open>] <pulls> (where | for which) review requested from {user} | [<open>] <pulls> i [am | 'm | 've] (asked | requested) to review {user=@me}"
  - "[<amount>] [<open>] <pulls> [<that_are>] (waiting (for | on) | awaiting | need[s|ing] | pending) [a] review from {user}"
  - "{user} 리뷰어 (인 | 로 (지정된 | 등록된 | 요청된)) <open> <pulls> [<amount_after>]"
  - "{user} 리뷰어 로 (지정 | 등록 | 요청) (되어 | 돼) 있는 [<open>] <pulls> [<amount_after>]"
  - "[<amount>] [<open>] <pulls> (where | for which | in which | on which) {user} ['m | am | 've] (requested (to review | for review) | (listed | assigned | added | requested) as [a] [requested] reviewer | [a] requested reviewer)"
defaults: {order: updated, with_size: "yes", with_checks: "yes"}
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      state: open
      review_requested: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      draft: "{{ draft == 'yes' if draft else none }}"
      checks: "{{ checks }}"
      include:
        ["{{ 'size' if with_size }}", "{{ 'checks' if with_checks }}", "{{ 'reviews' if with_reviews }}",
        "{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      sort: "{{ order }}"
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [number, title, author, link, date, updated, state, count, repository, lines, size, checks, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these pull requests that await review, a line each.
tests:
  - request: PRs waiting for my review
    calls: [pull_requests]
    text: [review requested from mina, CI passing]
    max_cost_usd: 0
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks], sort: updated}
        count: 17
        rows: [frontend-v2#216, api#334, ..., api#37]
  - request: What do I need to review?
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks], sort: updated}
        count: 17
        rows: [frontend-v2#216, api#334, ..., api#37]
  - request: Which pull requests need my review in acme/web?
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks], sort: updated}
        count: 7
        rows: [605, 600, ..., 212]
  - request: 내가 리뷰해야 할 PR 알려줘
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks], sort: updated}
        count: 17
        rows: [frontend-v2#216, api#334, ..., api#37]
  - request: 나한테 리뷰 요청 온 PR 있어?
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks], sort: updated}
        count: 17
        rows: [frontend-v2#216, api#334, ..., api#37]
  - request: how many PRs waiting for my review across acme
    expect:
      pulls:
        arguments: {owner: acme, state: open, review_requested: mina, include: [size, checks], sort: updated, limit: 0}
        count: 17
  - request: last 2 PRs waiting for my review in acme/web
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks], sort: updated, limit: 2}
        count: 7
        rows: [605, 600]
  - request: all PRs waiting for my review across all repos
    repo: acme/web
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks], sort: updated, limit: 100}
        count: 17
        rows: [frontend-v2#216, api#334, ..., api#37]
  - request: PRs waiting for my review with their labels and assignees
    expect:
      pulls:
        arguments: {state: open, review_requested: mina, include: [size, checks, labels, assignees], sort: updated}
        count: 17
        rows: [frontend-v2#216, api#334, ..., api#37]
near_misses:
  - PRs waiting for review in acme/web
  - PRs I already reviewed
  - 리뷰 대기 중인 PR
