description: The latest commits that touch a file.
subjects: [branch]
patterns:
  # A history may mean the commits or what they changed, and next.js may be no file.
  - "[<newest>] (([commit | git | change] history | git log) (of | for) {path:file} | {path:file} [commit | change] history) {doubt=yes}"
  - "[<amount> | <newest>] commits (to | touching | for | touched | changed | modified) {path:file} {doubt=yes}"
  - (who last (changed | modified | touched | edited | updated) [file] {path:file} | when [was] {path:file} last (changed | modified | updated)) {count=1}
  - "{path:file} [파일] ((변경 | 수정 | 커밋) (이력 | 내역 | 기록 | 히스토리) {doubt=yes} | (누가; 마지막 [으로]) (수정했 | 바꿨 | 고쳤) <ko_past> {count=1} | 마지막 으로 (고친 | 수정한) 사람 [누구 [<ko_is>]] {count=1})"
plan:
  - id: commits
    tool: commits
    arguments: {path: "{{ path }}", ref: "{{ branch }}", limit: "{{ count or 10 }}"}
shows: [sha, message, author, link, date]
answer: "{{ embed(commits) }}"
tests:
  - request: Who last changed package.json in acme/web?
    text: [Latest commits in acme/web/package.json]
    expect: {commits: {arguments: {path: package.json, limit: 1}, count: 23, rows: [927ddf8]}}
  - request: acme/web README.md 변경 이력
    expect: {commits: {arguments: {path: README.md, limit: 10}, count: 1, rows: [097d91c]}}
