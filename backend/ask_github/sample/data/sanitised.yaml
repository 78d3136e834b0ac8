# The fields that GitHub's server sanitises, by tool and method. A path goes through every row of a list.
v1.10:
  issue_read get: title body parent.title closed_by_pull_requests.references.title
  issue_read get_comments: body
  issue_read get_parent: parent.title
  list_issues: issues.title issues.body
  search_issues: items.title items.body
  pull_request_read get: title body
  pull_request_read get_comments: body
  pull_request_read get_commits: message
  pull_request_read get_reviews: body
  pull_request_read get_review_comments: review_threads.comments.body
  list_pull_requests: title body
  search_pull_requests: items.title items.body
  get_commit: commit.message
  list_commits: commit.message
  search_commits: items.commit.message
  create_or_update_file: commit.message
  list_releases: name body
  actions_list list_workflow_runs: workflow_runs.head_commit.message
  actions_get get_workflow_run: head_commit.message
  list_discussions: discussions.title
  get_discussion: title body
  get_discussion_comments: comments.body comments.replies.body
added in v2:
  issue_read get_sub_issues: title body
  get_latest_release: name body
  get_release_by_tag: name body
