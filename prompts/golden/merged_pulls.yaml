description: Merged pull requests, by date range, author, label or base branch.
patterns:
  - >-
    ([<amount>]; [recently | <newest>]; [{dates}]; [<authors> | <my>]; [<label_before>]; [<base_name_before>]; <merged>)
    <pulls> ([{dates}]; <pull_filters>) [<amount_after>]
  # No author after the verb: "merged by mina" is about who merged.
  - >-
    [<amount>] [<authors> | <my>] <pulls> <pull_filters> ([<that_are> | we] (merged | landed) | did we merge)
    ([{dates} | recently | lately]; [<into_base>]; [<with_label>])
  - (what [was | got | has been | 's been | we] (merged | landed) | what did we (merge | ship {doubt=yes})) ([{dates} | recently]; [<into_base>])
  - ([{dates} | <newest>]; [<base_name_before>]) ((머지 | 병합) 한 <pulls> | <merged> <ko_thing>) [<amount_after>]
  - ((last | <newest> | most recently) merged <pull> | 마지막 [으로] <merged> <pull>) {count=1} {language=en}
  - ([did] anything | what) [get] merged ([{dates} | recently | lately]; [<into_base>])
  - what went <into_base> {dates} | ({dates} | <newest>; merges)
  - last <pull> [<that_are>] merged [<into_base>] {count=1} {language=en}
  - ({dates} | <newest>; [<base_name_before>]) (머지 | 병합) (내역 | 기록 | 이력)
  - ({dates}; [<base_name_before>]) [<pulls>] [몇 개 [나] {how_many=yes}] (머지 | 병합) <ko_done>
  - (<pulls> (went in | shipped {doubt=yes}) | what (shipped {doubt=yes} | went in)) {dates} | <pulls> (went | made it) (<into_base>; {dates})
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: closed, base: "{{ base }}", sort: updated, direction: desc}
    rows: "{{ 'all' if dates or how_many else 100 }}"
    until: dates.starts_after(row.updated_at)
    where:
      - row.merged_at
      - row.merged_at in dates
      - same(row.user, user)
      - has(row.labels, label)
    require: pulls.total is not none or not how_many
shows: [newest_first, number, title, author, link, date, merged, state, status, count, repository]
answer: |
  {% call(pull) listing(pulls.newest_by('merged_at'), t('Merged PRs', '머지된 PR'), repo,
       count or (10 if not dates and not everything else none), how_many, everything,
       merged=dates, author=user, label=label, base=base) %}
  {{ pull_line(pull, pull.merged_at) }}
  {% endcall %}
instruction: >-
  These are the merged pull requests that the request asks about, already filtered. Say how many there are and
  summarise them, or as many as were asked for, a line each, with links.
tests:
  - {request: 어제 frontend-v2 레포에 머지된 PR 목록 몇 개만 요약해 줘., calls: [list_pull_requests], max_cost_usd: 0.05}
  - {request: "Which PRs were merged last week in acme/web?", text: [Merged PRs], max_cost_usd: 0}
  - last 5 merged pull requests in acme/api
  - what got merged into main in acme/web in the past 30 days
  - 지난주 acme/web에 머지된 PR 몇 개야?
near_misses:
  - PRs merged by mina in acme/web
  - PRs merged yesterday by mina in acme/web
  - PRs not merged in acme/web
  - merged PRs in acme/web opened last week
  - acme/web에서 내가 머지한 PR 보여줘
  - acme/web 머지 안 된 PR
  - acme/web PR 머지해줘
