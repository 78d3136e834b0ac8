description: The notes of the latest release.
patterns:
  - "[<newest> | last | 마지막] <release> (notes | 노트 | 내용 | 변경 사항)"
  - ([release] notes | changelog) (of | for | from) (<newest> | last) (release | version)
  - what ('s [new] | is [new] | changed) in (<newest> | last) release
  - (<newest> | 마지막) <release> 뭐 (바뀌었 | 달라졌) <ko_past>
  - what (was | went) (in | into) (<newest> | last) release | (<newest> | 마지막 | 이번) <release> 뭐 들어갔 <ko_past>
  - (<newest> | last) release ? and what (in it | changed | new)
  - ((<newest> | last) release [<details>] | <details> (of | for | about | on) (<newest> | last) release) ? (including | with | and) [<fields>] [and] [its] [release] notes [and <fields>]
  - (최신 | 가장 최근) <release> [정보] <fields> [와 | 과 | 및] (릴리스 | 릴리즈) 노트 [와 함께 | 포함 (해서 | 하여)]
priority: 1
plan:
  - id: release
    tool: releases
    arguments: {tag: latest, notes: true}
shows: [tag, name, title, link, date, published, notes, description, number]
answer: "{{ embed(release) }}"
instruction: Summarise these release notes in a few lines, breaking changes first.
tests:
  - request: What's new in the latest release of acme/web?
    expect: {release: {arguments: {tag: latest, notes: true}, rows: [v3.8.1]}}
  - request: acme/web 최신 릴리스 노트 보여줘
    expect: {release: {arguments: {tag: latest, notes: true}, rows: [v3.8.1]}}
near_misses:
  - write release notes for acme/web
