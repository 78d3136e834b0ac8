# {question} takes any words but these: a write, or the sign of a repository that it would pass over.
rules:
  not_in_question:
    - merge | close | reopen | approve | reject | assign | unassign | reassign | add | remove | delete | create | make
    - edit | update | fix | revert | rebase | squash | rerun | re-run | retry | restart | cancel | trigger | mark | set
    - post | reply | leave | comment | label | tag | request | submit | lock | rename | move | transfer | convert | push
    - ping | remind | notify | dismiss | write | resolve | cherry-pick | backport | apply | open (a | an | one) | file (a | an | one)
    - repo | repos | repository | repositories | 레포 | 리포 | 저장소
    - similar | duplicate | duplicates | other | 비슷 | 중복 | 다른
    - 해 (줘 | 주 | 줄) | 줘 | 주세요 | 주실 | 주시 | 줄래 | 줄 수 | 부탁 | 닫아 | 닫고 | 달아 | 남겨 | 붙여 | 바꿔 | 고쳐 | 만들어 | 지워
    - (머지 | 병합 | 승인 | 할당 | 삭제 | 재실행 | 취소 | 수정 | 추가 | 등록) (해 | 하고 | 하자)
  # Phrases that start with one of those words and are harmless.
  in_question:
    - merge (conflict[s] | status | state | date | commit) | (comment | label) (count | thread[s])
  asking:
    - who | whose | what | whats | which | when | where | why | how | is | are | was | were | did | does | has | have
    - whether | if | <show> | explain | describe | <summarise>
  ko_asking:
    - <ko_show> | <ko_question> | <ko_summarise> | <ko_explain> | 어 | 나 | 니 | 지 | 야 | 까 | 돼 | 죠 | 예요 | 인가 | 누구 | 언제 | 봐 <ko_give>
