# Further filters and columns of the readers for issues and pull requests.
rules:
  condition_before:
    - approved {review=approved} | unreviewed {review=none} | non-draft {no_drafts=yes}
    - (failing | red) {checks=failing} | (green | passing) {checks=passing}
    - 승인 (된 | 받은) {review=approved} | 리뷰 (없는 | 안 된 | 안 받은) {review=none} | 변경 요청 (된 | 받은) {review=changes_requested}
    - (ci | 빌드 | 체크) ((실패한 | 실패하는 | 깨진) {checks=failing} | 통과한 {checks=passing})
  condition_after:
    - "[<that_are>] approved {review=approved} | (with | [that] have) changes requested {review=changes_requested}"
    - ((with | [that] have) no | without [a]) review[s] [yet] {review=none}
    - (with | [that] have) ((failing | failed | red) {checks=failing} | (passing | green) {checks=passing}) (checks | ci | builds)
    - <that_are> failing [ci | checks] {checks=failing} | failing (ci | checks) {checks=failing}
    - (excluding | without | except) drafts {no_drafts=yes} | <that_are> not draft[s] {no_drafts=yes}
  pull_columns:
    - "? (with | including | and) [their] <pull_column> [[and] <pull_column> [[and] <pull_column>]]"
  pull_column:
    - size[s] {with_size=yes} | (ci | check | checks) <status> {with_checks=yes} | review <status> {with_reviews=yes}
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
  team:
    - "{team:user} (team | 팀) | team {team:user}"
  doer:
    - "{user} | <team>"
