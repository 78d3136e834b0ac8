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
      author: "{{ user if not whose }}"
      author_or_assignee: "{{ user if whose }}"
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
instruction: Say how many open issues there are and summarise them by theme.
tests:
  - request: open issues in acme/api
    calls: [issues]
    text: [Open issues in acme/api]
    max_cost_usd: 0
    expect: {issues: {arguments: {state: open}, count: 75, rows: [337, 321, ..., 2]}}
  - request: How many open bugs are there in acme/web?
    slots: {repo: acme/web, label: bug, how_many: 'yes', only_open: 'yes'}
    expect: {issues: {arguments: {state: open, labels: [bug], limit: 0}, count: 129}}
  - request: list issues labeled "bug" in acme/web
    slots: {repo: acme/web, label: bug}
    expect: {issues: {arguments: {labels: [bug]}, count: 129, rows: [617, 614, 598, ...]}}
  - request: acme/web에 bug 라벨 붙은 이슈 보여줘
    expect: {issues: {arguments: {labels: [bug]}, count: 129, rows: [617, 614, 598, ...]}}
  - request: api 저장소 열린 이슈 5개만
    expect:
      issues:
        arguments: {repo: api, state: open, limit: 5, owner: acme}
        count: 75
        rows: [337, 321, ..., 308]
  - request: https://github.com/acme/web/issues
    expect: {issues: {arguments: {}, count: 261, rows: [618, 617, 616, ...]}}
  - request: issues in acme/web with no label
    text: [(no label)]
    expect: {issues: {arguments: {labels: [none]}, count: 22, rows: [595, 531, ..., 34]}}
  - request: acme/web 라벨 없는 이슈
    expect: {issues: {arguments: {labels: [none]}, count: 22, rows: [595, 531, ..., 34]}}
  - request: open issues in acme/web in milestone v3.9
    slots: {milestone: v3.9, only_open: 'yes', repo: acme/web}
    expect: {issues: {arguments: {state: open, milestone: v3.9}, count: 42, rows: [595, 578, ..., 22]}}
  - request: oldest open issues by jihoon across acme
    expect:
      issues:
        arguments: {owner: acme, state: open, author: jihoon, oldest_first: true}
        count: 39
        rows: [web#54, web#91, ..., api#337]
  - request: all issues in acme/infra
    expect: {issues: {arguments: {state: all, limit: 100}, count: 28, rows: [70, 66, ..., 5]}}
  - request: open issues not labeled bug in acme/infra
    expect: {issues: {arguments: {state: open, without_labels: [bug]}, count: 5, rows: [63, 55, ..., 5]}}
  - request: p1 bugs in acme/web
    expect: {issues: {arguments: {labels: [p1, bug]}, count: 11, rows: [583, 568, ..., 95]}}
  - request: open issues mentioning me in acme/web
    expect: {issues: {arguments: {state: open, mentions: mina}, count: 0}}
  - request: open issues in acme/api with their labels and assignees
    expect:
      issues: {arguments: {state: open, include: [labels, assignees]}, count: 75, rows: [337, 321, ..., 2]}
near_misses:
  - open issues in acme/web about login
  - issues in acme/web not labeled bug or checkout
  - issues labeled bug or docs in acme/web
  - open an issue in acme/web
  - acme/web에 이슈 열어줘
