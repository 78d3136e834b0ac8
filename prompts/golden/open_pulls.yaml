description: Open pull requests, by author, label or base branch. "All" without "open" lists every state.
patterns:
  - >-
    ([<amount>]; [<open> {only_open=yes}]; [<oldest>]; [<authors>]; [<label_before>]; [<base_name_before>];
    [(draft | 드래프트 | 초안) [상태] [인] {draft=yes}]) <pulls>
    ([[<that_are> | do we have] <open> {only_open=yes}]; <pull_filters>) [<amount_after>]
  - <open> {only_open=yes} <pulls> <among> <pull_filter_before> <ko_thing> [<amount_after>]
  - "[<amount>] <pulls> (열린 | 열려 있는) {only_open=yes} <ko_thing> [<amount_after>]"
  - <pulls> 몇 개 [나] 열려 {how_many=yes}
  - how many [open] <pulls> does have [open] {how_many=yes}
  - (current | pending | 진행 중인 | 올라와 있는 | 올라온) {only_open=yes} <pulls> [<amount_after>]
  - <pulls> does {user} have open
  - "[<open>] <pull> count {how_many=yes} | in (pr | pull request) queue | <pulls> 올라온 <ko_thing> | /pulls"
  - oldest [<open>] <pull> {oldest=yes} {count=1} {language=en} | <newest> <open> <pull> {count=1} {language=en}
  - (<newest> <open>) <pulls> [<amount_after>]
  - (can | could | would | will) you open <pulls> {ambiguous=yes}
  - gh pr list | <pulls> pending | does {user} have <open> <pulls> | does {user} have <pulls> open
  - "[<open>] ((dependabot | 디펜다봇) {user=dependabot} | renovate {user=renovate}) <pulls> [<open>] [<amount_after>]"
  - "[<amount>] [<open>] <pulls> (in draft [state] | marked as draft | are drafts) {draft=yes} {only_open=yes}"
  - <pulls> 몇 개 [나] 쌓였 <ko_past> {how_many=yes}
  - who <open> {only_open=yes} <pulls> {doubt=yes}
plan:
  - id: pulls
    tool: list_pull_requests
    arguments:
      state: "{{ 'all' if everything and not only_open else 'open' }}"
      base: "{{ base }}"
      sort: created
      direction: "{{ 'asc' if oldest else 'desc' }}"
    rows: "{{ 'all' if how_many or user or label or draft else 100 }}"
    where:
      - same(row.user, user)
      - has(row.labels, label)
      - draft and row.draft
    require: pulls.total is not none or not how_many
shows: [newest_first, number, title, author, link, date, created, state, draft, count, repository]
answer: |
  {% set any_state = everything and not only_open %}
  {% call(pull) listing(pulls, t('PRs of any state', '전체 PR') if any_state else t('Open PRs', '열린 PR'),
       repo, count, how_many, everything, drafts=draft is not none, author=user, label=label, base=base, oldest_first=oldest is not none) %}
  {{ pull_line(pull, pull.created_at, pull_state(pull) if any_state else none) }}
  {% endcall %}
instruction: Summarise these open pull requests, a line each, with links.
tests:
  - {request: open PRs in acme/web, slots: {repo: acme/web, only_open: "yes"}, calls: [list_pull_requests], text: [Open PRs in acme/web], max_cost_usd: 0}
  - {request: "Which pull requests are still open?", repo: acme/web, slots: {only_open: "yes"}}
  - {request: "How many open PRs are there in acme/api?", slots: {repo: acme/api, how_many: "yes", only_open: "yes"}}
  - {request: show the 3 oldest open PRs against main in acme/web, slots: {repo: acme/web, count: 3, oldest: "yes", base: main, only_open: "yes"}}
  - {request: acme/web에 열려있는 풀리퀘 목록 좀 보여주세요, text: [열린 PR]}
  - web 레포 열린 PR 몇 개야?
  - https://github.com/acme/web/pulls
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
