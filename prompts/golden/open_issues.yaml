description: Open issues, by label or author. "All" without "open" lists every state.
patterns:
  - >-
    ([<amount>]; [<open> {only_open=yes}]; [<oldest>]; [<authors>]; [<label_before>]) <issues>
    ([[<that_are> | do we have] <open> {only_open=yes}]; [<with_label>]; [<by_author>]) [<amount_after>]
  - ([<newest>]; <open> {only_open=yes}) <issues> [<with_label>] [<amount_after>]
  - <open> {only_open=yes} <issues> <among> (<authors> | <label_before>) <ko_thing> [<amount_after>]
  - <issues> (열린 | 열려 있는) {only_open=yes} <ko_thing> [<amount_after>] | <issues> 몇 개 [나] 열려 {how_many=yes}
  - how many [open] <issues> does have [open] {how_many=yes}
  - current <issues> | /issues
  - "[<open>] issue count {how_many=yes} | oldest [<open>] issue {oldest=yes} {count=1} {language=en}"
  - (can | could | would | will) you open <issues> {ambiguous=yes}
  - gh issue list
plan:
  - id: issues
    tool: list_issues
    arguments:
      state: "{{ 'OPEN' if only_open or not everything }}"
      labels: ["{{ label }}"]
      orderBy: CREATED_AT
      direction: "{{ 'ASC' if oldest else 'DESC' }}"
    rows: "{{ 'all' if user else 100 if everything else count or 30 }}"
    where:
      - same(row.user, user)
    require: issues.total is not none or not how_many
shows: [newest_first, number, title, author, link, date, created, state, status, count, repository]
answer: |
  {% set any_state = everything and not only_open %}
  {% call(issue) listing(issues, t('Issues of any state', '전체 이슈') if any_state else t('Open issues', '열린 이슈'),
       repo, count, how_many, everything, label=label, author=user, oldest_first=oldest is not none) %}
  {{ issue_line(issue, issue.created_at, issue.state | lower if any_state else none) }}
  {% endcall %}
instruction: Say how many open issues there are and summarise them by theme, with links.
tests:
  - {request: open issues in acme/api, calls: [list_issues], text: [Open issues in acme/api], max_cost_usd: 0}
  - {request: "How many open bugs are there in acme/web?", slots: {repo: acme/web, label: bug, how_many: "yes", only_open: "yes"}}
  - {request: list issues labeled "bug" in acme/web, slots: {repo: acme/web, label: bug}}
  - acme/web에 bug 라벨 붙은 이슈 보여줘
  - api 저장소 열린 이슈 5개만
  - https://github.com/acme/web/issues
near_misses:
  - open issues in acme/web about login
  - issues in acme/web not labeled bug
  - issues in acme/web with no label
  - issues labeled bug or docs in acme/web
  - open an issue in acme/web
  - acme/web에 이슈 열어줘
  - acme/web 라벨 없는 이슈
