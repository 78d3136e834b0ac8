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
instruction: These are the pull requests and issues opened, merged or closed in the period. Give the counts and the main themes in a few lines, with links.
tests:
  - {request: "What happened in acme/web this week?", calls: [activity]}
  - 어제 acme/api에 무슨 일 있었어?
