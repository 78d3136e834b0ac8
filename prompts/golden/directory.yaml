description: What a folder holds.
subjects: [branch]
patterns:
  - (files | contents | what ('s | is)) (in | of | under) ({path} (folder | directory | dir) | (folder | directory) {path}) [(on | in | at) <branch_name>]
  - "[top-level | root] files [are] [(in | at) root [directory | folder]] | root (directory | folder) [contents]"
  - ({path} (폴더 | 디렉터리 | 디렉토리) [안] [파일] | (루트 | 최상위) [폴더 | 디렉터리 | 디렉토리] [파일]) [<list>] | 파일 <list>
  - /tree {branch} [{path}]
  - "[top-level] (folder | directory) (structure | layout) {doubt=yes} | [top-level | root] (files and (folders | directories) | (folders | directories) and files) [(in | at) root [directory]]"
  - (폴더 | 디렉터리 | 디렉토리) 구조 {doubt=yes}
plan:
  - id: entries
    tool: file
    arguments: {path: "{{ (path or '') ~ '/' }}", ref: "{{ branch }}"}
shows: [name, count]
answer: "{{ embed(entries) }}"
tests:
  - request: What's in the src folder of acme/web?
    text: [Files]
    expect: {entries: {arguments: {path: src/}, count: 7, rows: [account, auth, ..., search]}}
  - request: list the files in acme/web
    expect: {entries: {arguments: {}, count: 7, rows: [.github, CONTRIBUTING.md, ..., src]}}
  - request: acme/web src 폴더에 뭐 있어?
    expect: {entries: {arguments: {path: src/}, count: 7, rows: [account, auth, ..., search]}}
  - request: files in the src folder on feat/stack-coupons in acme/web
    expect:
      entries:
        arguments: {path: src/, ref: feat/stack-coupons}
        count: 7
        rows: [account, auth, ..., search]
