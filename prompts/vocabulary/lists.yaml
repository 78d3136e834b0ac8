# Further filters and columns of the readers for issues and pull requests.
rules:
  condition_before:
    - approved {review=approved} | unreviewed {review=none} | non-draft {draft=no}
    - (failing | red) {checks=failing} | (green | passing) {checks=passing}
    - 승인 (된 | 받은) {review=approved} | 리뷰 (없는 | 안 된 | 안 받은) {review=none} | 변경 요청 (된 | 받은) {review=changes_requested}
    - (ci | 빌드 | 체크) ((실패한 | 실패하는 | 깨진) {checks=failing} | 통과한 {checks=passing})
    - (ci | 빌드 | 체크) (실패 (하고 있는 | 중인) {checks=failing} | (성공한 | 통과된) {checks=passing}) | 승인 난 {review=approved}
    - 리뷰 (받지 (않은 | 못한) | 되지 않은) {review=none} | (드래프트 | 초안) (아닌 | 제외한) {draft=no}
    - 승인 (되었 | 됐) 지만 (머지 | 병합) (되지 않은 | 안 된) {review=approved} {only_open=yes}
  condition_after:
    - "[<that_are>] approved {review=approved} | (with | [that] have) changes requested {review=changes_requested}"
    - ((with | [that] have) no | without [a]) review[s] [yet] {review=none}
    - (with | [that] have) ((failing | failed | red) {checks=failing} | (passing | green) {checks=passing}) (checks | ci [checks] | builds)
    - <that_are> failing [ci | checks] {checks=failing} | failing (ci | checks) {checks=failing}
    - (excluding | without | except) drafts {draft=no} | <that_are> not draft[s] {draft=no}
    - approved (but | and) not merged {review=approved} {only_open=yes} | (not | haven't) (reviewed | received [a] review[s]) {review=none}
    - (where | whose) (ci [checks] | checks) (failing {checks=failing} | passing {checks=passing}) | marked as (draft | drafts) {draft=yes}
    # "Approved by mina" names no author.
    - (approved | marked as (draft | drafts) | changes requested | (not | haven't) reviewed | (with | without) (changes requested | [no | a] review[s]) | no review[s]) (by | from) <person> {ambiguous=yes}
    - ready for review not drafts {draft=no}
  pull_columns:
    - "? (with | including | and) [their] <pull_column> [[and] <pull_column> [[and] <pull_column>]]"
  pull_column:
    - size[s] {with_size=yes} | (ci | check | checks) <status> {with_checks=yes} | review <status> {with_reviews=yes}
    - 크기 {with_size=yes} | (ci | 체크) (상태 | 결과) {with_checks=yes} | 리뷰 (상태 | 현황) {with_reviews=yes}
    - (ci (checks | results | check <status>) | check results) {with_checks=yes} | approval <status> {with_reviews=yes}
    - (ci and review | review and ci) (<status> | statuses) {with_checks=yes} {with_reviews=yes}
    - ((reviews | approvals) [and] ci [checks | <status>] | ci [checks | <status>] [and] (reviews | approvals)) {with_checks=yes} {with_reviews=yes}
  unlabelled_before:
    - (unlabeled | unlabelled | <label_word> 없는) {unlabelled=yes}
  unlabelled_after:
    - ((with | [that] have) no | without [a]) label[s] {unlabelled=yes}
  in_milestone:
    - (in | for) (milestone {milestone:label} | {milestone:label} milestone)
  per_group:
    - (per | (grouped | broken down | counted) by | for each | in each) <group_name>
  group_name:
    - author {group=author} | assignee {group=assignee} | label {group=label} | milestone {group=milestone}
    - (repo | repository) {group=repository}
  ko_per_group:
    - 작성자별 {group=author} | 담당자별 {group=assignee} | 라벨별 {group=label} | (저장소별 | 레포별) {group=repository}
  ko_tally:
    - (개수 | 수 | 건수 | 몇 (개 | 건 | 개씩 | 건씩) [<ko_is>]) [(집계 | 정리) [해 [<ko_give>] | <ko_please>]] | 집계 [해 [<ko_give>] | <ko_please>]
  # After a ranking, whose rows always have their counts.
  top_few:
    - "? top {count} [with [their] counts] | ? with [their] counts"
  team:
    - "{team:label} (team | 팀) | team {team:label}"
  doer:
    - <person> | <team>
  without_label:
    - (without | excluding | (not | don't) have) ({not_label:label} label | label {not_label:label}) | not (labeled | labelled) [as] {not_label:label}
  with_labels:
    - (labeled | labelled | tagged | with labels) [with] both {label} and {also_label:label}
  no_assignee:
    - unassigned | (with no | without [an] | no) assignee[s] | not assigned [to anyone]
  ko_no_assignee:
    - 담당자 (없는 | (지정 | 할당 | 배정) (되지 않은 | 안 된)) | 미할당 [된] | [아무 (에게도 | 한테도)] (할당 | 배정) (안 된 | 되지 않은)
  and_blockers:
    - "? ((and | or) [if not] | if not) [tell me | explain | list] (what | something | anything) (blocking | blocks) it [if anything]"
  merge_condition:
    - "[required | missing | failing] (reviews | approvals | checks) | (ci | check | review) status | ci [checks] | [merge] conflicts"
  merge_conditions:
    - "? [including | considering | such as] <merge_condition> [[and | or] <merge_condition> [[and | or] <merge_condition>]]"
  activity_parts:
    - "? (including | include) (<pulls> and issues | issues and <pulls>)"
