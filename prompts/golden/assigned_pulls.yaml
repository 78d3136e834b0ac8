description: Open pull requests that are assigned to someone, or await their review, in one model call.
patterns:
  - "[<open>] <pulls> [<that_are>] assigned to {user}"
  - ([<open>]; {user} [님] (한테 | 에게 | 게) (할당 | 배정) 된) <pulls> [<list>]
plan:
  - id: assigned
    tool: search_pull_requests
    arguments: {query: "is:open assignee:{{ user }}{% if repo %} repo:{{ repo }}{% endif %}"}
  # People also call a review request an assignment.
  - id: to_review
    tool: search_pull_requests
    arguments: {query: "is:open review-requested:{{ user }}{% if repo %} repo:{{ repo }}{% endif %}"}
instruction: List the open pull requests assigned to this person and, apart, those awaiting their review, with links.
tests:
  - {request: PRs assigned to me in acme/web, calls: [search_pull_requests, search_pull_requests], max_cost_usd: 0.05}
  - acme/web 나한테 할당된 PR
