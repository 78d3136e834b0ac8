# The read tools that the model always has: the first `size` names that the catalogue holds.
size: 12
# Except those for which a reader stands. They get one line, when a request is likely to need them.
leave_to_readers: true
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

# Where a server lacks the tool on the left, those on the right share its examples, each taking the ones
# nearest to its own description.
stand_ins:
  actions_get: [get_workflow_run, get_workflow_run_usage, get_workflow_run_logs, download_workflow_run_artifact]
  actions_list: [list_workflow_runs, list_workflows, list_workflow_jobs, list_workflow_run_artifacts]
  actions_run_trigger:
    [run_workflow, rerun_workflow_run, rerun_failed_jobs, cancel_workflow_run, delete_workflow_run_logs]
  assign_copilot_to_issue_with_intent: [assign_copilot_to_issue]
  get_release_by_tag: [list_releases]
  get_repository_tree: [get_file_contents]
  issue_read: [get_issue, get_issue_comments, list_sub_issues]
  issue_write: [create_issue, update_issue]
  pull_request_read:
    - get_pull_request
    - get_pull_request_comments
    - get_pull_request_diff
    - get_pull_request_files
    - get_pull_request_reviews
    - get_pull_request_status
  pull_request_review_write:
    - create_and_submit_pull_request_review
    - create_pending_pull_request_review
    - create_pull_request_review
    - delete_pending_pull_request_review
    - submit_pending_pull_request_review
  search_pull_requests: [search_issues]
  sub_issue_write: [add_sub_issue, remove_sub_issue, reprioritize_sub_issue]
