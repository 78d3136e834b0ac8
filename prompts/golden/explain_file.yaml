description: What a file does, in one model call.
patterns:
  - (explain | describe) {path:file} [to me] | what does {path:file} do | {path:file} [파일] <ko_explain>
  - (license | licence | 라이선스 | 라이센스) [use | uses] {path=LICENSE}
plan:
  - id: file
    tool: file
    arguments: {path: "{{ path }}"}
instruction: Explain this file briefly. Say so if you could not see all of it.
tests:
  - request: explain package.json in acme/web
    expect: {file: {arguments: {path: package.json}}}
  - request: acme/web package.json 설명해줘
    expect: {file: {arguments: {path: package.json}}}
