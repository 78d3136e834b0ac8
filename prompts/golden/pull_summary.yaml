description: What one pull request does, in one model call.
patterns:
  - (<summarise> | explain | describe | walk me through) [changes (in | of)] <the_pull> [/files] [for me]
  - what (is | 's) <the_pull> about | what does <the_pull> (do | change) | what (changed | 's | is) in <the_pull>
  - <the_pull> [/files] [이거] [<details> | 변경 (사항 | 내용)] (<ko_summarise> | <ko_explain> | <and_summarise>)
  - <the_pull> [이거] 뭐 (바뀌었 <ko_past> | 바뀐 (거 <ko_is> | 건지))
  - (explain | tell me) what <the_pull> (does | changes)
  - changes (in | of) <the_pull> | <the_pull> (changes | 변경 (사항 | 내용 | 점))
  - <the_pull> 뭐 하는 (<pull> | 거) <ko_is>
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [files]
instruction: Say in a few lines what this pull request changes and why, and its state.
tests:
  - request: summarize PR 592 in acme/web
    calls: [item]
    max_cost_usd: 0.05
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [files]}, rows: [592 merged]}}
  - request: What does https://github.com/acme/web/pull/592 do?
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [files]}, rows: [592 merged]}}
  - request: acme/web PR 592 요약해줘
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [files]}, rows: [592 merged]}}
