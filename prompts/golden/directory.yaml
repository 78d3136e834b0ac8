description: What a folder holds.
patterns:
  - (files | contents | what ('s | is)) (in | of | under) ({path} (folder | directory | dir) | (folder | directory) {path})
  - "[top-level | root] files [are] [(in | at) root [directory | folder]] | root (directory | folder) [contents]"
  - ({path} (폴더 | 디렉터리 | 디렉토리) [안] [파일] | (루트 | 최상위) [폴더 | 디렉터리 | 디렉토리] [파일]) [<list>] | 파일 <list>
  - /tree {branch} [{path}]
  - "[top-level] (folder | directory) (structure | layout) {doubt=yes} | [top-level | root] (files and (folders | directories) | (folders | directories) and files) [(in | at) root [directory]]"
  - (폴더 | 디렉터리 | 디렉토리) 구조 {doubt=yes}
plan:
  - id: entries
    tool: get_file_contents
    arguments: {path: "{{ (path or '') ~ '/' }}", ref: "{{ branch }}"}
    require: entries is not string
shows: [name, count]
answer: |
  {% call(entry) listing(entries, t('Files', '파일'), repo ~ '/' ~ (path or ''), everything=true, url=page('tree', branch or 'HEAD', path)) %}
  {{ entry.name }}{{ '/' if entry.type == 'dir' }}
  {% endcall %}
tests:
  - {request: "What's in the src folder of acme/web?", text: [Files]}
  - list the files in acme/web
  - acme/web src 폴더에 뭐 있어?
