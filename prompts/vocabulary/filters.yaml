# Counts, people, labels and branches. A query whose plan does not read a slot never matches a request that fills it.
rules:
  count_phrase:
    - 한 {value=1} | (two | 두) {value=2} | (three | 세) {value=3} | (four | 네) {value=4} | (five | 다섯) {value=5}
    - six {value=6} | seven {value=7} | eight {value=8} | nine {value=9} | (ten | 열) {value=10} | twenty {value=20}
  user_phrase:
    - (me | i | myself | (current | authenticated) user | 내 | 제 | 나 | 저) {value=@me}
    - ((현재 | 인증된 | 로그인한) 사용자 | logged-in user) {value=@me}
  label_phrase:
    - 버그 {value=bug} | good first issue {value=good first issue} | help wanted {value=help wanted}

  newest:
    - latest | newest | recent | most recent | most recently | 최근 | 최신 | 가장 최근 | 제일 최근 | 가장 최신
  # Before the noun: "the last 5", "how many", "all".
  amount:
    - "[up to] {count} | up to {count} <newest> {any_state=yes} | top {doubt=yes} {count} [개 | 건] | [a] few {count=5} | <newest_few>"
    - (how many | [total] number of | [total] count [of]) {how_many=yes}
    - <all>
  # "The last 5", like those that someone "opened", are of any state.
  newest_few:
    - ((last | <newest>) {count} [개 | 건] | {count} <newest> | ([a] few <newest> | (last | <newest>) few) {count=5}) {any_state=yes}
  all:
    - (all [of] | 모든 | 전체) {everything=yes}
  # After the noun: "목록", "5개만", "몇 개야".
  amount_after:
    - "[<list>] [최대 | 상위 {doubt=yes} | <newest> {any_state=yes}] {count} (개 | 건) [만 | 정도] | [<list>] 하나만 {count=1}"
    - "[<list>] 몇 (개 | 건) (만 | 보여 [<ko_give>]) {count=5}"
    - ([총 | 모두] 몇 (개 | 건) [나] [<ko_is> | 이에요 | 이야 | 돼 | 되나 | 되는지] | [총 | 전체] (개수 | 갯수 | 수) [몇 개 <ko_is> | 세어 <ko_give>]) {how_many=yes}
    - count {how_many=yes}
    - "[<list>] (전부 | 모두 | 다 | 전체) [<list>] {everything=yes}"
    - <list>
  list:
    - list | (목록 | 리스트 | 현황 | 내역) [만 | <ko_please>]
  that_are:
    - "[that | which] (are | is | were | was | got | have been | has been) | that | which"
  ko_thing:
    - (것 | 거 | 게 | 건) [들] [만]

  my:
    - (my | [current | authenticated] user 's | 내 | 제 | 나의 | 저의) {user=@me}
  # With no particle after it, a Latin word in a Korean request may be a topic.
  ko_person:
    - "{user:mention} [님] | {user} (님 | 가 | 이 | 사용자) | 사용자 {user} | (내 | 제 | 나 | 저) {user=@me} | {user} {doubt=yes}"
  # `whose` marks a bare possessive: a person's issues are also those assigned to them.
  authors:
    - "({user} 's | {user:mention} [님] | {user} 님 의) {whose=yes}"
    - <ko_authors>
  ko_authors:
    - "<ko_person> (올린 | 만든 | 작성한 | 연 | 생성한 | 등록한 | 오픈한) {any_state=yes} | 작성자 {user} 인"
  by_author:
    - "[<that_are>] (opened | created | authored | made | submitted | raised | filed | reported) by <person> {any_state=yes}"
    - (by | author) <person> | <from_user> | (has | have) {user} (opened | created | filed) {any_state=yes}
    - "[that] {user} [have | has | 've] (opened | created | authored | submitted | filed) {any_state=yes}"
  # "From customers", "from support": what follows is often no login.
  from_user:
    - from ({user:mention} | me {user=@me} | {user} {doubt=yes})
  label_word:
    - label | 라벨 | 레이블
  label_before:
    - "{label} <label_word> [붙은 | 달린 | 있는 | 인 | 붙어 있는 | 달려 있는 | 지정된 | 설정된 | 적용된] | <label_word> {label} 인"
    - "{label} (labeled | labelled)"
  with_label:
    - "[<that_are>] (labeled | labelled | tagged) [as | with] {label}"
    - "[with | having | [that] have | carry | carrying] [a] label {label} | (with | having | [that] have) [a] {label} label"
  branch_word:
    - branch | 브랜치 | 브렌치
  branch_name:
    - "{branch:usual_branch} | 메인 [브랜치] {branch=main} | 마스터 [브랜치] {branch=master} | {branch} <branch_word> | <branch_word> {branch}"
  on_branch:
    - "[on | in | for | to | from | of] <branch_name>"
  base_name:
    - "{base:usual_branch} | {base:branch} <branch_word> | <branch_word> {base:branch}"
  base_name_before:
    - <base_name> (에 | 로 | 으로 | 대상 [으로]) [가는 | 향하는]
  into_base:
    - (into | to | against | targeting | [that] target) <base_name>
  person:
    - "[user] {user}"
  # Only for a plan that, given no branch, reads the default one.
  on_default:
    - "[on | in | for | to | from | of] (default | 기본 | 디폴트) <branch_word>"
