# The choices of model and reader learn from choices/, and also from the tools' examples.

# A request goes to the small model if its chance of being a look-up is at least this.
small_from: 0.8
# But not if its chance of being a review or an open question is over this, since code cannot check an opinion.
# A request that is plainly about a CI run need only be likelier a look-up than an opinion.
main_over: 0.03
# A reader runs before the model is asked if its chance is at least this. Over 1, none does.
reader_from: 0.5

# An example that names a write tool is a write, and any other is a look-up. But these tools read code, which a
# review does too, so their examples say nothing of the model.
read_code: [pull_request_read, get_file_contents, get_commit, search_code]

# An example for one of these tools is one for its reader. An example for any other tool needs no reader.
readers:
  issues: [list_issues]
  pull_requests: [list_pull_requests]
  item: [issue_read]
  ci: [get_job_logs]
  commits: [list_commits]
  changes: [get_commit]
  releases: [list_releases, get_latest_release, get_release_by_tag]
  alerts: [list_dependabot_alerts, list_code_scanning_alerts, list_secret_scanning_alerts]
  file: [get_file_contents, get_repository_tree]
# Except these, which serve several.
several_readers: [pull_request_read, actions_list, actions_get, search_issues, search_pull_requests]
