links: ['issues/(?P<number>\d+)']
mentions:
  - '\bissue\s?{repository}#(?P<number>\d{1,9})\b'
  - '(?:\bissue|이슈)\s?(?:#|no\. ?|number )?(?P<number>[1-9]\d{0,8})\b(?![./-]\d|\s?(?:개|건|일|시간|주|월|년|명|번째|(?:day|hour|week|month)s?\b))'
  - '(?<![\w/.-])#?(?P<number>[1-9]\d{0,8})번\s?(?:이슈|issue)'
  - '(?<![\w/.-])#(?P<number>[1-9]\d{0,8})\s?이슈'
# The reader finds out which kind a number is, so any other #12 is read here.
short_form_words: ''
words:
  wants_comments: '\b(?:comment|discuss|conversation|thread|summar|repl(?:y|ie)|said|says?\b|conclu|decid|workaround)|#issuecomment|댓글|코멘트|논의|토론|요약|결론|답변|정리'
plan:
  - id: issue
    tool: item
    arguments: {number: '{{ number }}', include: ["{{ 'comments' if wants_comments }}"]}
  # A plain #12 may be a pull request's number.
  - id: diff
    when: reader == 'diff'
    tool: pull_request_read
    arguments: {method: get_diff, pullNumber: '{{ number }}'}
  - id: failures
    when: reader == 'ci'
    tool: ci
    arguments: {repo: '{{ repo }}', pull: '{{ number }}', include: [cause]}
  - id: release
    when: reader == 'releases'
    tool: releases
    arguments: {pull: '{{ number }}'}
