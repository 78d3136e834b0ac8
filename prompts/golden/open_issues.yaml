description: Open issues, by label, author or milestone. "All", "the last 3", "opened by" or a count without "open" is of every state.
patterns:
  - >-
    ([<amount>]; [<open> {only_open=yes}]; [<oldest>]; [<authors>]; [<label_before> | <unlabelled_before>]) <issues>
    ([[<that_are> | do we have] <open> {only_open=yes}]; [<with_label> | <with_labels> | <unlabelled_after>]; [<without_label>];
    [<by_author>]; [(mention | mentioning) {mentioned:mention} | (mention | mentioning) me {mentioned=@me}]; [<in_milestone>]) [<amount_after>]
  - ([<newest>]; <open> {only_open=yes}) <issues> [<with_label>] [<amount_after>]
  - <open> {only_open=yes} <issues> <among> (<authors> | <label_before>) (<ko_thing> | <issues>) [<amount_after>]
  - <issues> (열린 | 열려 있는) {only_open=yes} <ko_thing> [<amount_after>] | <issues> 몇 개 [나] 열려 {how_many=yes} {only_open=yes}
  - how many [open {only_open=yes}] <issues> does have [open {only_open=yes}] {how_many=yes}
  - current <issues> | /issues
  - "[<open> {only_open=yes}] issue count {how_many=yes} | oldest [<open>] issue {oldest=yes} {count=1} {language=en}"
  - (can | could | would | will) you open <issues> {ambiguous=yes}
  - gh issue list | how many <issues> did {user} (open | create | file | report) {how_many=yes}
  - every open <issue> {only_open=yes} {everything=yes} [<with_label>]
  - "[<authors> | <label_before>] <issues> <among> (열린 | 열려 있는) {only_open=yes} (<ko_thing> | <issues>) [<amount_after>]"
repository: required
plan:
  - id: issues
    tool: issues
    arguments:
      owner: "{{ org }}"
      repo: "{{ repo }}"
      state: "{{ state or ('open' if only_open or assignee or began_as == 'list' and not any_state else 'all' if everything or any_state or began_as) }}"
      author: "{{ user }}"
      assignee: "{{ assignee }}"
      mentions: "{{ mentioned }}"
      labels: ["{{ label }}", "{{ also_label }}", "{{ 'none' if unlabelled }}"]
      without_labels: ["{{ not_label }}"]
      sort: "{{ order }}"
      milestone: "{{ milestone }}"
      oldest_first: "{{ oldest is not none }}"
      include: ["{{ 'labels' if field_labels }}", "{{ 'assignees' if field_assignees }}"]
      limit: "{{ 0 if how_many else count or (100 if everything else none) }}"
shows: [newest_first, number, title, author, link, date, created, state, status, count, repository, name, labels, assignees]
answer: "{{ embed(issues) }}"
instruction: Say how many open issues there are and summarise them by theme, with links.
tests:
  - {request: open issues in acme/api, calls: [issues], text: [Open issues in acme/api], max_cost_usd: 0}
  - {request: "How many open bugs are there in acme/web?", slots: {repo: acme/web, label: bug, how_many: "yes", only_open: "yes"}}
  - {request: list issues labeled "bug" in acme/web, slots: {repo: acme/web, label: bug}}
  - acme/web에 bug 라벨 붙은 이슈 보여줘
  - api 저장소 열린 이슈 5개만
  - https://github.com/acme/web/issues
  - {request: issues in acme/web with no label, text: [(no label)]}
  - acme/web 라벨 없는 이슈
  - {request: open issues in acme/web in milestone v3.9, slots: {milestone: v3.9, only_open: "yes", repo: acme/web}}
near_misses:
  - open issues in acme/web about login
  - issues in acme/web not labeled bug or checkout
  - issues labeled bug or docs in acme/web
  - open an issue in acme/web
  - acme/web에 이슈 열어줘
