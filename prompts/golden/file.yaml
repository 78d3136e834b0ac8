description: A file, exactly as it is.
subjects: [pull_request, commit, branch]
patterns:
  - >-
    [read | cat | open | what ('s | is) in] [[full | raw] content[s] of] [file] ({path:file} | readme {path=README.md}) [file]
    [(at | in) root] [(on | in | from | at) (<branch_name> | <the_pull> | [tag] {version} | [commit] {sha})] [and (show | return | display) [me] its [full] content[s]]
  - "[<branch_name> | <the_pull> | {version} [태그]] ({path:file} | (readme | 리드미) {path=README.md}) [파일] [내용] [읽어 <ko_give> | 열어 <ko_give>]"
  - ({path:file}; lines {lines} [of | in | from]) | /blob {branch} {path} [/lines {lines}]
  - what does (readme {path=README.md} | {path:file}) say
  - "{path:file} 어떻게 생겼 <ko_past> | what {path:file} look like | contributing (guide | guidelines) {path=CONTRIBUTING.md}"
plan:
  - id: file
    tool: file
    arguments:
      path: "{{ path }}"
      ref: "{{ branch or version or sha }}"
      pull: "{{ number }}"
      lines: "{{ lines }}"
shows: [link]
answer: "{{ embed(file) }}"
instruction: Summarise this file in a few lines.
tests:
  - request: show me the README of acme/web
    slots: {repo: acme/web, path: README.md}
    calls: [file]
    max_cost_usd: 0
    expect: {file: {arguments: {path: README.md}}}
  - request: cat package.json on main
    repo: acme/web
    slots: {path: package.json, branch: main}
    expect: {file: {arguments: {path: package.json, ref: main}}}
  - request: show src/checkout/totals.ts in PR 612 in acme/web
    text: [at the head of PR 612]
    expect: {file: {arguments: {path: src/checkout/totals.ts, pull: 612}}}
  - request: show package.json at v3.8.0 in acme/web
    text: [at v3.8.0]
    expect: {file: {arguments: {path: package.json, ref: v3.8.0}}}
  - request: acme/web의 package.json 파일 내용 보여줘
    expect: {file: {arguments: {path: package.json}}}
  - request: https://github.com/acme/web/blob/main/README.md#L1-L3
    expect: {file: {arguments: {path: README.md, ref: main, lines: 1-3}}}
  - request: show package.json at commit e49670d in acme/web
    expect: {file: {arguments: {path: package.json, ref: e49670d}}}
near_misses:
  - delete package.json in acme/web
  - who changed package.json in acme/web
  - show package.json and README.md in acme/web
