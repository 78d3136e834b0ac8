description: The commits of a date range, by branch or author.
patterns:
  - ([<on_branch> | <on_default>]; [<authors> | <my>]; {dates}) [올라온 | 들어간 | 푸시된] <commits> [<on_branch> | <on_default>] [<amount_after>]
  - "[<amount>] [<authors> | <my>] <commits> [[<that_are>] (made | pushed) | landed] ([<on_branch> | <on_default>]; [by {user} | <from_user>]; {dates})"
  - what (was committed | did {user} commit) ([<on_branch> | <on_default>]; {dates})
  - (who committed | what committed | what did {user} push) ([<on_branch> | <on_default>]; {dates})
  - ([<branch_name>]; {dates}) (누가 커밋했 | 뭐 커밋됐) <ko_past> | (<branch_name>; {dates}) 뭐 들어갔 <ko_past>
  - commits (went | landed) ((in | into | on | to) <branch_name>; {dates})
plan:
  - id: commits
    tool: commits
    arguments:
      ref: "{{ branch }}"
      author: "{{ user }}"
      committed: "{{ dates }}"
      limit: "{{ 0 if how_many else 100 if everything else count }}"
shows: [newest_first, sha, message, author, link, date]
answer: "{{ embed(commits) }}"
instruction: Summarise what these commits change, grouped by theme.
tests:
  - request: commits to main in acme/web in the last 7 days
    text: [Commits]
    expect:
      commits:
        arguments: {ref: main, committed: '2026-09-10T15:00:00Z..2026-09-17T15:00:00Z'}
        count: 8
        rows: [97e68d8, 07d9b4d, ..., 0674be0]
  - request: How many commits were made last week in acme/api?
    expect:
      commits: {arguments: {committed: '2026-09-07T00:00:00Z..2026-09-13T23:59:59Z', limit: 0}, count: 7}
  - request: 어제 acme/web 커밋 내역 보여줘
    expect: {commits: {arguments: {committed: '2026-09-16T00:00:00Z..2026-09-16T23:59:59Z'}, count: 0}}
  - request: mina's commits last month in acme/web
    expect:
      commits:
        arguments: {author: mina, committed: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z'}
        count: 2
        rows: [96c610c, 6bcfda0]
  - request: acme/web 지난달 커밋 3개
    expect:
      commits:
        arguments: {committed: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', limit: 3}
        count: 23
        rows: [bcd2de8, cab4903, f60964e]
  - request: all commits last month in acme/web
    expect:
      commits:
        arguments: {committed: '2026-08-01T00:00:00Z..2026-08-31T23:59:59Z', limit: 100}
        count: 23
        rows: [bcd2de8, cab4903, ..., 37de372]
