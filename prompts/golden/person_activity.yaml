description: What a person or a team did in a date range, in every repository unless one is given.
patterns:
  - what (did <doer> (do | work on | get done) | (has | have) <doer> (done | been (doing | working on | up to))) {dates} [<activity_parts>]
  - (<my> | {user} 's | <team> ['s]) (activity | contributions | work) {dates} | activity (of | by | for) <doer> {dates} [<activity_parts>]
  - ({dates}; <ko_person> | <team>) (뭐 했 <ko_past> | 한 (일 | 작업) | 활동 [내역])
  - "[what] <doer> (worked on | did | been (working on | doing)) {dates}"
  - ({dates}; <ko_person> | <team>) ((수행한 | 진행한 | 한) (작업 | 활동) [내역 | 내용] | 작업한 (내용 | 내역) | (무엇 | 작업) 했 <ko_past>)
  - everything <doer> did {dates}
plan:
  - id: activity
    tool: activity
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo if not everywhere }}"
      user: "{{ user }}"
      team: "{{ team }}"
      period: "{{ dates }}"
answer: "{{ embed(activity) }}"
instruction: Say in a few lines what was done in the period, with links.
tests:
  - {request: "What did mina do last week?", calls: [activity], text: [Their PRs merged, PRs reviewed], max_cost_usd: 0}
  - {request: "What did the platform team do last week in acme/api?", text: [team platform]}
  - 지난주에 mina님 뭐 했어?
near_misses:
  - what did we do last week in acme/web
  - what did mina say last week
