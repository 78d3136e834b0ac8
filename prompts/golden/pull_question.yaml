description: Any other question about one pull request, in one model call. Its words choose what is fetched.
priority: -1
patterns:
  - "<asking> [{question}] [{repo:repository} {unsure=yes}] <the_pull> [{question}] {language=en}"
  - "[{repo:repository} {unsure=yes}] <the_pull> ? <asking> {question} {language=en}"
  - "[{question}] <the_pull> {question} <ko_asking> {language=ko}"
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include:
        - "{{ 'reviews' if question and ['review', 'approv', 'sign', '리뷰', '승인'] | select('in', question) | list }}"
        - "{{ 'blockers' if question and ['ready', 'block', 'merg', '머지'] | select('in', question) | list }}"
        - "{{ 'checks' if question and ['ci', 'check', 'build', 'pass', 'fail', 'green', '체크', '빌드', '통과', '실패'] | select('in', question) | list }}"
        - "{{ 'files' if question and ['file', 'chang', 'touch', 'test', 'diff', 'code', 'risk', 'break', 'modif', 'summar', '파일', '변경', '바뀌', '바꾸', '테스트', '건드', '코드', '위험', '요약'] | select('in', question) | list }}"
        - "{{ 'commits' if question and ['commit', '커밋'] | select('in', question) | list }}"
        - "{{ 'comments' if question and ['comment', 'say', 'said', 'discuss', 'feedback', 'resolved', 'thread', 'requested', '댓글', '코멘트', '뭐라', '논의', '피드백', '지적'] | select('in', question) | list }}"
instruction: >-
  Answer the question about this pull request briefly.
  Reply NEEDS_MORE if the request is about another repository or asks for a change.
tests:
  - request: Has lena approved PR 592 in acme/web?
    calls: [item]
    max_cost_usd: 0.05
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [reviews]}, rows: [592 merged]}}
  - request: acme/web PR 592 테스트도 들어 있어?
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [files]}, rows: [592 merged]}}
near_misses:
  - check PR 592 in acme/web and merge it if it is green
  - does PR 592 overlap with PR 593 in acme/web
  - acme/web PR 592 확인하고 머지해 줘
