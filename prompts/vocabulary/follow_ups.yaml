# What a request can say in a thread. Nothing here applies to a thread's first request.
rules:
  # Changes to the last query's slots. `rows` must be what that query listed, `instead` lets a filter
  # replace its earlier value, and `reply` holds only after the question "Which repository?".
  refinement:
    - "[<only>] ([<amount> {listed=yes}]; [<oldest>]; [<authors>]; [<label_before>]; [{dates}]) <rows> ([<by_author>]; [<with_label>]; [<into_base>]; [{dates}]) [<amount_after> {listed=yes}]"
    - (how many [of] [<them>] [in total] | count <them>) {how_many=yes} | [<them>] <amount_after> {listed=yes} | <them> {listed=yes} | <all> [<them>]
    - "[<only>] [<them>] <one_filter> [<them> | only | 만] | [<them> <among>] <one_filter> [<ko_thing>] [만]"
    - <what_about> (<one_filter> | <branch_name> | <a_pull> | <the_issue> | {number} | <in_org> | {repo:full_repository}) [instead] {instead=yes}
    - (<one_filter> | <branch_name> | <a_pull> | {repo:full_repository}) (instead | 은 | 는 | 도) {instead=yes}
    - "[<in>] {repo:full_repository} {instead=yes}"
    - "[it | <in> | i (mean | meant)] {repo:repository} [<repository_word>] [<ko_is> | 이야 | 이요 | 입니다] {reply=yes}"
  rows:
    - <pulls> {rows=pull} | <issues> {rows=issue} | <commits> {rows=commit} | <runs> {rows=run} | <alerts> {rows=alert}
  one_filter:
    - "<authors> | <by_author> | mine {user=@me} | (내 | 제) (거 | 것) {user=@me} | {user} [님] (거 | 것 | 꺼) | {dates}"
    - <with_label> | <label_before> | <into_base> | (bugs | 버그) {label=bug} | (drafts | 드래프트) {draft=yes} | <severity>
  only:
    - only | and only | now only | just
  them:
    - them | those | these | ones | 그 | 그거 | 그것 | 그중
  what_about:
    - (what | how) about | and | same [thing] | now | 그러면
  # Words that name a subject of their own, so that a request with one leaves the thread's.
  another_subject:
    - <pulls> | <issues> | <alerts> | <release> | releases | tags | 태그 | branches | <repository_word> | repos | repositories
    - default | 기본 | 디폴트 | root | top-level | 루트 | 최상위 | discussions | 디스커션 | collaborators | 협업자 | stars | forks | 스타
    - vulnerabilities | 취약점 | notifications | team[s] | 팀 | <branch_word> <list> | workflows
    - merged | landed | (머지 | 병합) (된 | 한 | 내역) | happened | activity | 활동 | did {user} (do | work on)
  it:
    - it | its | this | this one | that one | 이거 | 그거 | 이것 | 그것 | 그게 | 이게
  this:
    - this | that | the | 이 | 그 | 해당

# Choices that rules gain while the thread is about one kind of subject. `subject` takes its number or branch.
about:
  pull_request:
    the_pull: ["[<it> | <this> <pull>] {subject=yes}"]
  issue:
    the_issue: ["[<it> | <this> <issue>] {subject=yes}"]
  run:
    the_run: ["[<it> | <this> (run | 런 | 실행)] {subject=yes}"]
  branch:
    branch_name: ["(it | (this | that | my | current | 이 | 그 | 내 | 현재) <branch_word>) {subject=yes}"]
    another_subject: [labels | 라벨 | 레이블]
  list:
    another_subject: [<the_file> | labels | 라벨 | 레이블 | <newest> <commits>]
  file:
    another_subject: [<the_file> | files | labels | 라벨 | 레이블 | <ci> | <runs> | <newest> <commits>]
  release:
    another_subject: [<the_file> | labels | 라벨 | 레이블 | <ci> | <runs> | <newest> <commits>]
