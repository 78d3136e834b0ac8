links: ['pull/(?P<number>\d+)']
mentions:
  - '\b(?:PR|pull[ -]request)\s?{repository}#(?P<number>\d{1,9})\b'
  - '(?:\bPR|\bpull[ -]request|풀 ?리퀘(?:스트)?|피알)\s?(?:#|no\. ?|number )?(?P<number>[1-9]\d{0,8})\b(?![./-]\d|\s?(?:개|건|일|시간|주|월|년|명|번째|(?:day|hour|week|month)s?\b))'
  - '(?<![\w/.-])#?(?P<number>[1-9]\d{0,8})번\s?(?:PR(?![a-z])|풀 ?리퀘|피알)'
  - '(?<![\w/.-])#(?P<number>[1-9]\d{0,8})\s?(?:PR\b|풀 ?리퀘|피알)'
short_form_words: '\b(?:PRs?|pull requests?|review\w*|diff|merge\w*|approved?|checks|CI|build|red|green)\b|리뷰|머지|병합|승인|빌드|체크|풀 ?리퀘|피알'
priority: 1
fetch:
  - tools:
      pull_request_read: {method: get, pullNumber: '{number}'}
      get_pull_request: {pullNumber: '{number}'}
  - words: '\b(?:review(?!s|er|ed| comment| thread| status| feedback)|diff|changes?\b(?! requested)|patch|look (?:over|at|through)|bugs?\b|safe\b|risk|problems?\b|why\b|fix\b|cause|lines?\b|(?:ok|okay|good) to (?:merge|approve))|/(?:files|changes)\b|리뷰(?!어| ?(?:코멘트|댓글|의견|상태))|검토|변경|바뀌|바뀐|디프|차이|봐 ?(?:줘|주)|괜찮|문제|버그|위험|왜|원인|뭐 ?하는'
    tools:
      pull_request_read: {method: get_diff, pullNumber: '{number}'}
      get_pull_request_diff: {pullNumber: '{number}'}
      get_pull_request_files: {pullNumber: '{number}'}
  - words: '(?<!/)\bfiles\b|파일'
    tools:
      pull_request_read: {method: get_files, pullNumber: '{number}'}
      get_pull_request_files: {pullNumber: '{number}'}
  - words: '(?<!review )\bcomment|\b(?:discuss|conversation)|#issuecomment|(?<!리뷰 )(?:댓글|코멘트)|논의|토론'
    tools:
      issue_read: {method: get_comments, issue_number: '{number}'}
      get_issue_comments: {issue_number: '{number}'}
  - words: '\b(?:comment|feedback|unresolved|review thread|block)|#discussion_r|리뷰는|막[고혀힌]|댓글|코멘트|피드백|지적|리뷰 ?의견'
    tools:
      pull_request_read: {method: get_review_comments, pullNumber: '{number}'}
      get_pull_request_comments: {pullNumber: '{number}'}
  - words: '\b(?:approv|reviews\b|reviewe[dr]|review status|changes requested|to merge|block)|#pullrequestreview|승인|리뷰어|리뷰 ?상태|리뷰는|막[고혀힌]|머지 ?(?:해도|가능)'
    tools:
      pull_request_read: {method: get_reviews, pullNumber: '{number}'}
      get_pull_request_reviews: {pullNumber: '{number}'}
  - words: '\b(?:(?:CI|checks|build|tests|pipeline|fail(?:s|ing|ed)|pass(?:es|ing)?|broken|green|red)\b|to merge)|머지 ?(?:해도|가능)|체크|실패|빌드|테스트|깨[져졌]|터[져졌]'
    tools:
      pull_request_read: {method: get_check_runs, pullNumber: '{number}'}
      get_pull_request_status: {pullNumber: '{number}'}
  - words: '\bcommits\b|커밋'
    tools:
      pull_request_read: {method: get_commits, pullNumber: '{number}'}
then:
  - after: get_check_runs
    words: '\b(?:why|cause|fail|fix|wrong|broke|error|log|red\b|won.t)|왜|원인|이유|실패|깨[져졌]|터[져졌]|로그'
    tool: get_job_logs
    for_each: "[?conclusion=='failure'] | [:3].{job_id: id}"
