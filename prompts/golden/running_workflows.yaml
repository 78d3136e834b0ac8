description: Workflow runs in progress.
patterns:
  - (<runs> | workflows) (running | in progress) | (running | in-progress) (<runs> | workflows)
  - (실행 중인 | 돌고 있는 | 진행 중인) <runs> [<list>]
plan:
  - id: runs
    tool: runs
    arguments: {state: running}
shows: [name, workflow, link, date, state, status, conclusion, branch]
answer: "{{ embed(runs) }}"
tests:
  - request: What workflows are running right now in acme/web?
    text: [Runs in progress]
    expect: {runs: {arguments: {state: running}, count: 0}}
  - request: acme/web 지금 돌고 있는 빌드 있어?
    expect: {runs: {arguments: {state: running}, count: 0}}
  - request: what workflows are running right now in acme/api
    expect: {runs: {arguments: {state: running}, count: 0}}
