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
  - {request: list tags in acme/web, text: [Tags]}
  - acme/web 태그 목록
