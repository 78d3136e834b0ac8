description: Who has reviewed one pull request, and with what verdict.
patterns:
  - (reviews | review <status> | approvals) (of | for | on) <a_pull>
  - (who [has] | has (anyone | anybody)) (approved | reviewed) <a_pull> [yet]
  - (is | was | has) <a_pull> [been] (approved | reviewed) [yet]
  - <a_pull> (['s] reviews | 리뷰 (<status> | 결과 | <list>) | 누가 (승인 | 리뷰) 했 <ko_past> | 승인 (<ko_done> | 여부))
  - <a_pull> 승인 받았 <ko_past>
  - (approval | review) (<status> | decision) (of | for | on) <a_pull> | <a_pull> (approved | review <status>)
  - <a_pull> 승인 났 <ko_past>
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [reviews]
shows: [author, reviewers, state, status, date]
answer: "{{ embed(pull) }}"
instruction: Summarise these reviews.
tests:
  - {request: "Who approved PR 592 in acme/web?", text: [Reviews]}
  - acme/web 592번 PR 리뷰 현황
near_misses:
  - approve PR 592 in acme/web
  - acme/web PR 592 승인해줘
