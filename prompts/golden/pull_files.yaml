description: The files that one pull request changes.
patterns:
  - "[how many {how_many=yes}] ([changed | modified] files | files [<that_are>] (changed | modified | touched)) (in | by | of | for) <a_pull>"
  - "[how many {how_many=yes}] files (does | did) <a_pull> (change | touch | modify)"
  - <a_pull> (/files | ['s] [changed] files | (변경된 | 변경 | 바뀐 | 수정된 | 수정한) 파일 [<amount_after>] | 파일 <list> | 파일 (바뀌었 | 변경되었 | 변경됐 | 수정되었) <ko_past>)
  - all files [<that_are>] (changed | modified | touched) (in | by) <a_pull> | files (does | did) {number} (change | touch | modify)
  - all (changed | modified) files (in | of | for) <a_pull>
  - (files (changed | modified | touched)) <to_the_pull>
  - files <a_pull> (changes | modifies | touches)
plan:
  - id: pull
    tool: item
    arguments:
      number: "{{ number }}"
      kind: pull_request
      include: [files]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [name, lines, status, count, path]
answer: "{{ embed(pull) }}"
tests:
  - request: Which files changed in PR 592 in acme/web?
    text: [Changed files]
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [files]}, rows: [592 merged]}}
  - request: https://github.com/acme/web/pull/592/files
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [files]}, rows: [592 merged]}}
  - request: acme/web PR 592에서 변경된 파일 목록
    expect: {pull: {arguments: {number: 592, kind: pull_request, include: [files]}, rows: [592 merged]}}
  - request: how many files changed in PR 612 in acme/web
    expect:
      pull: {arguments: {number: 612, kind: pull_request, include: [files], limit: 0}, rows: [612 open]}
