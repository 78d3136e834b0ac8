description: The most recently updated discussions.
patterns:
  - "[<amount> | <newest>] (discussions | 디스커션 [<amount_after>]) | /discussions"
repository: required
plan:
  - id: discussions
    tool: list_discussions
    arguments: {owner: "{{ repo.owner }}", repo: "{{ repo.name }}", orderBy: UPDATED_AT, direction: DESC}
    rows: "{{ count or 30 }}"
shows: [number, title, link, name]
answer: |
  {% call(discussion) listing(discussions, t('Discussions', '디스커션'), repo, count, how_many, everything) %}
  {{ link(discussion, '#' ~ discussion.number) }} {{ line(discussion.title) }}
  {% endcall %}
tests:
  - request: recent discussions in acme/web
    text: [Discussions in acme/web]
    expect: {discussions: {arguments: {orderBy: UPDATED_AT, direction: DESC}, count: 2, rows: [622, 621]}}
  - request: acme/web 디스커션 목록
    expect: {discussions: {arguments: {orderBy: UPDATED_AT, direction: DESC}, count: 2, rows: [622, 621]}}
  - request: last 2 discussions in acme/web
    expect: {discussions: {arguments: {orderBy: UPDATED_AT, direction: DESC}, count: 2, rows: [622, 621]}}
