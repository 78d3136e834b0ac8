description: The list of releases.
patterns:
  - "[<amount> | <newest>] (releases | release history) | /releases"
  - "[<newest> | <all>] <release> (<amount_after> | 이력 | 히스토리) | 최근 <release> {language=ko}"
  - <release> 뭐뭐 | releases published
plan:
  - id: releases
    tool: releases
    arguments: {limit: "{{ 0 if how_many else 100 if everything else count }}"}
shows: [tag, name, title, link, date, published]
answer: "{{ embed(releases) }}"
instruction: Summarise these releases, a line each.
tests:
  - request: list the last 3 releases of acme/web
    text: [Releases]
    expect: {releases: {arguments: {limit: 3}, count: 9, rows: [v3.9.0-rc.1, v3.8.1, v3.8.0]}}
  - request: acme/api 릴리스 목록 보여줘
    expect: {releases: {arguments: {}, count: 6, rows: [v2.14.1, v2.14.0, ..., v2.10.0]}}
  - request: how many releases in acme/web
    expect: {releases: {arguments: {limit: 0}, count: 9}}
  - request: all releases in acme/web
    expect: {releases: {arguments: {limit: 100}, count: 9, rows: [v3.9.0-rc.1, v3.8.1, ..., v3.2.0]}}
