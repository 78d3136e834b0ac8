description: Who has access to a repository.
patterns:
  - "[who] [<all>] collaborators | who has access | (협업자 | 콜라보레이터 | 접근 권한 있는 사람) [<list> | 누구 [<ko_is>]]"
plan:
  - {id: people, tool: list_repository_collaborators, rows: 100}
shows: [name, count]
answer: |
  {% call(person) listing(people, t('Collaborators', '협업자'), repo, everything=everything or true) %}
  {{ person.login }} ({{ person.role_name }})
  {% endcall %}
tests:
  - request: Who has access to acme/web?
    text: [mina]
    expect: {people: {count: 9, rows: [mina, alexr, ..., lena]}}
  - request: acme/web 협업자 목록
    expect: {people: {count: 9, rows: [mina, alexr, ..., lena]}}
