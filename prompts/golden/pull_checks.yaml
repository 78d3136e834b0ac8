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
  - (<ci> | check) [check] [<status> | results] (of | for | on) <a_pull> <and_verdict>
  - (<ci> check | check run) (<status> | results) (of | for | on) <a_pull> | <status> of [all] (<ci> | checks) (for | on | of) <a_pull> [<and_verdict>]
  - ([all] <ci>; <passing> | finished | done; (for | on | in | of) <a_pull>) [<and_verdict>]
  - <a_pull> (실패한 | 실패하는) (체크 | ci 체크) [<list>]
  - (is | has | if | whether) <a_pull> (passed | passing) [all] [its] <ci> | <a_pull> [대한] <ci> [실행] (<status> | 결과)
  - (failing | failed) (checks | ci) <to_the_pull>
  - <a_pull> (<ci> | 체크) (<status> | 결과) 확인하고 실패한 (체크 | 항목 | <ko_thing>)
repository: required
plan:
  - id: ci
    tool: ci
    arguments: {repo: "{{ repo }}", pull: "{{ number }}"}
shows: [state, status, conclusion]
answer: "{{ embed(ci) }}"
tests:
  - request: CI status of PR 592 in acme/web
    text: [checks passed]
    expect: {ci: {arguments: {pull: 592}, rows: [592 passing]}}
  - request: Are the checks passing on https://github.com/acme/web/pull/592?
    expect: {ci: {arguments: {pull: 592}, rows: [592 passing]}}
  - request: acme/web PR 592 CI 통과했어?
    expect: {ci: {arguments: {pull: 592}, rows: [592 passing]}}
