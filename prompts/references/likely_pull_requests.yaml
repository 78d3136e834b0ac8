reader: pull_requests
words:
  says_open: '\b(?:open|unresolved|outstanding|waiting|awaiting)\b|열린|열려|남[은아았]|기다'
  says_closed: '\b(?:close[ds]?|resolved|fixed)\b|닫[힌은았혔]|종료|해결된'
  says_updated: '\b(?:updated|touched|active) (?:in|this|last|today|yesterday|since)|업데이트된'
  ranks_people: '\b(?:who|which (?:users?|authors?|people)|authors|contributors)\b.*\bmost\b|\b(?:top \d* ?|rank (?:the )?)(?:authors|contributors)|(?:제일|가장) 많[이은].*(?:사람|사용자|누구)'
  ranks_assignees: '\bassign|할당|담당'
  by_comments: '\bmost (?:comment|discuss)|댓글.{0,6}많'
  wants_time: '\b(?:median|average|how long (?:do|does|did))\b|평균|중앙값|얼마나 걸'
  wants_rows: '\b(?:list|which|titles?)\b|목록|제목'
  says_merged: '(?<!not )(?<!been )\b(?:merged|landed|shipped)\b|\b(?:we|I) merge\b|(?:머지|병합) ?(?:된|한|됐|했|되었)'
  says_unmerged: '\b(?:without|not|never) (?:being |been )?merg|\bunmerged|(?:머지|병합) ?(?:안|없이|되지)'
  says_draft: '\bdrafts?\b|드래프트|초안'
  by_size: '\b(?:biggest|largest)\b|(?:제일|가장) 큰'
  wants_size: '\b(?:size|lines|small\w*|large\w*)\b|크기'
  wants_checks: '\b(?:CI|checks?|green|red|ready)\b|체크|빌드'
  wants_reviews: '\b(?:review(?:ers?| status| state)|approvals?|ready)\b|리뷰 ?(?:상태|현황)|리뷰어'
plan:
  - id: rows
    when: repo or said('org') or '@me' in [said('user'), said('assignee'), said('awaited')]
    tool: pull_requests
    arguments:
      owner: "{{ said('org') }}"
      repo: "{{ repo if not said('org') }}"
      author: "{{ said('user') }}"
      assignee: "{{ said('assignee') }}"
      mentions: "{{ said('mentioned') }}"
      labels: ["{{ 'none' if said('unlabelled') else said('label') }}", "{{ said('also_label') }}"]
      without_labels: ["{{ said('not_label') }}"]
      milestone: "{{ said('milestone') }}"
      state: "{{ 'open' if says_open else 'unmerged' if says_closed and says_unmerged else 'merged' if says_merged and not says_unmerged else 'closed' if says_closed }}"
      merged: "{{ said('dates') if (says_merged or wants_time) and not says_unmerged }}"
      closed: "{{ said('dates') if says_closed and (says_unmerged or not says_merged) }}"
      created: >-
        {{ '<%sd' % (said('days') or 7 * said('weeks')) if said('by_age')
        else said('dates') if not (says_merged or says_closed or wants_time or says_updated) }}
      updated: >-
        {{ said('dates') if says_updated else '<%sd' % (said('days') or 7 * (said('weeks') or 0) or 30)
        if not said('by_age') and (said('days') or said('weeks') or said('stale')) }}
      base: "{{ said('base') }}"
      draft: "{{ false if said('draft') == 'no' else true if says_draft and not wants_reviews }}"
      review_requested: "{{ said('awaited') }}"
      reviewed_by: "{{ said('reviewer') }}"
      review: "{{ said('review') }}"
      checks: "{{ said('checks') }}"
      include: ["{{ 'size' if wants_size }}", "{{ 'checks' if wants_checks }}", "{{ 'reviews' if wants_reviews }}"]
      sort: "{{ 'size' if by_size else 'comments' if by_comments }}"
      oldest_first: "{{ true if said('oldest') }}"
      group_by: "{{ said('group') or (('assignee' if ranks_assignees else 'author') if ranks_people) }}"
      median_time: "{{ true if wants_time and not says_open }}"
      limit: "{{ 0 if said('how_many') and not (wants_rows or ranks_people or said('group')) else said('count') }}"
