reader: activity
words:
  says_me: '\b(?:I|my)\b|(?:^| )(?:나|내가?|제가) '
plan:
  - id: activity
    when: said('user') or said('doer') or said('team') or says_me or repo or said('org')
    tool: activity
    arguments:
      owner: "{{ said('org') }}"
      repo: "{{ repo if not said('org') }}"
      user: "{{ said('user') or said('doer') or ('@me' if says_me and not said('team')) }}"
      team: "{{ said('team') }}"
      period: "{{ said('dates') }}"
