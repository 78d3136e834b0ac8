description: Closed issues, by date range, author or label.
patterns:
  - ([<amount>]; [recently | <newest>]; [{dates}]; [<authors>]; [<label_before>]; <closed> | 해결된) <issues> ([<with_label>]; [{dates}]) [<amount_after>]
  - "[<amount>] <issues> ([<with_label>]; ([<that_are> | we] closed | did we close) [{dates} | recently])"
  - (last | <newest> | most recently) closed issue {count=1} {language=en} | {dates} <issues> 몇 개 [나] 닫혔 <ko_past> {how_many=yes}
repository: required
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: closed
      closed: "{{ dates }}"
      author: "{{ user }}"
      labels: ["{{ label }}"]
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none if dates else 10) }}"
shows: [newest_first, number, title, author, link, date, state, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
instruction: Summarise these closed issues, a line each, with links.
tests:
  - {request: closed issues in acme/web, text: [Closed issues]}
  - acme/api 닫힌 이슈 몇 개야?
  - {request: issues closed last week in acme/web, text: [closed 20]}
near_misses:
  - close issues in acme/web
