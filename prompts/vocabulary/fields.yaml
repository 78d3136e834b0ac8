# "… with links", "(number, title, author)", "Include the tag and date."
# A template answers only if its query `shows` each field; otherwise one model call does.
rules:
  fields_wanted:
    - "? [and | also] (with | along with | including | include | showing | show | give [me] | return | provide | list | tell me | i need) [<for_each>] <fields> [<for_each>]"
    - "? <for_each> (include | show | give [me] | return | provide | list) <fields>"
    - "? (with | including | include) a link {field_link=yes} <for_each> | ? count only {how_many=yes} | ? (just | only | (give | return | need) [me] (just | only)) count {how_many=yes}"
    - "? and (summarize | summarise) [its] [release] (notes | changes) {summary=yes} | ? (summarize | summarise) [release] (notes | changes | it | them | each) {summary=yes}"
    - "[and] (its | their) <fields> | ? <field> [and] <fields> [only | <for_each>]"
  ko_fields_wanted:
    - "? [각 [<pull> | <issue>]] <fields> [도 | 만 | 과 | 와 | 랑 | 이랑 | 까지] (포함 [해 [<ko_give>] | 해서 | 하여] | 함께 | 같이)"
    - "? <field> [과 | 와 | 랑 | 이랑 | 및] <fields> [만]"
  newest_first:
    - "? ([sorted | ordered] [by] <newest> first | (sorted | ordered) by (<newest> | (creation | created) [date] (descending | desc | <newest> first)) | 최신순 [으로]) {field_newest_first=yes}"
  for_each:
    - (for | of | to) each [one | <pull> | <issue> | commit | release | run | alert] | each ['s | <pull> 's | <issue> 's] | to (it | them) | if any | if available
  fields:
    - <field> [<next_field> [<next_field> [<next_field> [<next_field> [<next_field> [<next_field> [<next_field>]]]]]]]
  next_field:
    - "[and | 과 | 와 | 랑 | 이랑 | 및] <field>"
  field:
    - "[its | their | a {doubt=yes}] [<pull> | <issue> | commit | release | 커밋] <field_name>"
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
