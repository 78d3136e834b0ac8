description: The pull requests and commits between two tags, or since one.
patterns:
  - >-
    (what [was] (changed | merged | new | shipped | landed) | [all] changes | changelog | [merged] <pulls> [merged] | commits | difference[s])
    (between [<ref_word>] {older:version} and [<ref_word>] {version} | from [<ref_word>] {older:version} to [<ref_word>] {version}
    | since [<ref_word>] {older:version} | since (last | latest | most recent) release {older=latest})
  - (unreleased (changes | commits | <pulls>) | what (unreleased | not released)) {older=latest}
  - compare [<ref_word>] {older:version} (and | to | with) {version}
  - >-
    ({older:version} [부터 | 에서 | 와 | 과 | 랑 | 이랑 | 하고] {version} [까지 | 사이 [에]]
    | ({older:version} | (마지막 | 최신 | 지난) <release> {older=latest}) (이후 [로 | 에] | 부터))
    (변경 (사항 | 내역 | 내용) | (바뀐 | 달라진 | 머지된 | 들어간) (<ko_thing> | <pulls> [<list>] | 내용) | 차이 | 뭐 (바뀌었 | 달라졌 | 머지됐) <ko_past>)
  - compare [<ref_word>] {older:version} (and | to | with) {version} and (list | show | tell me) (what changed | changes | [merged] <pulls> [[were] merged])
  - (changes | <pulls>) [were] (merged | made) (since (last | latest | most recent) release {older=latest} | since [<ref_word>] {older:version} | between [<ref_word>] {older:version} and {version})
  - ({older:version} (와 | 과 | 부터) {version} [태그 | 버전 | <release>] (사이 | 간 | 까지) | {older:version} [태그 | <release>] 이후 [로]) (변경된 (내용 | 사항) | 뭐 들어갔 <ko_past>)
  - "{older:version} (와 | 과) {version} (태그 | 버전) (사이 | 간) 변경 (사항 | 내역)"
plan:
  - id: changes
    tool: changes
    arguments: {base: "{{ older }}", head: "{{ version }}"}
shows: [number, title, author, link, date, count, name]
answer: "{{ embed(changes) }}"
instruction: Summarise these changes, grouped by theme.
tests:
  - request: What changed between v3.8.0 and v3.8.1 in acme/web?
    calls: [changes]
    text: ['#592']
    max_cost_usd: 0
    expect: {changes: {arguments: {base: v3.8.0, head: v3.8.1}, count: 7, rows: [592, 570, ..., 575]}}
  - request: what was merged since v3.8.1 in acme/web
    text: [to the default branch]
    expect: {changes: {arguments: {base: v3.8.1}, count: 5, rows: [615, 603, ..., 591]}}
  - request: What changed since the last release in acme/web?
    text: [from v3.8.1 to the default branch]
    expect: {changes: {arguments: {base: latest}, count: 5, rows: [615, 603, ..., 591]}}
  - request: acme/web 마지막 릴리스 이후 변경 사항
    expect: {changes: {arguments: {base: latest}, count: 5, rows: [615, 603, ..., 591]}}
  - request: acme/web v3.8.0과 v3.8.1 사이에 뭐 바뀌었어?
    expect: {changes: {arguments: {base: v3.8.0, head: v3.8.1}, count: 7, rows: [592, 570, ..., 575]}}
near_misses:
  - which files changed between v3.8.0 and v3.8.1 in acme/web
  - what changed in package.json between v3.8.0 and v3.8.1 in acme/web
