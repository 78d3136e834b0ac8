description: Merged pull requests, by date range, author, label or base branch.
patterns:
  - >-
    ([<amount>]; [recently | <newest>]; [{dates}]; [<authors> | <my>]; [<label_before>]; [<base_name_before>]; <merged>)
    <pulls> ([{dates}]; <pull_filters>) [<amount_after>] [<pull_columns>]
  # No author after the verb: "merged by mina" is about who merged.
  - >-
    [<amount>] [<authors> | <my>] <pulls> <pull_filters> ([<that_are> | we] (merged | landed) | did we merge)
    ([{dates} | recently | lately]; [<into_base>]; [<with_label>])
  - (what [was | got | has been | 's been | we] (merged | landed) | what did we (merge | ship {doubt=yes})) ([{dates} | recently]; [<into_base>])
  - ([{dates} | <newest>]; [<base_name_before>]) ((머지 | 병합) 한 <pulls> | <merged> <ko_thing>) [<amount_after>]
  - ((last | <newest> | most recently) merged <pull>) {count=1} {language=en}
  - ([did] anything | what) [get] merged ([{dates} | recently | lately]; [<into_base>])
  - what went <into_base> {dates} | ({dates} | <newest>; merges)
  - last <pull> [<that_are>] merged [<into_base>] {count=1} {language=en}
  - ({dates} | <newest>; [<base_name_before>]) (머지 | 병합) (내역 | 기록 | 이력)
  - ({dates}; [<base_name_before>]) [<pulls>] [몇 개 [나] {how_many=yes}] (머지 | 병합) <ko_done>
  - (<pulls> (went in | shipped {doubt=yes}) | what (shipped {doubt=yes} | went in)) {dates} | <pulls> (went | made it) (<into_base>; {dates})
  - 마지막 [으로] <merged> <pull> {count=1} {language=ko}
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: merged
      merged: "{{ dates }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      include:
        ["{{ 'size' if with_size }}", "{{ 'checks' if with_checks }}", "{{ 'reviews' if with_reviews }}",
        "{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
shows: [newest_first, number, title, author, link, date, merged, state, status, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: >-
  These are the merged pull requests that the request asks about, already filtered. Say how many there are and
  summarise them, or as many as were asked for, a line each.
tests:
  - request: 어제 frontend-v2 레포에 머지된 PR 목록 몇 개만 요약해 줘.
    calls: [pull_requests]
    max_cost_usd: 0.05
    expect:
      pulls:
        arguments: {repo: frontend-v2, state: merged, merged: '2026-09-16T00:00:00Z..2026-09-16T23:59:59Z', limit: 5, owner: acme}
        count: 5
        rows: [212, 211, ..., 205]
  - request: Which PRs were merged last week in acme/web?
    text: [Merged PRs]
    max_cost_usd: 0
    expect:
      pulls:
        arguments: {state: merged, merged: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z'}
        count: 7
        rows: [592, 570, ..., 575]
  - request: last 5 merged pull requests in acme/api
    expect: {pulls: {arguments: {state: merged, limit: 5}, count: 124, rows: [338, 330, ..., 324]}}
  - request: what got merged into main in acme/web in the past 30 days
    expect:
      pulls:
        arguments: {state: merged, merged: '2026-08-18T15:00:00Z..2026-09-17T15:00:00Z', base: main}
        count: 27
        rows: [615, 603, ..., 527]
  - request: 지난주 acme/web에 머지된 PR 몇 개야?
    expect:
      pulls:
        arguments: {state: merged, merged: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z', limit: 0}
        count: 7
  - request: all merged PRs by jihoon labeled bug across acme
    expect:
      pulls:
        arguments: {owner: acme, state: merged, author: jihoon, labels: [bug], limit: 100}
        count: 14
        rows: [web#615, api#338, ..., web#27]
  - request: last 2 merged PRs in acme/web with their size
    expect: {pulls: {arguments: {state: merged, include: [size], limit: 2}, count: 179, rows: [615, 603]}}
  - request: last 2 merged PRs in acme/web with their CI status and reviews
    expect:
      pulls: {arguments: {state: merged, include: [checks, reviews], limit: 2}, count: 179, rows: [615, 603]}
  - request: last 2 merged PRs in acme/web with their review status
    expect: {pulls: {arguments: {state: merged, include: [reviews], limit: 2}, count: 179, rows: [615, 603]}}
  - request: Which PRs were merged last week in acme/web with their labels and assignees
    expect:
      pulls:
        arguments: {state: merged, merged: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z', include: [labels, assignees]}
        count: 7
        rows: [592, 570, ..., 575]
near_misses:
  - PRs merged by mina in acme/web
  - PRs merged yesterday by mina in acme/web
  - PRs not merged in acme/web
  - merged PRs in acme/web opened last week
  - acme/web에서 내가 머지한 PR 보여줘
  - acme/web 머지 안 된 PR
  - acme/web PR 머지해줘
