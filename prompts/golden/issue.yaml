description: One issue's state, people, labels and opening text. A bare number may be a pull request.
patterns:
  - "[<status> of | <details> (of | on | for | about) | read] <the_issue> ['s] [<status> | <details>]"
  - (is | was | has) <the_issue> [been | still] (open | closed) [yet]
  - who (opened | created | filed | reported | (is | 's) assigned to) <the_issue>
  - <the_issue> ((담당자 | 작성자) [누구 [<ko_is>]] | 닫혔 <ko_past>)
  - what <the_issue> say | labels (on | of) <the_issue> | <the_issue> (열려 <ko_exists> | 라벨 | labels)
  - who owns <the_issue>
  - (assignee[s] | author) (of | on | for) <the_issue> | <the_issue> open or closed
  - (whether | if) <the_issue> (open | closed)
  - "[<status> of | <details> (of | on | for | about)] # {number} [<status> | <details>] | (is | was | has) # {number} [been | still] (open | closed) [yet]"
  - "who <the_issue> assigned to | who (opened | created) # {number}"
  - "[<status> of] <the_issue> and who [it] assigned to [it]"
  - (title | description | body) of <the_issue>
plan:
  - id: issue
    tool: item
    arguments:
      number: "{{ number }}"
shows: [number, title, author, link, date, created, state, status, labels, assignees, description, name]
answer: "{{ embed(issue) }}"
tests:
  - request: 'show issue #588 in acme/web'
    calls: [item]
    text: [acme/web#588]
    max_cost_usd: 0
    expect: {issue: {arguments: {number: 588}, rows: [588 closed]}}
  - request: https://github.com/acme/web/issues/588
    expect: {issue: {arguments: {number: 588}, rows: [588 closed]}}
  - request: acme/web 588번 이슈 담당자 누구야?
    expect: {issue: {arguments: {number: 588}, rows: [588 closed]}}
  - request: issue 592 in acme/web
    text: ['Pull request, merged']
    max_cost_usd: 0
    expect: {issue: {arguments: {number: 592}, rows: [592 merged]}}
  - request: Is acme/web#588 closed?
    text: ['Issue, closed']
    expect: {issue: {arguments: {number: 588}, rows: [588 closed]}}
near_misses:
  - close issue 588 in acme/web
  - open issue 588 in acme/web
