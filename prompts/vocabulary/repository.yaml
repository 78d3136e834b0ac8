# The repository may stand anywhere in a request, or nowhere.
rules:
  anywhere:
    - "[<in> | from | to | into | against] [[github] <repository_word>] {repo:full_repository} [[github] <repository_word>] ['s | <ko_within>]"
    - "[<in> | from | to | into] [my] ({repo:repository} <repository_word> | <repository_word> {repo:repository} {unsure=yes}) ['s | <ko_within>]"
    - "[<in> | from | to | into] [my] <name_that_is_a_word> <repository_word> ['s | <ko_within>]"
    # A bare name with no "repo" beside it may be a topic. Only the `repo` argument can settle that.
    - (<in> {repo:repository} | {repo:repository} (에 [있는] | 에서 | 의)) {unsure=yes}
    - <in> [this] <repository_word> | this <repository_word> ['s] | here | (이 | 현재) <repository_word> | 여기
    - <in> same <repository_word> | (같은 | 동일한 | 해당) <repository_word>
    - <in_org>
    - ((in | across) all [of] [my | accessible] (repos | repositories) [i (access to | can access)] | across (repos | repositories | github) | (모든 | 전체) <repository_word>) {everywhere=yes}
  in_org:
    - (in | across | for | of | within) [whole | entire] ({org:user} <org_word> | <org_word> {org:user}) | {org:user} <org_word> [전체]
    - (in | across) [all [of]] (repos | repositories) (in | of | within | under) ({org:user} <org_word> | {org:user} {unsure_org=yes})
    - "{org:user} <org_word> [내] (모든 | 전체) <repository_word>"
    - (across | in | for) all [of] {org:user} {unsure_org=yes}
    - (in | across) [all [of]] {org:user} ['s] (repos | repositories) {unsure_org=yes} | across {org:user} {unsure_org=yes}
  # Words of the patterns that are also common names. With "repo" after it, each is a name.
  name_that_is_a_word:
    - tests {repo=tests} | actions {repo=actions} | workflows {repo=workflows} | ci {repo=ci} | releases {repo=releases}
    - pipelines {repo=pipelines} | security {repo=security} | packages {repo=packages} | notifications {repo=notifications}
  org_word:
    - org | organization | organisation | 조직
  in:
    - in | for | on | of | at
  repository_word:
    - repo | repository | 레포 | 리포 | 저장소 | 레포지토리 | 리포지토리 | 레파지토리
  # 내 is also "my", so "acme/web 내 PR" goes to the agent.
  ko_within:
    - "[에] 있는 | 쪽 | 내 {ambiguous=yes}"
    - "[에] (존재하는 | 정의된)"
not_repositories: >-
  progress hold total general production prod triage backlog sprint milestone project projects org organization
  team teams repos repositories everything everywhere private public archived forked upstream fork forks
  blocked urgent important critical high low big large small long short approved rejected reviewed unreviewed
  conflicting conflict conflicts ready wip pending flaky broken duplicate external internal bot bots security
  weekend weekdays morning tonight night quarter q1 q2 q3 q4 january february march april may june july august
  september october november december windows linux macos mac ios android safari chrome firefox
  close reopen merge delete remove create make add update edit assign approve cancel rerun retry run mark
  dismiss lock clear archive publish push tag fix revert sort export compare search hide ignore exclude stop
  size age priority date name title type assignee reviewer owner component area popularity reactions
  access account anything approvals assigned available awaiting blocking branches change changed changelog
  changes code collaborators contents current default dependencies dependency deps diff directory discussions
  draft drafts errors failure failures feedback file files folder head inbox logs mention mentions mergeable
  merges new notes notifications old packages patch people read readme releases requested results review
  reviewers reviews root running secret secrets stars tags tests unassigned unread version vulnerabilities
  waiting
  mistake accident chance hand far category topic impact
  json csv markdown table detail korean english fun reference
  src/ lib/ app/ apps/ docs/ test/ tests/ packages/ pkg/ cmd/ internal/ scripts/ config/ services/ area/ kind/ type/
doubtful_names: >-
  customer client staff support qa design designer developer engineer intern maintainer contributor community
  vendor partner ops devops sre human robot ai frontend backend mobile web api infra platform product data legal
  finance sales admin manager lead newcomer outsider member tester theme module service effort risk urgency
  feature hotfix bugfix parent base target source remote local stable beta nightly legacy
usual_branches: >-
  main master develop development dev trunk staging gh-pages
  feature/ feat/ fix/ bugfix/ hotfix/ release/ releases/ chore/ refactor/ dependabot/ renovate/
