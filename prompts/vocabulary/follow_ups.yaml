# What a request can say in a thread. Nothing here applies to a thread's first request.
rules:
  # Changes to the last query's slots. `rows` must be what that query listed, `instead` lets a filter
  # replace its earlier value, `as_author` says that `user` can only be an author, and `reply` holds only
  # after the question "Which repository?".
  refinement:
    - "[<of_them>] [<only>] ([<amount> {listed=yes}]; [<oldest>]; [<authors> | <ko_authors> {as_author=yes}]; [<label_before>]; [{dates}]; [(draft | 드래프트) {draft=yes}]; [<condition_before>]) <rows> [만] ([<by_author> {as_author=yes}]; [<with_label>]; [<into_base>]; [{dates}]) [<amount_after> {listed=yes}]"
    - (how many [of] [<them>] [in total] | count <them>) {how_many=yes} | [<them>] <amount_after> {listed=yes} | <them> {listed=yes} | <all> [<them>]
    - "[<only>] [<them>] <one_filter> [<them> | only | 만] | [<them> <among>] <one_filter> [<ko_thing>] [만]"
    - <what_about> (<one_filter> | <branch_name> | <a_pull> | <the_issue> | {number} | <in_org> | {repo:full_repository}) [instead] {instead=yes}
    - (<one_filter> | <branch_name> | <a_pull> | {repo:full_repository}) (instead | 은 | 는 | 도) {instead=yes}
    - "[<in>] {repo:full_repository} {instead=yes}"
    - "[it | <in> | i (mean | meant)] {repo:repository} [<repository_word>] [<ko_is> | 이야 | 이요 | 입니다] {reply=yes}"
    - "[<of_them>] [<only>] [<them>] <one_filter> [<them> | only | [<ko_thing>] [만] [필터링 [해 [<ko_give>] | 해서]]]"
    - how many [of] <them> [<rows>] <one_filter> {how_many=yes} | [<of_them>] <one_filter> <ko_thing> 몇 (개 | 건) [<ko_is>] {how_many=yes}
    - <oldest_first> | [<of_them> | <them>] <oldest> [one | <ko_thing>] {count=1} {language=en}
    - (<what_about> | <the_same>) [<in>] ([<repository_word>] {repo:full_repository} [<repository_word>] | {dates} | <branch_name>) [instead | too | as well] {instead=yes}
    - ({repo:full_repository} [<repository_word>] | {dates}) [대해 [서]] [도] (동일하게 | 똑같이 | 같은 방식으로) {instead=yes} | {repo:full_repository} <repository_word> (은 | 는 | 도) {instead=yes}
    - <what_about> <other_state> [ones] {instead=yes} | <other_state> <ko_thing> (은 | 는) {instead=yes}
    - "[<of_them>] ((머지 | 병합) 된 <ko_thing> [만 | 은 | 는] | <only> merged [<them>] | merged <them> [only]) {state=merged} {rows=pull}"
    - (get | have) <them> (assigned to {assignee:user} | approved | reviewed | passing | green | unassigned | <with_label>) {ambiguous=yes}
  rows:
    - <pulls> {rows=pull} | <issues> {rows=issue} | <commits> {rows=commit} | <runs> {rows=run} | <alerts> {rows=alert}
  one_filter:
    - "<authors> | (<by_author> | <ko_authors>) {as_author=yes} | ((mine | (내 | 제) (거 | 것)) {user=@me} | {user} [님] (거 | 것 | 꺼)) {whose=yes} | {dates}"
    - <with_label> | <label_before> | <into_base> | (bugs | 버그) {label=bug} | (drafts | 드래프트) {draft=yes} | <severity>
  only:
    - only | and only | now only | just
  them:
    - them | those | these | ones | 그 | 그거 | 그것 | 그중
  what_about:
    - "[and] (what | how) about | and | same [thing] | now | 그러면"
  # Words that name a subject of their own, so that a request with one leaves the thread's.
  another_subject:
    - <pulls> | <issues> | <alerts> | <release> | releases | tags | 태그 | branches | <repository_word> | repos | repositories
    - default | 기본 | 디폴트 | root | top-level | 루트 | 최상위 | discussions | 디스커션 | collaborators | 협업자 | stars | forks | 스타
    - vulnerabilities | 취약점 | notifications | team[s] | 팀 | <branch_word> <list> | workflows
    - merged | landed | (머지 | 병합) (된 | 한 | 내역) | happened | activity | 활동 | did {user} (do | work on)
  # Words that pick from the last list, so that a request with one may mean to keep its filters.
  narrowing:
    - only | just | ones | those | them | 만 | 그중 | <ko_thing>
  it:
    - it | its | this | this one | that one | 이거 | 그거 | 이것 | 그것 | 그게 | 이게
  this:
    - (this | that | the) [same] | [방금 | 아까] (이 | 그) | 해당 | 위
  other_state:
    - <closed> {state=closed}
  the_same:
    - "[do | run | repeat] same [thing | list | query | check | search]"
  of_them:
    - (of | from | among | in | out of) (<them> [<rows>] | <that_list>) [<show>]
    - (filter | narrow [down]) (<them> [<rows>] | that | <that_list>) [down] [to] [only] [show | include]
    - (<them> | 이 | 위 | 해당) [<rows>] <among> | (위 | 이 | 그 | 해당 | 이전 | 방금) (목록 | 결과) [<among>] | 여기서
  that_list:
    - (this | that | previous | above | same) (list | results) | (those | these) results
  going_on:
    - and | also | then | next | 그리고 | 그러면
  as_well:
    - too | as well | 도 [함께 | 같이] [<ko_show>]
  # Of a single pull request, "approved?" is a question and no filter.
  list_filter:
    - <condition_before> | <condition_after> | (draft | 초안) {draft=yes} | (no | exclude | hide) drafts {draft=no} | (드래프트 | 초안) (빼고 | 제외 [하고]) {draft=no}
    - (<no_assignee> | <ko_no_assignee>) {assignee=none} | assigned to {assignee:user} | {assignee:user} [님] (한테 | 에게) (할당 | 배정) 된 | <without_label>
    - (passing | green) (ci | checks) {checks=passing} | add <pull_column> [<for_each> [of them]] | <pull_column> <for_each> [of them]
    - (add | with | include | their) <row_column> [[and] <row_column>] [<for_each> [of them] | too | as well] | <row_column> 도 [같이 | 함께]
  row_column:
    - (labels | 라벨) {field_labels=yes} | (assignees | 담당자) {field_assignees=yes}

# Choices that rules gain while the thread is about one kind of subject. `subject` takes its number or branch.
about:
  pull_request:
    to_the_pull: ["{subject=yes}"]
    the_pull: ["[<it> | <this> <pull>] {subject=yes}"]
    greeting: [<going_on>]
    closing: [<as_well>]
  issue:
    the_issue: ["[<it> | <this> <issue>] {subject=yes}"]
    greeting: [<going_on>]
    closing: [<as_well>]
  run:
    the_run: ["[<it> | <this> (run | 런 | 실행)] {subject=yes}"]
  branch:
    branch_name: ["(it | (this | that | my | current | 이 | 그 | 내 | 현재) <branch_word>) {subject=yes}"]
    another_subject: [labels | 라벨 | 레이블]
  list:
    one_filter: [<list_filter>]
    another_subject: [<the_file> | labels | 라벨 | 레이블 | <newest> <commits>]
  file:
    another_subject: [<the_file> | files | labels | 라벨 | 레이블 | <ci> | <runs>]
  release:
    another_subject: [labels | 라벨 | 레이블]
