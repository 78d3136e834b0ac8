description: Open pull requests across an organisation, in one model call.
patterns:
  - ([<amount>]; [<authors>]; <open>) <pulls> [<by_author>] [<amount_after>] <in_org>
  - ([<amount>] <pulls> <open> [<by_author>] | [<amount>] <open> <pulls>) <in_org> [<by_author>]
  - <in_org> ([<authors>]; <open>) <pulls> [<amount_after>]
plan:
  - id: pulls
    tool: search_pull_requests
    arguments:
      query: "is:open user:{{ org }}{% if user %} author:{{ user }}{% endif %}"
      sort: updated
      order: desc
    rows: "{{ 1 if how_many else 100 if everything else count or 30 }}"
instruction: Give the total and, unless only that is asked, these open pull requests by repository, a short line each, with links.
tests:
  - {request: open PRs in the acme organization, calls: [search_pull_requests], max_cost_usd: 0.05}
  - acme 조직 전체 열린 PR 보여줘
