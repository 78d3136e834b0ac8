description: The files that one pull request changes.
patterns:
  - "[how many {how_many=yes}] ([changed | modified] files | files [<that_are>] (changed | modified | touched)) (in | by | of | for) <a_pull>"
  - "[how many {how_many=yes}] files (does | did) <a_pull> (change | touch | modify)"
  - <a_pull> (/files | ['s] [changed] files | (변경된 | 변경 | 바뀐 | 수정된 | 수정한) 파일 [<amount_after>] | 파일 <list> | 어떤 파일 바뀌었 <ko_past>)
plan:
  - id: files
    tool: pull_request_read
    arguments: {method: get_files, pullNumber: "{{ number }}"}
    rows: all
    require: files.total is not none or not how_many
shows: [name, lines, status, count]
answer: |
  {% call(file) listing(files, t('Changed files', '변경된 파일'), repo ~ '#' ~ number, count, how_many, everything,
       url=page('pull', number, 'files')) %}
  {{ file.filename }} (+{{ file.additions }} −{{ file.deletions }}{{ ', ' ~ file.status if file.status != 'modified' }})
  {% endcall %}
tests:
  - {request: "Which files changed in PR 592 in acme/web?", text: [Changed files]}
  - https://github.com/acme/web/pull/592/files
  - acme/web PR 592에서 변경된 파일 목록
