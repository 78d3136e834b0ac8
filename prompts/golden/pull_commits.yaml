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
  - request: commits in PR 592 in acme/web
    text: [Commits]
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [commits]}, rows: [592 merged]}}
  - request: acme/web PR 592 커밋 목록
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [commits]}, rows: [592 merged]}}
  - request: how many commits in PR 612 in acme/web
    expect:
      pull: {arguments: {number: 612, kind: pull_request, include: [commits], limit: 0}, rows: [612 open]}
  - request: all commits in PR 612 in acme/web
    expect:
      pull: {arguments: {number: 612, kind: pull_request, include: [commits], limit: 100}, rows: [612 open]}
  - request: last 2 commits in PR 612 in acme/web
    expect:
      pull: {arguments: {number: 612, kind: pull_request, include: [commits], limit: 2}, rows: [612 open]}
