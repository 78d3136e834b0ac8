description: The list of releases.
patterns:
  - "[<amount> | <newest>] (releases | release history) | /releases"
  - "[<newest> | <all>] <release> (<amount_after> | 이력 | 히스토리) | 최근 <release> {language=ko}"
  - <release> 뭐뭐 | releases published
plan:
  - id: releases
    tool: list_releases
    rows: "{{ 'all' if how_many else 100 if everything else count or 10 }}"
    require: releases.total is not none or not how_many
shows: [tag, name, title, link, date, published]
answer: |
  {% call(release) listing(releases, t('Releases', '릴리스'), repo, count, how_many, everything) %}
  {{ release_line(release) }}
  {% endcall %}
instruction: Summarise these releases, a line each, with links.
tests:
  - {request: list the last 3 releases of acme/web, text: [Releases]}
  - acme/api 릴리스 목록 보여줘
