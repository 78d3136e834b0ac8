description: The caller's teams.
patterns:
  - my [github] teams | teams (am i | i am | i 'm) (in | on | a member of | part of) | teams i belong to
  - (내 | 제) (속한 | 소속된 | 소속) 팀 [<list>]
plan:
  - {id: found, tool: get_teams, require: found}
answer: |
  {% for organisation in found %}
  {{ organisation.org }}: {{ organisation.teams | map(attribute='slug') | join(', ') or t('none', '없음') }}
  {% endfor %}
tests:
  - request: What teams am I in?
    calls: [get_teams]
    text: [frontend]
    max_cost_usd: 0
    expect: {found: {count: 1, rows: [acme]}}
  - request: 내가 속한 팀 알려줘
    expect: {found: {count: 1, rows: [acme]}}
