description: The latest run of each workflow on a branch; on main or master if none is named.
patterns:
  - ([<on_branch> ['s]]; [current | <newest>] (<ci> (<status> | 결과 | results | 어때) | <status> of [<newest> | last] <ci>))
  - (is | are | was) ([<on_branch>]; [last | <newest>] (<ci> | tests); <passing>) | is [<branch_name>] (green | red) | is <branch_name> <passing>
  - did ([<on_branch>]; [last | <newest>] <ci> | tests; pass | succeed)
  - how ('s | is | are) ([<on_branch>]; <ci>; [doing | looking])
  - "[<branch_name>] [<newest> | 마지막] <ci> <ko_passed>"
  - how did ([<on_branch>]; (last | <newest>) <ci>; go | do)
  - (result | outcome) of (last | <newest>) <ci> [<on_branch>]
  - (<newest> | last) <ci> (<status> | result) [<on_branch>] | [<newest> | last] <ci> [<on_branch>] (passed | succeeded)
  - (whether | if) ([<on_branch>]; [last | <newest>] (<ci> | tests); <passing>)
  - anything (failing | broken | red) (in | on) <ci> [<on_branch>]
plan:
  - id: recent
    when: not branch
    tool: actions_list
    arguments: {method: list_workflow_runs}
    where:
      - row.head_branch in ['main', 'master']
    require: recent
  - id: runs
    tool: actions_list
    arguments:
      method: list_workflow_runs
      workflow_runs_filter: {branch: "{{ branch or recent[0].head_branch }}"}
    # A fork's main is not this repository's.
    where:
      - row.event != 'pull_request' or row.head_branch not in ['main', 'master']
    require: runs
shows: [name, workflow, link, date, state, status, conclusion, branch, sha]
answer: |
  {{ t('CI of ', '') }}{{ repo }} {{ runs[0].head_branch }}{{ t(', latest run of each recent workflow', ' CI, 최근 워크플로별 마지막 실행') }}:
  {% for run in runs | unique(attribute='workflow_id') %}
  - {{ link(run, run.name) }}: {{ outcome(run) }} ({{ run.head_sha[:7] }}, {{ day(run.created_at) }})
  {% endfor %}
instruction: Say whether CI passes on this branch, going by the latest run of each workflow, with links.
tests:
  - {request: "Is CI passing on main in acme/web?", slots: {repo: acme/web, branch: main}, calls: [actions_list], text: [CI of acme/web main], max_cost_usd: 0}
  - {request: build status of acme/api, calls: [actions_list, actions_list]}
  - acme/web main 브랜치 CI 상태 어때?
  - acme/api 빌드 통과했어?
near_misses:
  - was CI passing on main yesterday in acme/web
  - acme/web 빌드 해줘
