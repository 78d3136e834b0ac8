description: The list of tags.
patterns:
  - "[<amount> | <newest> {doubt=yes}] [git] tags | [<newest> {doubt=yes} | <all>] 태그 [<amount_after>] | /tags"
plan:
  - id: tags
    tool: list_tags
    rows: "{{ 'all' if how_many else 100 }}"
    require: tags.total is not none or not how_many
shows: [name, count]
answer: |
  {% call(tag) listing(tags, t('Tags', '태그'), repo, count, how_many, everything, url=page('tags')) %}
  {{ tag.name }}
  {% endcall %}
tests:
  - request: list tags in acme/web
    text: [Tags]
    expect: {tags: {count: 9, rows: [v3.9.0-rc.1, v3.8.1, ..., v3.2.0]}}
  - request: acme/web 태그 목록
    expect: {tags: {count: 9, rows: [v3.9.0-rc.1, v3.8.1, ..., v3.2.0]}}
  - request: how many tags in acme/web
    expect: {tags: {count: 9, rows: [v3.9.0-rc.1, v3.8.1, ..., v3.2.0]}}
