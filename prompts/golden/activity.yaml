description: What was merged, opened and closed in a date range.
patterns:
  - what (happened | has happened | 's happened | changed | 's new | is new | 's been (happening | going on)) {dates}
  - (activity; {dates}) | {dates} (무슨 일 있었 <ko_past> | 활동 [내역])
repository: required
plan:
  - id: activity
    tool: activity
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      period: "{{ dates }}"
answer: "{{ embed(activity) }}"
instruction: These are the pull requests and issues opened, merged or closed in the period. Give the counts and the main themes in a few lines.
tests:
  - request: What happened in acme/web this week?
    calls: [activity]
    expect:
      activity:
        arguments: {period: '2026-09-14T00:00:00Z..2026-09-20T23:59:59Z'}
        count: 38
        rows: [615, 603, ..., 585]
  - request: 어제 acme/api에 무슨 일 있었어?
    expect:
      activity:
        arguments: {period: '2026-09-16T00:00:00Z..2026-09-16T23:59:59Z'}
        count: 6
        rows: [333, 336, ..., 327]
  - request: what happened across acme yesterday
    expect:
      activity:
        arguments: {owner: acme, period: '2026-09-16T00:00:00Z..2026-09-16T23:59:59Z'}
        count: 35
        rows: [frontend-v2#212, frontend-v2#211, ..., web#593]
