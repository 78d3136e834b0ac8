description: Pull requests opened lately or in a date range, whatever their state now.
patterns:
  - "[<amount>] <pulls> [<that_are>] <created> {dates} <pull_filters>"
  - "[<amount>] new <pulls> [<created>] {dates} | {dates} (new | 새) <pulls> [<amount_after>]"
  - "{dates} (<created> | {user} [님] (올린 | 만든)) <pulls> [<amount_after>]"
  - (<newest> [<created>] | recently <created> | new | 새로 올라온) <pulls> <pull_filters> [<amount_after>]
  - (<newest> | last) <pull> [<created>] {count=1} {language=en}
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: all, base: "{{ base }}", sort: created, direction: desc}
    rows: "{{ 'all' if dates else 100 }}"
    until: dates.starts_after(row.created_at)
    where:
      - row.created_at in dates
      - same(row.user, user)
      - has(row.labels, label)
    require: pulls.total is not none or not how_many
shows: [newest_first, number, title, author, link, date, created, state, draft, count, repository]
answer: |
  {% call(pull) listing(pulls, t('New PRs', '새 PR'), repo, count or (10 if not dates and not everything else none),
       how_many, everything, opened=dates, author=user, label=label, base=base) %}
  {{ pull_line(pull, pull.created_at, pull_state(pull)) }}
  {% endcall %}
instruction: Summarise these newly opened pull requests, a line each, with links.
tests:
  - {request: PRs opened in the last 7 days in acme/web, calls: [list_pull_requests], text: [New PRs]}
  - recent pull requests in acme/api
  - 이번 주에 acme/web에 올라온 PR 보여줘
near_misses:
  - PRs opened before last week in acme/web
