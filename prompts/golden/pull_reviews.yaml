description: Who has reviewed one pull request, and with what verdict.
patterns:
  - (reviews | review <status> | approvals) (of | for | on) <a_pull>
  - (who [has] | has (anyone | anybody)) (approved | reviewed) <a_pull> [yet]
  - (is | was | has) <a_pull> [been] (approved | reviewed) [yet]
  - <a_pull> (['s] reviews | 리뷰 (<status> | 결과 | <list>) | 누가 (승인 | 리뷰) 했 <ko_past> | 승인 (<ko_done> | 여부))
  - <a_pull> 승인 받았 <ko_past>
  - (approval | review) (<status> | decision) (of | for | on) <a_pull> | <a_pull> (approved | review <status>)
  - <a_pull> 승인 났 <ko_past>
  - (did | has | if | whether) (anyone | anybody | someone) (approve | approved) <pull_number> | who (reviewed | approved) <a_pull> and whether (they approved [it] | it approved)
  - (review | approval) <status> (of | for | on) <a_pull> ? (including | and) who (approved | reviewed) [it]
  - <a_pull> (([리뷰] [및] 승인) <status> | (리뷰 | 승인) 누가 했 <ko_past> | (승인한 | 리뷰한) 사람 [누구 [<ko_is>]])
  - get <a_pull> (approved | reviewed | (passing | green) [<ci> | tests]) {ambiguous=yes}
  - (is | was | has) <a_pull> (approved | reviewed) by (anyone | anybody)
  - reviewers (of | on | for) <a_pull> and their review (<status> | states | statuses)
  - (has | did | does | if | whether) <a_pull> [receive | received | get] (approvals | reviews | an approval)
  - <a_pull> 리뷰 <status> [<ko_show>] 누가 승인 했는지 [도] [포함해 <ko_give>]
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
  - request: Who approved PR 592 in acme/web?
    text: [Reviews]
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [reviews]}, rows: [592 merged]}}
  - request: acme/web 592번 PR 리뷰 현황
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [reviews]}, rows: [592 merged]}}
near_misses:
  - approve PR 592 in acme/web
  - acme/web PR 592 승인해줘
