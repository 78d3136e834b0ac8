reader: releases
words:
  says_latest: '\b(?:latest|last|newest|most recent|current) (?:release|version)\b|(?:최신|마지막) ?(?:릴리|버전)'
  wants_notes: '\b(?:notes|new|changes?|contains?|include[sd]?|summar)|노트|내용|변경'
plan:
  - id: releases
    tool: releases
    arguments:
      tag: "{{ said('tag') or ('latest' if says_latest) }}"
      notes: "{{ true if wants_notes and (said('tag') or says_latest) }}"
      limit: "{{ said('count') }}"
