description: Where a name is defined or used, in one model call.
patterns:
  - where [function | class | method] {symbol:label} [function | class | method] (defined | used | called | declared | implemented)
  - (definition | usages | uses | callers) of {symbol:label} | search [code | codebase] for {symbol:label} in (code | codebase)
  - (search (code | codebase) for | files (mention | mentioning | contain | containing | use | using)) {symbol:label}
  - "{symbol:label} [함수 | 클래스 | 메서드] 어디 [서] (정의 (돼 | 되어) | (쓰는지 | 쓰이는지 | 쓰여 | 사용하는지 | 호출하는지))"
repository: required
plan:
  - id: files
    tool: search_code
    arguments: {query: "{{ symbol }} repo:{{ repo }}"}
    rows: 20
instruction: Say where the name is defined or used, as asked. The search covers the default branch only.
tests:
  - request: Where is applyCoupons defined in acme/web?
    calls: [search_code]
    max_cost_usd: 0.05
    expect:
      files: {arguments: {query: 'applyCoupons repo:acme/web'}, count: 2, rows: [totals.test.ts, totals.ts]}
  - request: acme/web applyCoupons 함수 어디서 쓰는지 찾아줘
    expect:
      files: {arguments: {query: 'applyCoupons repo:acme/web'}, count: 2, rows: [totals.test.ts, totals.ts]}
