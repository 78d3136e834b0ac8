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
instruction: Summarise what these commits change, grouped by theme, with links.
tests:
  - {request: commits to main in acme/web in the last 7 days, text: [Commits]}
  - "How many commits were made last week in acme/api?"
  - 어제 acme/web 커밋 내역 보여줘
