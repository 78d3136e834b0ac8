when: [number, title]
columns:
  - number
  - title
  - state
  - user
  - repository
  - "pr = merged_at && 'merged' || pull_request && 'yes'"
extra: [created_at, labels, assignees, comments, closed_at]
details: [labels, assignees, comments, closed_at]
fields:
  - id
  - merged_at
  - state_reason
  - milestone
  - issue_type
  - closed_by
  - updated_at
  - reactions.total_count
  - parent.number
  - sub_issues_summary
  - "closed_by_pull_requests = closed_by_pull_requests.references[].{number: number, state: state}"
  - field_values
body: body
