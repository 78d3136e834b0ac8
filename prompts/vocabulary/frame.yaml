# What may stand round and within every pattern. Nothing here may change what a request asks for.
rules:
  filler:
    - the | please | pls | plz | kindly | just | quickly | currently | any | our | right now | at the moment
    - is | are | 's | there | do | does | we | have | has | been | got | that | which | some | actually | still | yet
    - already | at present | these days | real quick | rn | atm | for us
    - 좀 | 혹시 | 지금 | 현재 | 한번 | 우리 | 저희 | 빨리 | 어떤 | 무슨 | 뭐 | 아직 | 그냥 | 일단 | 깃허브 [에서] | 깃헙 [에서] | github 에서 | on github
    - github | presently | as of now | 현재 기준 [으로]
  # Particles that people also write apart from a Latin word.
  anywhere:
    - 들 | 에 | 에서 | 의 | 을 | 를 | 은 | 는
  # Passed over only when joined to the word before: a lone 이 means "this".
  # 도, 만, 나 and 랑 are missing on purpose, since they add or limit something.
  particle:
    - 이 | 가 | 들 | 요
  opening:
    - "[<greeting>] [<polite>] [<show> [what | if | whether] | <summarise> [what] | if | whether] [[a] [quick | full | complete] list of]"
    - (사용자 | 유저) (가 | 는) {language=ko}
    # Not in English, where an unknown first word is more often a verb.
    - "{repo:repository} {unsure=yes} {language=ko}"
    - "[<greeting>] [<polite>] <show> <fields> and <field> (of | for)"
    - "[<greeting>] [<polite>] (look (in | at | through) | go to | check | search | query) and <show>"
  closing:
    - "[are there | do we have | does have | we have | there are | exist | exists | now | so far | again | i should know about | <and_summarise>] ([<order>]; [<fields_wanted>]; [<limited>]) [<thanks>]"
    - "([<order>]; [<ko_fields_wanted>]) (<ko_show> | <ko_question> | <ko_summarise> | <ko_relayed>) [<thanks>]"
    - "[<order>] [<ko_show> | <ko_question> | (조회 | 확인 | 검색) (하고 | 해서 | 하여) | 찾아 [서] | 가져와서] <ko_fields_wanted> [<ko_show>] [<thanks>]"
    - "[<order>] <ko_if_any> [<list>] [<ko_fields_wanted>] <ko_show>"
    - <order> [{count} (개 | 건) [만]] [<ko_show>] {language=ko}
  ko_relayed:
    - (요청 | 궁금해 | 원 | (알고 | 보고 | 확인하고) 싶어) (했습니다 | 합니다 | 함 | 해 | 하고 있습니다)
  # A second frame, both halves of which must be there: alone, "for me" may mean "mine".
  favour:
    - "[<greeting>] (can | could | would | will) you (<show> [what] | <summarise>) [[a] list of]"
  favour_closing:
    - for me [<thanks>]
  greeting:
    - hi | hey | hello | ok | okay | so | yo | good morning | quick question
    - 안녕 | 안녕하세요 | 저기 | 그럼
    - now | morning | great | thanks | thank you | 이제
  polite:
    - (can | could | would | will) you [help me] | (can | could | may) i | need | let me | lemme | let's | help me
    - i (want | need | would like | 'd like) [you] [to] | do you know | (do | would) you mind
    - i (was wondering | wonder | 'm curious | wanna | 'd love to)
    - user (wants | would like | needs | asked | asks | asking) [to | for | about]
    - i ('m | am) (looking | trying) (for | to) | (could | can) i get | would it be possible to | (it would | it 'd) be great if you could
  show:
    - (show | get | give | fetch | find | list | grab | retrieve | provide | return | enumerate | identify | determine) [me | us] | tell (me | us) [about] | know
    - (let me know | find out | figure out | showing [me] | listing | checking | share | send me | pull)
    - list out | display | print | view | see | check | look (up | at) | (pull | bring) up | have
    - (what | which) [is | are | 's | was | were] | whats | (is | are | were) there | was | were | do we have | does have | which of
    - search for | look for | query | obtain | calculate | compute | (verify | confirm | check) [to see] (if | whether) | check for | check on | take a look at
    - report (on | whether | if)
  summarise:
    - (summarize | summarise | recap | sum up | tldr | tl dr) [of] {summary=yes}
    - "[give me | get me | write] [a | an] [quick | short | brief] (summary | overview | rundown | recap | gist) of {summary=yes}"
  and_summarise:
    - (summary | summarized | summarised | and (summarize | summarise) (them | it)) {summary=yes}
  thanks:
    - "? (thanks | thank you | thx | ty | please | 감사합니다 | 고마워 | 고맙습니다 | ㅠㅠ | ㅎㅎ)"
  ko_give:
    - 줘 | 줄래 | 주세요 | 주실래요 | 주시겠어요 | 주시겠습니까 | 주십시오 | 주겠어 | 주시죠 | 줄래요 | 달라 | 주라 | 줘라 | 줘봐 | 봐 | 봐줘 | 봐주세요
    - (줄 | 주실) 수 <ko_exists> | (주시면 | 주면) (감사하겠습니다 | 좋겠어 | 고맙겠어)
    - 주시기 바랍니다 | 주시길 바랍니다 | 주시겠어 | 주실래 | 주세여 | 주삼
  ko_please:
    - 부탁 [해 | 합니다 | 드려 | 드립니다 | 할게 | 드릴게]
  # No bare 해 줘 or 부탁해: after 머지, 커밋 or 릴리스 they ask for a write. Nor 열어 줘, which also creates.
  ko_show:
    - (보여 | 알려 | 찾아 | 가져와 | 가져다 | 뽑아 | 불러와 | 띄워 | 말해 | 모아 | 추려) [<ko_give>]
    - (확인 | 조회 | 검색 | 나열 | 출력 | 표시 | 리스트업 | 체크) [해 [<ko_give>] | <ko_please> | 하고 싶어]
    - 줘 | 주세요 | 보자 | 볼래 | (볼 | 알) 수 <ko_exists> | (보고 | 알고) (싶어 | 싶습니다 | 싶은데)
    - 궁금해 | 궁금합니다
    - (계산 | 집계 | 제공 | 반환 | 파악) 해 [<ko_give>] | (확인 | 조회) (해서 | 하여 | 하고 | 후) (알려 | 보여) <ko_give> | (찾아서 | 가져와서) [목록 으로] (알려 | 보여) <ko_give> | 목록 으로 (보여 | 알려) <ko_give>
  ko_exists:
    - 있어 | 있나 | 있니 | 있지 | 있음 | 있냐 | 있죠 | 있을까 | 있습니까 | 있는지
  ko_is:
    - 야 | 지 | 예요 | 에요 | 임 | 냐 | 니 | 죠 | 인가 | 입니까 | 였어 | 였지 | 였나 | 인데 | 인지 [<ko_show>]
  ko_question:
    - "[뭐 | 뭐뭐 | 무엇 | 어떤 (게 | 거 | 것)] (<ko_exists> | 있는지 (<ko_show> | 봐 <ko_give>) | 있던가)"
    - "[(떠 | 와 | 올라와) 있는 <ko_thing>] 있었 <ko_past> | (들어 | 올라와 | 떠 | 쌓여) <ko_exists>"
    - (남았 <ko_past> | 남아 <ko_exists> | 남아 있는 <ko_thing> <ko_exists>) {only_open=yes}
    - (떠 | 와 | 올라와) 있는 <ko_thing> <ko_exists> | [뜬] <ko_thing> <ko_exists>
    - (뭐 | 무엇 | 어떤 거) <ko_is> | 뭔가 | 뭔지 [<ko_show>] | 어때 | 어떤가 | 어떤지 [<ko_show>] | 어떻게 (돼 | 되나 | 되지 | 되는지 [<ko_show>] | <ko_done>)
    - 무엇인지 [<ko_show>] | (<ko_exists> | 있는지) 여부 <ko_show>
  ko_summarise:
    - "[간단히 | 간단하게 | 간략히 | 간략하게 | 짧게 | 한 줄로 | 세 줄 [로]] (요약 | 정리 | 브리핑) [해 [<ko_give>] | 해서 <ko_show> | <ko_please>] {summary=yes}"
  # Endings of 되다 in a question about the past.
  ko_done:
    - (됐 | 되었) (어 | 나 | 니 | 지 | 음 | 습니까 | 는지 [여부])
  ko_past:
    - 어 | 나 | 니 | 지 | 음 | 죠 | 습니까 | 는지 [여부]
  ko_if_any:
    - 있으면 | 있다면 | 있는지 (확인 | 조회) (하고 | 해서) [있으면 | 있다면]
never_names: >-
  whole entire wrong incorrect correct right different certain specific particular whichever whatever
  a an the no not never non none nor without except excluding but and or only other others any all every each some
  this that these those it its them their his her my me mine our your i we you they he she who what which
  is are was were be been has have had do does did in on of for from to by with as at into about than then
  same one two multiple several more less missing someone somebody anyone anybody nobody everyone everybody
  yesterday today tomorrow last here there label labels please
  before after until till since when where why how also too both either neither over under between earlier later
