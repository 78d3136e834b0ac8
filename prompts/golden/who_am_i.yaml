description: Whose GitHub account is in use.
patterns:
  - who am i [logged in as | signed in as | authenticated as] | whoami | my [github] (username | login | account | profile)
  - (내 | 제) [github] (계정 | 아이디 | 프로필) [정보] | (나 | 내 | 저) 누구 [<ko_is> | 로 로그인 (돼 | 되어)]
plan:
  - {id: me, tool: get_me}
answer: |
  {{ link(me, me.login) }} {{ me.get('name') }}
tests:
  - request: Who am I?
    calls: [get_me]
    text: [mina]
    expect: {me: {rows: [mina]}}
  - request: 내 깃허브 계정 뭐야?
    expect: {me: {rows: [mina]}}
