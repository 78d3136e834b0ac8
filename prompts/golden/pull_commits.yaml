description: The commits of one pull request.
patterns:
  - "[<amount>] commits [are] (in | of | on | for) <the_pull> | <a_pull> (/commits | ['s] <commits> [<amount_after>])"
plan:
  - id: commits
    tool: pull_request_read
    arguments: {method: get_commits, pullNumber: "{{ number }}"}
    rows: all
    require: commits.complete or commits | length >= 250
shows: [sha, message, link, count]
answer: |
  {% call(commit) listing(commits.backwards() if commits.complete else commits, t('Commits', '커밋'), repo ~ '#' ~ number, count, how_many, everything) %}
  {{ link(commit, commit.sha[:7]) }} {{ line(commit.commit.message) }}
  {% endcall %}
tests:
  - {request: commits in PR 592 in acme/web, text: [Commits]}
  - acme/web PR 592 커밋 목록
