description: The checks of one pull request.
patterns:
  - (<ci> | check) [<status> | results] (of | for | on) <a_pull>
  - (is | are | did) (<ci> | tests) (<passing> | pass) (for | on | in) <a_pull>
  - (is | did) <a_pull> (green | (passing | pass) [<ci>])
  - <a_pull> (/checks | ['s] (<ci> | 체크) [<status> | 결과 | <ko_passed>])
  - ([all] <ci> | tests; <passing> | pass | fail; (for | on | in) <a_pull>) | <a_pull> (pass | passing) (<ci> | tests)
  - <a_pull> 테스트 (<ko_passed> | 결과)
  - what (failing | failed) (on | in | for) <a_pull>
  - (status | ci) checks (of | for | on) <a_pull> | check runs (of | for | on) <a_pull> | <status> of (<ci> | check runs) (for | on) <a_pull>
repository: required
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", pull: "{{ number }}"}
answer: "{{ embed(ci) }}"
tests:
  - {request: CI status of PR 592 in acme/web, text: [checks passed]}
  - "Are the checks passing on https://github.com/acme/web/pull/592?"
  - acme/web PR 592 CI 통과했어?
