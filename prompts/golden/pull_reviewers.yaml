description: Who has been asked to review one pull request, and who has done so.
patterns:
  - (who ('s | is) reviewing | [who (is | are)] [requested] reviewer[s] (on | of | for)) <a_pull>
  - <a_pull> 리뷰어 [누구 [<ko_is>] | <list>]
  - who (is | has been | was) (requested | asked | assigned | supposed | meant) to review <a_pull> {language=en}
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [reviews]
answer: "{{ embed(pull) }}"
tests:
  - request: Who's reviewing PR 600 in acme/web?
    text: ['mina: review requested', 'lena: review requested']
    expect: {pull: {arguments: {number: 600, kind: pull_request, include: [reviews]}, rows: [600 open]}}
  - request: acme/web PR 600 리뷰어 누구야?
    expect: {pull: {arguments: {number: 600, kind: pull_request, include: [reviews]}, rows: [600 open]}}
