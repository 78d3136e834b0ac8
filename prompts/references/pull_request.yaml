links: ['pull/(?P<number>\d+)']
mentions:
  - '\b(?:PR|pull[ -]request)\s?{repository}#(?P<number>\d{1,9})\b'
  - '(?:\bPR|\bpull[ -]request|풀 ?리퀘(?:스트)?|피알)\s?(?:#|no\. ?|number )?(?P<number>[1-9]\d{0,8})\b(?![./-]\d|\s?(?:개|건|일|시간|주|월|년|명|번째|(?:day|hour|week|month)s?\b))'
  - '(?<![\w/.-])#?(?P<number>[1-9]\d{0,8})번\s?(?:PR(?![a-z])|풀 ?리퀘|피알)'
  - '(?<![\w/.-])#(?P<number>[1-9]\d{0,8})\s?(?:PR\b|풀 ?리퀘|피알)'
short_form_words: '\b(?:PRs?|pull requests?|review\w*|diff|merge\w*|approved?|checks|CI|build|red|green)\b|리뷰|머지|병합|승인|빌드|체크|풀 ?리퀘|피알'
priority: 1
words:
  # For any other wording, the router says whether the diff is needed.
  wants_diff: '(?:^|\b(?:please|you|and|code) )review\b(?! (?:comment|thread|status|feedback))|\b(?:diff|patch)\b|/(?:files|changes)\b|리뷰 ?(?:좀 ?)?(?:해 ?[줘주]|하고)|디프'
  wants_files: '(?<!/)\bfiles\b|파일'
  wants_comments: '(?<!review )\bcomment|\b(?:discuss|conversation)|#issuecomment|(?<!리뷰 )(?:댓글|코멘트)|논의|토론'
  wants_review_comments: '\b(?:comment|feedback|unresolved|review thread|block)|#discussion_r|리뷰는|막[고혀힌]|댓글|코멘트|피드백|지적|리뷰 ?의견'
  wants_reviews: '\b(?:approv|reviews\b|reviewe[dr]|review status|changes requested|to merge|block)|#pullrequestreview|승인|리뷰어|리뷰 ?상태|리뷰는|막[고혀힌]|머지 ?(?:해도|가능)'
  wants_checks: '\b(?:(?:CI|checks|build|tests|pipeline|fail(?:s|ing|ed)|pass(?:es|ing)?|broken|green|red)\b|to merge)|머지 ?(?:해도|가능)|체크|실패|빌드|테스트|깨[져졌]|터[져졌]'
  wants_blockers: '\b(?:to merge|mergeable|be merged|block|conflict)|머지 ?(?:해도|가능)|막[고혀힌]|충돌'
  wants_commits: '\bcommits\b|커밋'
  wants_cause: '\b(?:why|cause|fail|flak|fix|wrong|broke|error|log|red\b|won.t)|왜|원인|이유|실패|깨[져졌]|터[져졌]|로그'
  wants_flakiness: '\b(?:flak|intermittent|how often)|플레이키|간헐|불안정'
plan:
  - id: pull
    tool: item
    arguments:
      number: '{{ number }}'
      kind: pull_request
      include:
        - "{{ 'blockers' if wants_blockers }}"
        - "{{ 'reviews' if wants_reviews }}"
        - "{{ 'checks' if wants_checks or (wants_reviews and reader == 'diff') }}"
        - "{{ 'files' if wants_files }}"
        - "{{ 'commits' if wants_commits }}"
        - "{{ 'comments' if wants_comments or wants_review_comments }}"
  - id: diff
    when: wants_diff or reader == 'diff'
    tool: pull_request_read
    arguments: {method: get_diff, pullNumber: '{{ number }}'}
    otherwise:
      - {tool: get_pull_request_diff, arguments: {pullNumber: '{{ number }}'}}
      - {tool: get_pull_request_files, arguments: {pullNumber: '{{ number }}'}}
  - id: failures
    when: (wants_checks or reader == 'ci') and wants_cause
    tool: ci
    arguments: {repo: '{{ repo }}', pull: '{{ number }}', include: [cause, "{{ 'flakiness' if wants_flakiness }}"]}
  - id: release
    when: reader == 'releases'
    tool: releases
    arguments: {pull: '{{ number }}'}
