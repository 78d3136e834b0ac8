# The names of things on GitHub, and of their states.
rules:
  pull:
    - pr | pull request | pull-request | pull | merge request | 피알 | 풀리퀘 | 풀리퀘스트 | pull request pr | 풀리퀘스트 pr
  # In English only the plural is a list: "open PR" and "open issue" may ask for a new one.
  pulls:
    - pr (queue | backlog) | prs | pr's | pull requests | pull-requests | pulls | merge requests | pr list | pull request list | pull requests prs
    - <pull> [만] {language=ko}
  issue:
    - issue | ticket | 이슈 | 티켓
  issues:
    - issues | tickets | issue list | <issue> [만] {language=ko}
    - (bugs | bug (issues | tickets | reports) | (버그 | bug) [<issue>] {language=ko}) {label=bug}
    - (p0 {label=p0} | p1 {label=p1} | p2 {label=p2} | enhancement {label=enhancement}) (issues | <issue> {language=ko})
    - p0s {label=p0} | p1s {label=p1} | (p0 {label=p0} | p1 {label=p1} | p2 {label=p2}) bugs {also_label=bug}
    - good first issues {label=good first issue} | help wanted issues {label=help wanted}
  numbered:
    - "[number] [#] {number} [번]"
  the_pull:
    - <pull> <numbered> | ({number} 번 | [#] {number} {language=ko}) <pull> | /pull {number}
    - "# {number} <pull> | <pull> # {number}"
  # Where only a pull request can be meant, its number is enough.
  a_pull:
    - "<the_pull> | # {number} | {number} 번"
  the_issue:
    - <issue> <numbered> | ({number} 번 | [#] {number} {language=ko}) <issue> | /issues {number}
    - "# {number} <issue>"
  the_run:
    - "[workflow | ci | actions | 워크플로 | 워크플로우] (run | 런 | 실행) [id] <numbered> | /actions /runs {number}"
  the_file:
    - "{path:file} | (readme | 리드미) {path=README.md}"
  commits:
    - commits | commit (history | log | list) | git log | (commit | 커밋) [기록 | 이력 | 히스토리 | 로그] {language=ko}
  release:
    - release | 릴리스 | 릴리즈
  ci:
    - ci [/ cd] [build | pipeline | run] | ci/cd | build[s] | pipeline[s] | [github] actions | [[github] actions | ci] workflow[s] [run] | checks | (ci | status) checks
    - "[ci] (빌드 | 파이프라인) | 액션 | [actions | ci] (워크플로 | 워크플로우) | ci (체크 | 검사)"
  runs:
    - "[[ci | actions] workflow | ci | [github] actions | action] runs | [ci] builds | pipelines"
    - (<ci> [실행 | 런] [기록 | 이력 | 결과]) {language=ko}
  alerts:
    - alerts | warnings | (alert | 알림 | 경고 | 알럿 | 얼럿) {language=ko}
  status:
    - "[current | overall] (status | state)"
    - 상태 | 상황 | 현황 | 어떤 (상태 | 상황) <ko_is> | 진행 상황
  details:
    - details | detail | info | information | 내용 | [대한] (정보 | (상세 | 세부) [내용 | 정보]) | (full | detailed) (details | information)
  comments:
    - comments | discussion | conversation | thread | 댓글 | 코멘트 | 논의
  severity:
    - (critical {severity=critical} | high {severity=high} | medium {severity=medium} | low {severity=low}) [severity | 등급]
    - 심각도 (critical {severity=critical} | high {severity=high} | medium {severity=medium} | low {severity=low}) 인
    - critical-severity {severity=critical} | high-severity {severity=high} | medium-severity {severity=medium} | low-severity {severity=low}

  open:
    - "[still] open | opened {language=ko} | outstanding | unresolved | active {doubt=yes} | in flight | (remain | remaining) open"
    - "[아직] (열린 | 열려 있는 | 오픈 [된 | 상태 [인]] | 안 닫힌 | 미해결 | 해결 안 된 | 남은 | 남아 있는)"
    - 오픈 (되어 | 돼) 있는
    - 해결되지 않은
  said_open:
    - <open> {said_open=yes}
  closed:
    - closed | 닫힌 | 종료된 | 클로즈된
  merged:
    - merged | landed | shipped {doubt=yes} | (머지 | 병합 | merge) 된 | 합쳐진
  created:
    - opened | created | filed | submitted | raised | reported | came in
    - "[새로] (올라온 | 생성된 | 등록된 | 만들어진 | 열린 | 생긴 | 들어온 | 오픈된)"
  stale:
    - stale | inactive | idle | abandoned | stalled | neglected | 방치된 | 스테일 | 오래 (방치된 | 묵은) | 방치되고 있는 | (한참 | 오래) 안 건드린 | 멈춰 있는 | 정체된 | [오랫동안] (업데이트 | 활동) 없는
  oldest:
    - (oldest | [가장 | 제일] 오래된) {oldest=yes}
  idle_after:
    - (with no | without) recent (activity | updates)
    - (with no | without | [have] had no | have no) (activity | updates) (for | in) <idle_time>
    - no (activity | updates) (for | in) <idle_time>
    - "[<that_are>] (inactive | idle | untouched | stale | sitting [around | idle]) (for | in) <idle_time>"
    - ((not | haven't) (updated | touched | moved | (had | seen) (activity | updates)) | nobody touched) (for | in) <idle_time>
  idle_before:
    - <idle_time> (이상 | 넘게 | 동안 | 째) (방치된 | (업데이트 | 활동) 없는 | 업데이트 안 된 | 안 움직인 | 움직임 없는 | 멈춰 있는)
    - <idle_time> (이상 | 넘게 | 동안) [동안] (업데이트 | 갱신) 되지 않은
  passing:
    - passing | passed | succeeding | successful | working | good | fine | green | ok | okay | healthy | failing | red | broken
  failing:
    - fail | failing | failed | red | broken | break | breaking
  ko_passed:
    - 잘 (돌고 <ko_exists> | 돌아가 | 돼 | <ko_done>) | 문제 없 <ko_past> | 깨져 <ko_exists> | (통과 | 성공 | 실패) [했 <ko_past> | (하고 | 중) (<ko_exists> | <ko_is>) | <ko_done> | 여부] | 깨졌 <ko_past> | (초록 | 초록불 | 그린 | 정상) [<ko_is>] | [돌아가는 거] 괜찮아
    - "[모두 | 다] [정상적으로] (통과 | 성공) (했 <ko_past> | <ko_done> | (하고 | 중) (<ko_exists> | <ko_is>) | 하는지 | 상태 <ko_is>) | 괜찮 (나 | 은지 | 은가) | (끝났 | 완료됐) <ko_past>"
    - 상태 (정상 | 성공 | 통과) <ko_is>
  why:
    - why [did | is | does | was | has | are | 's]
  ko_failed:
    - (실패했 | 깨졌 | 터졌) <ko_past> | 실패 (해 | 하지 | 하나 | 야) | (실패한 | 실패하는 | 깨진 | 깨지는 | 터진) (거 | 건) <ko_is>
    - (빨간불 <ko_is> | 실패한 건지 | 실패하는지 | 깨진 건지)
  ko_why_failed:
    - 왜 <ko_failed>
    - (실패 | 실패한 | 실패하는 | 깨진 | 터진) (이유 | 원인) [분석 [해 <ko_give>] | 설명해 <ko_give> | 봐 [<ko_give>]]
    - (실패했 | 깨졌 | 터졌) 는데 ((이유 | 원인) [봐 [<ko_give>] | 분석해 <ko_give>] | 왜 (그래 | 그런지 | 그런 거 <ko_is>))
  ko_explain:
    - (설명 | 분석) [해 [<ko_give>] | <ko_please>] | (무슨 | 어떤) 내용 <ko_is> | 뭐 (대한 | 관한) 거 <ko_is>

  # What a list of pull requests or issues can be narrowed by, before and after its noun.
  pull_filter_before:
    - <authors> | <label_before> | <base_name_before>
  pull_filters:
    - ([<by_author>]; [<with_label>]; [<into_base>])
  among:
    - 중 [에서 | 에]
  # Where the verb leaves no doubt that a bare number is a pull request.
  pull_number:
    - <a_pull> | {number}
  defined:
    - defined | configured | available | set up
  # In a thread about a pull request, all of this can go without saying.
  to_the_pull:
    - (in | on | of | for | by) <a_pull>
