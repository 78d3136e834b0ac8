description: One release, by its tag.
patterns:
  - ([release] notes | changelog) (of | for) [release | version] {version} | what ('s [new] | changed) in [release | version] {version}
  - "{version} <release> (notes | 노트 | 내용 | 정보) | /releases /tag {version}"
  - (show [me] | <details> (of | for)) release {version}
  - what (went into | in) {version}
  - ([release] notes | changelog) (of | for) {repo:repository} {unsure=yes} {version}
  - (<details> (of | for | on | about) | what in) [release] {version} [release] | {version} release [<details>]
plan:
  - id: release
    tool: releases
    arguments: {tag: "{{ version }}", notes: true}
shows: [tag, name, title, link, date, published, notes, description]
answer: "{{ embed(release) }}"
instruction: Summarise these release notes in a few lines, breaking changes first.
tests:
  - request: release notes for v3.8.0 in acme/web
    text: [v3.8.0]
    expect: {release: {arguments: {tag: v3.8.0, notes: true}, rows: [v3.8.0]}}
  - request: acme/web v3.8.0 릴리스 노트
    expect: {release: {arguments: {tag: v3.8.0, notes: true}, rows: [v3.8.0]}}
near_misses:
  - release v3.8.0 in acme/web
