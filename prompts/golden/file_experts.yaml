description: Who has committed most to a file or a folder.
patterns:
  - who (knows [most | best] [about] | (worked | works) [most] on | [most] familiar with | (should | can) i ask about) ([file] {path:file} | {path} (folder | directory)) [best | most]
  - who (changed | touched | edited | modified | (committed | contributed) to) ([file] {path:file} | {path} (folder | directory)) most [often]
  - who (committed | contributed) most to ([file] {path:file} | {path} (folder | directory))
  - "[who] [main | top] (contributors | authors | experts) (to | of | for | on) ([file] {path:file} | {path} (folder | directory)) [(based on | by) <commits>]"
  - ({path:file} [파일] | {path} (폴더 | 디렉터리)) ((누가; [제일 | 가장]) (잘 (알아 | 아나 | 알지) | 많이 (수정했 | 고쳤) <ko_past>) | [제일 | 가장] (잘 아는 | 많이 (수정한 | 고친)) 사람 [누구 [<ko_is>]] | [주요] 기여자)
plan:
  - id: people
    tool: commits
    arguments: {path: "{{ path }}", group_by: author, limit: 10}
shows: [author, count, date]
answer: "{{ embed(people) }}"
tests:
  - request: Who knows package.json best in acme/web?
    calls: [commits]
    text: [Authors of commits in acme/web/package.json]
    max_cost_usd: 0
    expect: {people: {arguments: {path: package.json, group_by: author, limit: 10}, count: 1, rows: [mina 1]}}
  - request: acme/web package.json 누가 제일 잘 알아?
    expect: {people: {arguments: {path: package.json, group_by: author, limit: 10}, count: 1, rows: [mina 1]}}
near_misses:
  - who owns package.json in acme/web
  - who should review PR 612 in acme/web
