# The read tools that the model always has: the first `size` names that the catalogue holds.
size: 12
tools:
  - pull_request_read
  - list_pull_requests
  - search_pull_requests
  - issue_read
  - list_issues
  - search_issues
  - get_file_contents
  - search_code
  - list_commits
  - actions_list
  - get_job_logs
  - list_releases
  # Older servers split the tools above, under these names.
  - get_pull_request
  - get_issue
  - list_workflow_runs
  - get_pull_request_files
  - get_pull_request_status
  - get_pull_request_reviews
  - get_pull_request_comments
  - search_repositories
