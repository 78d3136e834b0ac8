description: Pull requests opened lately or in a date range, whatever their state now.
patterns:
  - "[<amount>] <pulls> [<that_are>] <created> {dates} <pull_filters>"
  - "[<amount>] new <pulls> [<created>] {dates} | {dates} (new | 새) <pulls> [<amount_after>]"
  - "{dates} <created> <pulls> [<amount_after>]"
  - (<newest> [<created>] | recently <created> | new | 새로 올라온) <pulls> <pull_filters> [<amount_after>]
  - (<newest> | last) <pull> [<created>] {count=1} {language=en}
  - "[<amount>] <pulls> (did {user} (open | create | submit) | <by_author>) {dates}"
  - "[<amount>] <open> {only_open=yes} <pulls> [<that_are>] <created> {dates} <pull_filters> {language=en}"
  - "{count} [most] recently <created> <pulls>"
  - (<ko_person>; {dates}) (올린 | 만든 | 작성한 | 생성한) <pulls> [<amount_after>]
  - <newest_few> [<authors>] <pulls> <pull_filters>
priority: 1
repository: required
plan:
  - id: pulls
    tool: pull_requests
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ 'open' if only_open else 'all' }}"
      created: "{{ dates }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      base: "{{ base }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
shows: [newest_first, number, title, author, link, date, created, state, draft, count, repository, name, labels, assignees]
answer: "{{ embed(pulls) }}"
instruction: Summarise these newly opened pull requests, a line each, with links.
tests:
  - {request: PRs opened in the last 7 days in acme/web, calls: [pull_requests], text: [PRs of any state in acme/web (opened]}
  - recent pull requests in acme/api
  - 이번 주에 acme/web에 올라온 PR 보여줘
  - {request: last 5 PRs in acme/web, text: [PRs of any state, "#615"]}
near_misses:
  - PRs opened before last week in acme/web
