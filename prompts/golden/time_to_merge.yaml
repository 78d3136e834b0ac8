description: The median time from opening to merge, over 90 days unless the request gives a period.
patterns:
  - (median | average | mean | typical) ([<pull>] (time to merge | time-to-merge | merge time | time from (open | opening | creation) to merge) | time to merge [a] (<pull> | <pulls>)) ([(for | of) <pulls> [merged]] [{dates}]; <pull_filters>)
  - how long (do <pulls> [usually | typically] take | does it [usually | typically] take [for] [a] (<pull> | <pulls>)) to (merge | get merged | be merged) [on average] [{dates}]
  - how long does it [usually | typically] take to merge [a] (<pull> | <pulls>) [on average] [{dates}]
  - "[{dates}] [<pulls>] [평균] (머지 | 병합) [까지 | 되기까지 | 되는 데] [걸리는 | 걸린 | 소요] 시간 [중앙값 | 평균]"
  - (median | average | mean | typical) time it takes (to merge [a] (<pull> | <pulls>) | for [a] (<pull> | <pulls>) to (be | get) merged) [{dates}]
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      merged: "{{ dates or '90d' }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      median_time: true
answer: "{{ embed(pulls) }}"
tests:
  - request: median time to merge in acme/web
    calls: [pull_requests]
    text: [Median time from opening to merge]
    max_cost_usd: 0
    expect:
      pulls: {arguments: {merged: 90d, median_time: true}, rows: [count 56, median_hours 36, mean_hours 48]}
  - request: acme/api 지난달 머지까지 걸린 시간 중앙값
    expect:
      pulls:
        arguments: {merged: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', median_time: true}
        rows: [count 10, median_hours 26, mean_hours 104]
  - request: median time to merge PRs by jihoon labeled bug into main across acme
    expect:
      pulls:
        arguments: {owner: acme, merged: 90d, author: jihoon, labels: [bug], base: main, median_time: true}
        rows: [count 3, median_hours 11, mean_hours 11]
near_misses:
  - median time to first review in acme/web
