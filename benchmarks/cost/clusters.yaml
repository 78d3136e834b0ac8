# A cached definition is cheap and a missing one costs a turn, so the clusters overlap generously.
issues:
  keywords: '\b(issues?|bugs?|tickets?|assign\w*|labels?|milestones?|backlog)\b|#\d|이슈|버그|할당|담당|라벨|마일스톤'
  tools: [issue_read, list_issues, search_issues, list_label, get_label, pull_request_read, search_pull_requests,
    search_repositories]
pulls:
  keywords: '\b(prs?|pulls?|merg\w*|review\w*|approv\w*|drafts?|diff)\b|#\d|머지|병합|리뷰|승인|풀 ?리퀘'
  tools: [pull_request_read, list_pull_requests, search_pull_requests, get_file_contents, get_commit, get_job_logs,
    actions_list, search_repositories]
ci:
  keywords: '\b(ci|builds?|checks?|tests?|fail\w*|broken?|red|workflows?|actions|jobs?|logs?)\b|빌드|테스트|실패|깨[져졌지]|로그'
  tools: [actions_list, actions_get, get_job_logs, pull_request_read, list_commits, get_commit, get_file_contents,
    search_repositories]
code:
  keywords: '\b(files?|code\w*|src|readme|commits?|branch\w*|repos?|repositor\w*|language)\b|파일|코드|커밋|브랜치|레포|저장소|언어'
  tools: [get_file_contents, get_repository_tree, search_code, list_commits, get_commit, search_commits, list_branches,
    search_repositories]
releases:
  keywords: '\b(releas\w*|tags?|versions?|changelog|ship\w*)\b|릴리[스즈]|배포|버전|태그'
  tools: [get_latest_release, get_release_by_tag, list_releases, list_tags, get_tag, list_commits, search_pull_requests,
    search_repositories]
security:
  keywords: '\b(security|alerts?|dependabot|vulnerab\w*|cve|secrets?|scanning)\b|보안|취약|경고|시크릿'
  tools: [list_dependabot_alerts, get_dependabot_alert, list_code_scanning_alerts, get_code_scanning_alert,
    list_secret_scanning_alerts, get_secret_scanning_alert, search_repositories]
people:
  keywords: '\b(teams?|members?|collaborators?|users?|notifications?|discussions?)\b|팀|멤버|사용자|알림|토론|디스커션'
  tools: [get_me, get_teams, get_team_members, search_users, list_repository_collaborators, list_notifications,
    get_notification_details, list_discussions, get_discussion, get_discussion_comments, list_discussion_categories,
    search_repositories]
