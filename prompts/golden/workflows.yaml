description: The workflows of a repository.
patterns:
  - "[<amount>] [[github] actions | ci] workflows [<defined>] {language=en} | (워크플로 | 워크플로우 | workflow) <list>"
plan:
  - id: workflows
    tool: actions_list
    arguments: {method: list_workflows}
    rows: 100
shows: [name, state, status]
answer: |
  {% call(workflow) listing(workflows, t('Workflows', '워크플로'), repo, count, how_many, everything, url=page('actions')) %}
  {{ workflow.name }} ({{ workflow.path }}, {{ t('active', '활성') if workflow.state == 'active' else t('disabled', '비활성') }})
  {% endcall %}
tests:
  - request: list the workflows in acme/web
    text: [Workflows]
    expect: {workflows: {arguments: {method: list_workflows}, count: 2, rows: [CI active, Release active]}}
  - request: acme/web 워크플로 목록
    expect: {workflows: {arguments: {method: list_workflows}, count: 2, rows: [CI active, Release active]}}
