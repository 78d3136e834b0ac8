description: A question about what one file says, in one model call.
priority: -4
patterns:
  - <asking> {question} (in | according to) <the_file> [file] {language=en}
  - ((what | which | how) [{question}] does | does) <the_file> {question} {language=en}
  - (read | <show>) <the_file> and <asking> {question} | (in | according to) <the_file> <asking> {question}
  - <the_file> [파일] (에 | 에서 | 보고 | 읽고) {question} <ko_asking> {language=ko}
plan:
  - id: file
    tool: file
    arguments: {path: "{{ path }}"}
    # The file's text says nothing of its history or of another branch.
    require: >-
      not ['chang', 'commit', 'branch', 'history', '변경', '커밋', '브랜치', '이력'] | select('in', question or '') | list
instruction: >-
  Answer the question briefly from this file, as it is on the default branch.
  Reply NEEDS_MORE if the request is about another repository or asks for a change.
tests:
  - request: Which scripts are defined in package.json in acme/web?
    calls: [file]
    max_cost_usd: 0.05
    expect: {file: {arguments: {path: package.json}}}
  - request: acme/web package.json에 react 버전 뭐야?
    expect: {file: {arguments: {path: package.json}}}
near_misses:
  - fix the typo in README.md
