description: The labels of a repository.
patterns:
  - "[<all> | how many {how_many=yes}] [available] labels [<defined> | does have] | (라벨 | 레이블) [<amount_after>] | /labels"
plan:
  - id: labels
    tool: list_label
shows: [name, count]
answer: |
  {% call(label) listing(labels, t('Labels', '라벨'), repo, none, how_many, everything or true, url=page('labels')) %}
  {{ label.name }}
  {% endcall %}
tests:
  - request: list the labels in acme/web
    text: [bug]
    expect: {labels: {count: 19, rows: [account, auth, ..., security]}}
  - request: acme/web 라벨 목록 보여줘
    expect: {labels: {count: 19, rows: [account, auth, ..., security]}}
