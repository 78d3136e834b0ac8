description: What one person has open, in one model call.
patterns:
  - (what | whats) {user} working on | {user} [님] [요즘] (뭐 하고 | 무슨 (일 | 작업) 하고) <ko_exists>
plan:
  - id: pulls
    tool: list_pull_requests
    arguments: {state: open}
    rows: all
    where:
      - same(row.user, user)
  - id: issues
    tool: list_issues
    arguments: {state: OPEN}
    rows: all
    where:
      - has(row.assignees, user)
instruction: These are the person's open pull requests and assigned issues. Say what they are working on, with links.
tests:
  - {request: "What is mina working on in acme/web?", calls: [list_pull_requests, list_issues], max_cost_usd: 0.05}
  - acme/web mina님 요즘 뭐 하고 있어?
