description: Closed pull requests, merged or not.
patterns:
  - ([<amount>]; [recently | <newest>]; [{dates}]; [<authors> | <my>]; <closed>) <pulls> ([{dates}]; <pull_filters>) [<amount_after>]
  - "[<amount>] <pulls> [<that_are>] closed [{dates} | recently]"
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: closed, base: "{{ base }}", sort: updated, direction: desc}
    rows: "{{ 'all' if dates or how_many else 100 }}"
    until: dates.starts_after(row.updated_at)
    where:
      - row.closed_at in dates
      - same(row.user, user)
      - has(row.labels, label)
    require: pulls.total is not none or not how_many
shows: [number, title, author, link, date, state, status, count, repository]
answer: |
  {% call(pull) listing(pulls.newest_by('closed_at'), t('Closed PRs', '닫힌 PR'), repo,
       count or (10 if not dates and not everything else none), how_many, everything,
       closed=dates, author=user, label=label, base=base) %}
  {{ pull_line(pull, pull.closed_at, pull_state(pull)) }}
  {% endcall %}
instruction: Summarise these closed pull requests, a line each, with links, saying which were merged.
tests:
  - {request: recently closed PRs in acme/web, text: [Closed PRs]}
  - acme/api 지난달에 닫힌 PR 목록
near_misses:
  - PRs closed without merging in acme/web
  - PRs closed by mina in acme/web
