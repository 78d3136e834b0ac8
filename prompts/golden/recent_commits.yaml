description: The latest commits, by branch or author.
subjects: [branch]
patterns:
  - ([<on_branch> | <on_default>]; [<authors> | <my>]; [<amount> | <newest>]) <commits> ([<on_branch> | <on_default>]; [by {user} | <from_user>]) [<amount_after>]
  - ([<on_branch> | <on_default>]; (last | latest | newest | most recent | head) commit {language=en} | 마지막 커밋) {count=1}
  - (who made | when was) (last | <newest>) commit [<on_branch> | <on_default>] {count=1}
  - /commits [{branch}]
  - "[<branch_name>] 마지막 커밋 (누가 했 <ko_past> | 언제 [<ko_is>]) {count=1}"
  - what (committed | changed | pushed) ([<on_branch> | <on_default>]; recently | lately) | what new <on_branch> | <newest> changes [<on_branch> | <on_default>]
  - what {user} (committed | pushed) (recently | lately) [<on_branch> | <on_default>]
  - (<branch_name>; 최근) (들어간 | 올라온) <commits> [<amount_after>] | {user} [님] 최근 (한 | 올린) <commits> [<amount_after>]
  - who (committing | committed) [recently | lately] {doubt=yes}
plan:
  - id: commits
    tool: commits
    arguments:
      ref: "{{ branch }}"
      author: "{{ user }}"
      limit: "{{ 100 if everything else count or 10 }}"
shows: [newest_first, sha, message, author, link, date]
answer: "{{ embed(commits) }}"
instruction: Summarise what these commits change, grouped by theme.
tests:
  - request: recent commits in acme/web
    calls: [commits]
    text: [Latest commits]
    max_cost_usd: 0
    expect: {commits: {arguments: {limit: 10}, rows: [97e68d8, 07d9b4d, ..., 6fadc3d]}}
  - request: show the last 5 commits on main in acme/api
    slots: {repo: acme/api, count: 5, branch: main}
    expect: {commits: {arguments: {ref: main, limit: 5}, rows: [6d27a19, 57da8b3, ..., bb371c8]}}
  - request: What's the latest commit on acme/web?
    expect: {commits: {arguments: {limit: 1}, rows: [97e68d8]}}
  - request: acme/web main 최근 커밋 10개 보여줘
    expect: {commits: {arguments: {ref: main, limit: 10}, rows: [97e68d8, 07d9b4d, ..., 6fadc3d]}}
  - request: https://github.com/acme/web/commits/main
    expect: {commits: {arguments: {ref: main, limit: 10}, rows: [97e68d8, 07d9b4d, ..., 6fadc3d]}}
  - request: all commits by jihoon in acme/web
    expect:
      commits: {arguments: {author: jihoon, limit: 100}, count: 21, rows: [97e68d8, 07d9b4d, ..., 3e5022a]}
near_misses:
  - recent commits in acme/web that mention login
  - how many commits are in acme/web
  - acme/web에 커밋해줘
