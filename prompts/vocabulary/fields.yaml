# "… with links", "(number, title, author)", "Include the tag and date."
# A template answers only if its query `shows` each field; otherwise one model call does.
rules:
  fields_wanted:
    - "? [and | also] (with | along with | including | include | showing | show | give [me] | return | provide | list | tell me | i need | report | display | together with) [<for_each>] <fields> [<for_each>]"
    - "? [and] <for_each> (include | show | give [me] | return | provide | list | tell me) <fields>"
    - "? (with | including | include) a link {field_link=yes} <for_each> | ? count only {how_many=yes} | ? (just | only | (give | return | need) [me] (just | only)) count {how_many=yes}"
    - "? and (summarize | summarise) [its] [release] (notes | changes) {summary=yes} | ? (summarize | summarise) [release] (notes | changes | it | them | each) {summary=yes}"
    - "[and] (its | their) <fields> | ? <field> [and] <fields> [only | <for_each>]"
    - "? (with | along with | including | include) <fields> <for_each> and <fields>"
  ko_fields_wanted:
    - "? [각 [<pull> | <issue> | 커밋 | 항목] [마다 | 별로]] <fields> [정보] [도 | 만 | 과 | 와 | 랑 | 이랑 | 까지] ([함께] 포함 [해 [<ko_give>] | 해서 | 하여] | 함께 | 같이)"
    - "? [각 [<pull> | <issue> | 커밋 | 항목]] <field> [과 | 와 | 랑 | 이랑 | 및] <fields> [만]"
    - (과 | 와 | 및) 각 [<pull> | <issue>] <fields>
  order:
    - "? ([sorted | ordered] [by] <newest> first | (sorted | ordered) by (<newest> | (creation | created) [date] (descending | desc | <newest> first)) | 최신순 [으로]) {field_newest_first=yes}"
    - <oldest_first>
    - "? [<sorted>] [<creation>] [from] (<newest> first | newest to oldest | (최신 | 최근 생성) 순 [으로] [<ko_sorted>]) {field_newest_first=yes}"
    - "? (<sorted> ([last | most recently | recently | most recent] (updated | update) [date | time]) [descending | first | <newest> first] | most recently updated first | 최근 (업데이트 | 수정) [된] 순 [으로] [<ko_sorted>]) {order=updated}"
    - "? (<sorted> severity | 심각도 순 [으로] [<ko_sorted>]) {field_severest_first=yes}"
  for_each:
    - (for | of | to) each [one | <pull> | <issue> | commit | release | run | alert | check] | each ['s | one 's | <pull> 's | <issue> 's] | to (it | them) | if any | if available
    - (per | for each | in each) file
  fields:
    - <field> [<next_field> [<next_field> [<next_field> [<next_field> [<next_field> [<next_field> [<next_field>]]]]]]]
  next_field:
    - "[and | 과 | 와 | 랑 | 이랑 | 및] <field>"
  field:
    - "[its | their | a {doubt=yes}] [<pull> | <issue> | commit | release | run | alert | 커밋] <field_name>"
    - a [direct] (link | url) {field_link=yes} | [its | their] <pull_column>
  field_name:
    - (number[s] | 번호) {field_number=yes} | (title[s] | 제목) {field_title=yes} | (name[s] | 이름) {field_name=yes}
    - (author[s] | who (opened | created | wrote | authored) (it | them | each [one]) | 작성자) {field_author=yes}
    - (link[s] | url[s] | 링크) {field_link=yes} | (date[s] | 날짜) {field_date=yes}
    - ((created | creation | opened) date[s] | date (created | opened) | 생성일 | 작성일) {field_created=yes}
    - ([last] (updated | update) (date[s] | time) | last updated | 수정일) {field_updated=yes}
    - ((merge | merged) date[s] | date merged | when (it | they | each) (was | were) merged | 머지 (날짜 | 일)) {field_merged=yes}
    - ((publish | published | publication | release) date[s] | when [it] was [it] (published | released) | 배포일 | 게시일 | 릴리스 날짜) {field_published=yes}
    - (state | 상태) {field_state=yes} | status {field_status=yes} | draft (status | state) {field_draft=yes}
    - (tag [name] | version | 태그 | 버전) {field_tag=yes} | ([short] (sha[s] | hash | hashes) | 해시) {field_sha=yes}
    - version number {field_tag=yes} | (message[s] | 메시지) {field_message=yes} | (label[s] | 라벨) {field_labels=yes}
    - (assignee[s] | 담당자) {field_assignees=yes} | (reviewer[s] | 리뷰어) {field_reviewers=yes}
    - ([head | base | source | target] (branch | branches) | 브랜치) {field_branch=yes}
    - (severity | 심각도) {field_severity=yes} | (package [name] | 패키지) {field_package=yes}
    - (conclusion | result | 결과) {field_conclusion=yes} | workflow [name] {field_workflow=yes}
    - (description[s] | body | 설명 | 본문) {field_description=yes} | notes {field_notes=yes}
    - ([total] count | total | 개수) {field_count=yes} | (repo | repository | 저장소) [name] {field_repository=yes}
    - (additions | deletions | line counts | lines (added | removed | changed)) {field_lines=yes}
    - ((failing | failed) (job[s] | step[s] | test[s]) [name[s]] | job [name[s]] | step | [root] cause | 원인) {field_failure=yes}
    - "[relevant | key] (error[s] [message[s] | output | lines] | log [excerpt | lines | output] | 에러 [메시지]) {field_error=yes}"
    - "[short | brief | one-line] summary {field_summary=yes} | reason {field_reason=yes} | (time | timestamp[s] | age) {field_time=yes}"
    - when (it | they | each) [was | were] (opened | created) {field_created=yes} | (생성 | 작성) (날짜 | 일자 | 일시) {field_created=yes}
    - (배포 | 게시 | 발행 | 출시 | 릴리스 | 릴리즈) (날짜 | 일자 | 일) {field_published=yes} | (머지 | 병합) (날짜 | 일 | 일자 | 일시) {field_merged=yes}
    - author (login[s] | username[s] | name[s]) {field_author=yes} | html url[s] {field_link=yes} | 태그 (이름 | 명) {field_tag=yes}
    - (릴리스 | 릴리즈) 노트 {field_notes=yes} | (affected | vulnerable) package[s] {field_package=yes} | severity level[s] {field_severity=yes}
    - current (state {field_state=yes} | status {field_status=yes}) | 워크플로 [이름] {field_workflow=yes} | 저장소 명 {field_repository=yes}
    - advisory (summary | title) {field_summary=yes}
    - file (name[s] | path[s]) {field_path=yes}
    - date [it] [was] (published | released) {field_published=yes} | version tag {field_tag=yes} | number of (additions | lines (added | changed)) {field_lines=yes}
  oldest_first:
    - "? [<sorted>] [<creation>] [from] (oldest (first | to newest) | 오래된 (순 | 순서) [으로 | 대로 | 로] [<ko_sorted>]) {oldest=yes} | ? <sorted> oldest {oldest=yes}"
  sorted:
    - "[and] (sorted | ordered | sort [them] | order [them]) [by]"
  ko_sorted:
    - 정렬 [해서 | 하여 | 해 [<ko_give>]]
  creation:
    - (creation | created) [date] | 생성일 [기준]
  limited:
    - "? ((limited | limit [it | results]) to | up to | at most) {count} [results | items]"
