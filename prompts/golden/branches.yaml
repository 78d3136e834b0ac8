description: The list of branches.
patterns:
  - "[<all> | how many {how_many=yes}] (branches [does have] | branch list) | [<all>] (브랜치 | 브렌치) [<amount_after>] | /branches"
plan:
  - id: branches
    tool: list_branches
    rows: "{{ 'all' if how_many else 100 }}"
    require: branches.total is not none or not how_many
shows: [name, count]
answer: |
  {% call(branch) listing(branches, t('Branches', '브랜치'), repo, none, how_many, everything or true, url=page('branches')) %}
  {{ branch.name }}{{ t(' (protected)', ' (보호됨)') if branch.get('protected') }}
  {% endcall %}
tests:
  - request: What branches are there in acme/web?
    text: [main]
    expect: {branches: {count: 53, rows: [chore/api-v3, dependabot/npm/chart-core-291, ..., main]}}
  - request: acme/web 브랜치 뭐뭐 있어?
    expect: {branches: {count: 53, rows: [chore/api-v3, dependabot/npm/chart-core-291, ..., main]}}
  - request: how many branches in acme/web
    expect: {branches: {count: 53, rows: [chore/api-v3, dependabot/npm/chart-core-291, ..., main]}}
near_misses:
  - stale branches in acme/web
  - acme/web 브랜치 만들어줘
