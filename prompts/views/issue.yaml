when: [number, title]
columns: [number, title, state, user || author, created_at || createdAt, repository_url || repository]
extra: [labels, pull_request.merged_at, "is_pull = pull_request && `true`", assignees, comments, closed_at]
details: [labels, assignees, comments, closed_at]
fields:
  - id
  - state_reason
  - milestone
  - issue_type || type
  - closed_by
  - updated_at
  - reactions.total_count
  - parent.number
  - sub_issues_summary
  - "closed_by_pull_requests = closed_by_pull_requests.references[].{number: number, state: state}"
  - field_values
body: body
