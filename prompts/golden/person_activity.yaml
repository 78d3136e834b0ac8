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
instruction: Say in a few lines what was done in the period.
tests:
  - request: What did mina do last week?
    calls: [activity]
    text: [Their PRs merged, PRs reviewed]
    max_cost_usd: 0
    expect:
      activity:
        arguments: {user: mina, period: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z'}
        count: 19
        rows: [web#592, api#320, ..., web#575]
  - request: What did the platform team do last week in acme/api?
    text: [team platform]
    expect:
      activity:
        arguments: {team: platform, period: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z'}
        count: 6
        rows: [319, 326, ..., 318]
  - request: 지난주에 mina님 뭐 했어?
    expect:
      activity:
        arguments: {user: mina, period: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z'}
        count: 19
        rows: [web#592, api#320, ..., web#575]
  - request: what did jihoon do yesterday across acme
    expect:
      activity:
        arguments: {owner: acme, user: jihoon, period: '2026-09-16T00:00:00Z..2026-09-16T23:59:59Z'}
        count: 3
        rows: [api#335, api#334, web#613]
  - request: what did mina do yesterday across all repos
    repo: acme/web
    expect:
      activity:
        arguments: {user: mina, period: '2026-09-16T00:00:00Z..2026-09-16T23:59:59Z'}
        count: 8
        rows: [frontend-v2#212, api#333, ..., frontend-v2#210]
near_misses:
  - what did we do last week in acme/web
  - what did mina say last week
