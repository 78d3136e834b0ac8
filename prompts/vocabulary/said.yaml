# Phrases that fill a likely reader's arguments, wherever they stand. An entry of references/ reads said('user').
rules:
  # With `excludes` nothing is fetched, since a phrase that is read alone may then mean its opposite.
  said:
    - "{dates} | <in_org> | <oldest> | <per_group> | <ko_per_group>"
    - (top | last | latest) {count} | {count} (latest | newest | most recent | oldest | 개 | 건)
    - (how many | count | total number | 몇 (개 | 건) | 개수) {how_many=yes}
    - <authors> | <by_author> | <my> | <team> | (did | has | is | was) {user} <said_doing>
    - "{user} (님 | 이 | 가) {dates} | {doer:user} [는 | 은] {dates} {language=ko}"
    - "(activity | work) (of | for | by) <person> | what {user} (did | worked | shipped)"
    - assigned to {assignee:user} | {assignee:user} [님] (한테 | 에게) (할당 | 배정) | (<no_assignee> | <ko_no_assignee>) {assignee=none}
    - reviewed by {reviewer:user} | {reviewer:user} (reviewed | 리뷰한) | (mention | mentions | mentioning) {mentioned:user}
    - (waiting (on | for) | awaiting | need | needs) (my {awaited=@me} | {awaited:user} 's) review | waiting (on | for) me {awaited=@me}
    - review requested (from | of) {awaited:user} | my review requested {awaited=@me} | {awaited:user} 리뷰 (해야 | 할)
    - (i (need | have) to review | (나 | 저) (한테 | 에게) 리뷰 | 내 리뷰) {awaited=@me}
    - <issues> | <with_label> | <label_before> | <with_labels> | <without_label> | <in_milestone>
    - <unlabelled_before> | <unlabelled_after> | <condition_before> | <condition_after> | <idle_after> | <idle_before>
    - older than <idle_time> {by_age=yes} | <stale> {stale=yes}
    - <into_base> | <base_name_before> | <branch_name> | <the_file> | {folder:folder} | <severities> | {number}
    - "{tag:version} | {tag:version} [<ref_word>] (and | to | with | 과 | 와 | 랑 | 이랑 | 부터) {last_tag:version}"
    - (except | excluding | other than | not | never | haven't | hasn't | aren't | isn't | wasn't | weren't) {excludes=yes}
    - (before | until | 빼고 | 제외 | 말고 | 아닌 | 않은 | 까지 | 이전) {excludes=yes}
  said_doing:
    - work | working | worked | up to | ship | merge | open | close | commit | do
