description: A file, exactly as it is.
patterns:
  - >-
    [read | cat | open | what ('s | is) in] [[full | raw] content[s] of] [file] ({path:file} | readme {path=README.md}) [file]
    [(on | in | from | at) <branch_name>]
  - "[<branch_name>] ({path:file} | (readme | 리드미) {path=README.md}) [파일] [내용] [읽어 <ko_give> | 열어 <ko_give>]"
  - ({path:file}; lines {lines} [of | in | from]) | /blob {branch} {path} [/lines {lines}]
  - what does (readme {path=README.md} | {path:file}) say
  - "{path:file} 어떻게 생겼 <ko_past> | what {path:file} look like | contributing (guide | guidelines) {path=CONTRIBUTING.md}"
plan:
  - id: file
    tool: get_file_contents
    arguments: {path: "{{ path }}", ref: "{{ branch }}"}
    # For a path that does not exist, GitHub answers with a list of near ones and no error.
    require: is_file(file)
shows: [link]
answer: |
  {{ link(page('blob', branch or 'HEAD', path), repo ~ '/' ~ path) }}
  {{ embed(file, lines) }}
instruction: Summarise this file in a few lines.
tests:
  - {request: show me the README of acme/web, slots: {repo: acme/web, path: README.md}, calls: [get_file_contents], max_cost_usd: 0}
  - {request: cat package.json on main, repo: acme/web, slots: {path: package.json, branch: main}}
  - acme/web의 package.json 파일 내용 보여줘
  - https://github.com/acme/web/blob/main/README.md#L1-L3
near_misses:
  - delete package.json in acme/web
  - who changed package.json in acme/web
  - show package.json and README.md in acme/web
