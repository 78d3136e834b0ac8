description: The latest commits that touch a file.
patterns:
  - "[<newest>] ([commit | git | change] history | git log) (of | for) {path:file} | [<amount> | <newest>] commits (to | touching | for) {path:file}"
  - (who last (changed | modified | touched | edited | updated) {path:file} | when [was] {path:file} last (changed | modified | updated)) {count=1}
  - "{path:file} [파일] ((변경 | 수정 | 커밋) (이력 | 내역 | 기록 | 히스토리) | (누가; 마지막 [으로]) (수정했 | 바꿨 | 고쳤) <ko_past> {count=1})"
plan:
  - id: commits
    tool: list_commits
    arguments: {path: "{{ path }}"}
    rows: "{{ count or 10 }}"
answer: |
  {% call(commit) listing(commits, t('Latest commits', '최근 커밋'), repo ~ '/' ~ path, count) %}
  {{ commit_line(commit) }}
  {% endcall %}
tests:
  - {request: "Who last changed package.json in acme/web?", text: [Latest commits in acme/web/package.json]}
  - acme/web README.md 변경 이력
