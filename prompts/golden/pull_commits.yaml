description: The commits of one pull request.
patterns:
  - "[<amount>] commits [are] (in | of | on | for) <the_pull> | <a_pull> (/commits | ['s] <commits> [<amount_after>])"
  - "[<amount>] commits (included in | contained in | part of) <the_pull> | <a_pull> 포함된 <commits> [<amount_after>]"
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [commits]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [sha, message, link, count]
answer: "{{ embed(pull) }}"
tests:
  - {request: commits in PR 592 in acme/web, text: [Commits]}
  - acme/web PR 592 커밋 목록
