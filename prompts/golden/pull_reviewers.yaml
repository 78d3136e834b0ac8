description: Who has been asked to review one pull request, and who has done so.
patterns:
  - (who ('s | is) reviewing | [who (is | are)] [requested] reviewer[s] (on | of | for)) <a_pull>
  - <a_pull> 리뷰어 [누구 [<ko_is>] | <list>]
plan:
  - id: pull
    tool: pull_request_read
    arguments: {method: get, pullNumber: "{{ number }}"}
  - id: reviews
    tool: pull_request_read
    arguments: {method: get_reviews, pullNumber: "{{ number }}"}
    rows: all
    require: reviews.complete
answer: |
  {{ link(pull, repo ~ '#' ~ pull.number) }} {{ line(pull.title) }}
  {{ t('People still asked to review', '리뷰 요청이 남은 사람') }}: {{ names(pull.requested_reviewers) or t('none', '없음') }}
  {{ t('Reviewed by', '리뷰한 사람') }}: {{ names(reviews | map(attribute='user.login') | unique) or t('none', '없음') }}
tests:
  - {request: "Who's reviewing PR 600 in acme/web?", text: ["mina, lena"]}
  - acme/web PR 600 리뷰어 누구야?
