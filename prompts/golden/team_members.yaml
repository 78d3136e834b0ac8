description: The members of a team.
patterns:
  - (who [on | in] | [<all>] (members | people) (of | in | on) | who belongs to) ({team:label} team | team {team:label})
  - "{team:label} team ['s] members | how many (people | members) (in | on) {team:label} team {how_many=yes}"
  - ({team:label} | 플랫폼 {team=platform} | 보안 {team=security} | 백엔드 {team=backend} | 프론트엔드 {team=frontend} | 모바일 {team=mobile}) 팀 [속한 | 소속된] ((멤버 | 원 | 구성원) [<list> | 누구 [<ko_is>]] | 누구 [누구] | 누가)
plan:
  # With no organisation named, the caller's own is meant, if there is only one.
  - id: mine
    when: not org
    tool: get_teams
    require: mine | length == 1
  - id: members
    tool: get_team_members
    arguments: {org: "{{ org or mine[0].org }}", team_slug: "{{ team | lower }}"}
    # The tool gives the first 100 and does not say whether there are more.
    require: 0 < members | length < 100
shows: [count]
answer: |
  {{ org or mine[0].org }}/{{ team }}: {{ members | length }}{{ t(' members', '명') }}
  {{ names(members) if not how_many }}
tests:
  - request: Who is on the security team?
    calls: [get_teams, get_team_members]
    text: [lena]
    max_cost_usd: 0
    expect:
      mine: {count: 1, rows: [acme]}
      members: {arguments: {org: acme, team_slug: security}, count: 2, rows: [priya, lena]}
  - request: acme 조직 플랫폼 팀에 누구누구 있어요?
    expect:
      members: {arguments: {org: acme, team_slug: platform}, count: 4, rows: [yuna, tomasz, lena, omar]}
near_misses:
  - who on the security team reviews the most
