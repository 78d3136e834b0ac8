description: The default branches whose CI is not passing, across an owner's repositories.
patterns:
  - ((default | main) branches; red | failing | broken; [<across> | (in | for | at) {org:user}])
  - ((repos | repositories); (red | failing | broken) [<ci>] | <ci> (red | failing | broken)) [on (default | main) branch[es]] [<across> | (in | for | at) {org:user}]
  - (repos | repositories) [with] (red | failing | broken) <ci> [on [their] default (branch | branches)] [<across>]
  - "[{org:user} {unsure_org=yes}] (repos | repositories) [with | whose] [a] (red | failing | broken) default (branch | branches) [<across>]"
  - (<ci> [<status>] | <status> of <ci> | <ci> <passing>) ([(of | for | on) [all] default branches]; <across>)
  - "[<across> | {org:user} (에서 | 의)] ([기본 브랜치]; [<ci>]) (깨진 | 실패한 | 실패하는 | 실패 중인 | 실패하고 있는 | 빨간 | 빨간불 인) (<repository_word> | 기본 브랜치) [<list>]"
  - <across> [기본 브랜치] <ci> (<status> | <ko_passed>)
  - (repos | repositories) (whose | where) (default (branch | branches) [<ci>] | <ci> [on default branch]) (red | failing | broken) [<across>]
  - <repository_word> <among> [기본 브랜치] <ci> (깨진 | 실패한 | 실패 중인 | 실패하고 있는) (<repository_word> | <ko_thing>) [<list>]
plan:
  - id: branches
    tool: ci
    arguments: {owner: "{{ org }}"}
shows: [name, workflow, link, date, state, status, conclusion, branch]
answer: "{{ embed(branches) }}"
instruction: Say which default branches fail and in which workflows.
tests:
  - request: Which default branches are red across acme?
    slots: {org: acme}
    calls: [ci]
    text: [acme/gateway main]
    max_cost_usd: 0
    expect:
      branches:
        arguments: {owner: acme}
        count: 7
        rows: [gateway#main failing, api#main passing, ..., web#main passing]
  - request: which default branches are red in acme
    expect:
      branches:
        arguments: {owner: acme}
        count: 7
        rows: [gateway#main failing, api#main passing, ..., web#main passing]
  - request: acme에서 빌드 깨진 저장소 있어?
    expect:
      branches:
        arguments: {owner: acme}
        count: 7
        rows: [gateway#main failing, api#main passing, ..., web#main passing]
  - request: which repos have failing CI in the acme org
    expect:
      branches:
        arguments: {owner: acme}
        count: 7
        rows: [gateway#main failing, api#main passing, ..., web#main passing]
  - request: acme 조직에서 기본 브랜치 CI 깨진 저장소 알려줘
    expect:
      branches:
        arguments: {owner: acme}
        count: 7
        rows: [gateway#main failing, api#main passing, ..., web#main passing]
near_misses:
  - which branches are red in acme/web
  - which default branches were red yesterday
