description: The latest release, with the start of its notes.
patterns:
  - "[when (was | is)] (latest | last | newest | most recent | current) [stable] (release [version | tag] | [released] version) [published | released]"
  - when did we last release | what version is on | /releases /latest
  - (최신 | 마지막 | 가장 최근 | 제일 최근) (<release> [버전] | 버전) [정보 | 언제 [<ko_is> | (나왔 | 나갔 | 했) <ko_past> | (배포 | 게시 | 출시) <ko_done>] | 몇 <ko_is>]
  - 최근 <release> (버전 | 언제 [<ko_is>])
  - when was last released
  - version (latest | current) | when did last (release | ship [a release] | (cut | publish | make) a release)
  - when did (last | <newest>) release (go out | come out | ship | happen)
  - (<newest> | last) published release | (tag | version | date) of (<newest> | last) release
  - (<newest> | last) release ? and when [was] it [was] (published | released)
  - (최신 | 가장 최근) <release> [버전 | 태그 | 정보] (와 | 과 | 및) <fields>
plan:
  - id: release
    tool: releases
    arguments: {tag: latest}
shows: [tag, name, title, link, date, published, number]
answer: "{{ embed(release) }}"
instruction: Summarise this release in a few lines, breaking changes first.
tests:
  - request: What's the latest release of acme/web?
    calls: [releases]
    text: [Latest release of acme/web]
    max_cost_usd: 0
    expect: {release: {arguments: {tag: latest}, rows: [v3.8.1]}}
  - request: when was the last release of acme/api
    expect: {release: {arguments: {tag: latest}, rows: [v2.14.1]}}
  - request: acme/web 최신 릴리즈 버전 뭐야?
    expect: {release: {arguments: {tag: latest}, rows: [v3.8.1]}}
  - request: https://github.com/acme/web/releases/latest
    expect: {release: {arguments: {tag: latest}, rows: [v3.8.1]}}
near_misses:
  - latest release of acme/web before v2
  - delete the latest release of acme/web
  - latest version of react in acme/web
  - acme/web 릴리스 해줘
