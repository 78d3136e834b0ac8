description: Issues on a topic, in one model call. The search goes by meaning, so a model judges what it finds.
patterns:
  - "[search [for] | look for] [an] (<issues> | issue {language=en}) (about | mentioning | regarding | related to | that mention) {topic}"
  - "{topic} (관련 [된] | 관한 | 대한) <issues> [<list>]"
  - (anyone | anybody | someone) (reported | filed) [an issue (about | for)] {topic}
  - search <issues> for {topic} | an issue for {topic}
  - "{topic} (관련 [된] | 관한 | 대한) <issues> 올라온 <ko_thing>"
repository: required
plan:
  - id: issues
    tool: search_issues
    arguments: {query: "{{ topic }}", owner: "{{ repo.owner }}", repo: "{{ repo.name }}"}
    rows: 15
instruction: List the issues that really are on the topic, with their state. This search is not exhaustive.
tests:
  - request: find issues about coupon in acme/web
    slots: {repo: acme/web, topic: coupon}
    calls: [search_issues]
    expect: {issues: {arguments: {query: coupon}, count: 21, rows: [614, 613, ..., 195]}}
  - request: acme/web 상품 검색 관련 이슈 찾아줘
    expect: {issues: {arguments: {query: '"상품 검색"'}, count: 5, rows: [617, 542, ..., 40]}}
