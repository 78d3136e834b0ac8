# The tools of v0.12. `now` is the tool and method that does the job in v1.10, if the name differs, and
# `fixed` holds arguments that the older tool does not offer. `takes` names its own, as v1.10 describes them;
# without it, they are v1.10's. Every tool that v1.10 gives an owner and a repo has them here too.
arguments:
  run_id: {type: number, description: Id of the run}
  artifact_id: {type: number, description: Id of the artifact}
  workflow_id: {type: string, description: "A workflow's id or file name, such as ci.yml"}

tools:
  get_me:
  get_teams:
  get_team_members:
  search_users:
  search_repositories: {takes: query page perPage, fixed: {minimal_output: false}}

  list_issues: {takes: state labels since orderBy direction after perPage}
  get_issue: {now: issue_read get, about: Read one issue., takes: issue_number}
  get_issue_comments: {now: issue_read get_comments, about: Comments on an issue or pull request., takes: issue_number page perPage}
  search_issues: {about: Search issues across repositories with GitHub's search syntax., takes: query sort order page perPage}

  list_pull_requests: {takes: state base head sort direction page perPage}
  search_pull_requests: {takes: query sort order page perPage}
  get_pull_request: {now: pull_request_read get, about: Read one pull request., takes: pullNumber}
  get_pull_request_diff: {now: pull_request_read get_diff, about: The unified diff of a pull request., takes: pullNumber}
  get_pull_request_status: {now: pull_request_read get_status, about: Commit statuses on the head of a pull request., takes: pullNumber}
  get_pull_request_files: {now: pull_request_read get_files, about: "Files that a pull request changes, with their patches.", takes: pullNumber page perPage}
  get_pull_request_reviews: {now: pull_request_read get_reviews, about: Reviews of a pull request., takes: pullNumber}
  get_pull_request_comments: {now: pull_request_read get_review_comments, about: Comments on a pull request's lines of code., takes: pullNumber, fixed: {perPage: 100}}

  get_file_contents: {about: "Content of a file, or the entries of a directory, whose path must end with a slash.", takes: path ref sha}
  search_code: {takes: query sort order page perPage}
  list_commits: {takes: sha author page perPage}
  get_commit: {takes: sha page perPage, fixed: {detail: full_patch}}
  list_branches:
  list_tags:
  get_tag:
  list_releases: {takes: page perPage}
  get_latest_release:

  list_workflows: {now: actions_list list_workflows, about: GitHub Actions workflows of a repository., takes: page perPage}
  list_workflow_runs: {now: actions_list list_workflow_runs, about: Runs of one workflow., takes: workflow_id! actor branch event status page perPage}
  list_workflow_jobs: {now: actions_list list_workflow_jobs, about: Jobs of a workflow run., takes: run_id! filter page perPage}
  list_workflow_run_artifacts: {now: actions_list list_workflow_run_artifacts, about: Artifacts of a workflow run., takes: run_id! page perPage}
  get_workflow_run: {now: actions_get get_workflow_run, about: One workflow run., takes: run_id!}
  get_workflow_run_usage: {now: actions_get get_workflow_run_usage, about: Billable time of a workflow run., takes: run_id!}
  get_workflow_run_logs: {now: actions_get get_workflow_run_logs_url, about: A download link for all the logs of a run., takes: run_id!}
  download_workflow_run_artifact: {now: actions_get download_workflow_run_artifact, about: A download link for an artifact., takes: artifact_id!}
  get_job_logs:

  list_dependabot_alerts: {takes: state severity}
  get_dependabot_alert:
  list_code_scanning_alerts: {takes: state severity ref tool_name}
  get_code_scanning_alert:
  list_secret_scanning_alerts: {takes: state resolution secret_type}
  get_secret_scanning_alert:
  list_notifications:
  get_notification_details:
  list_discussions:
  list_discussion_categories:
  get_discussion:
  get_discussion_comments: {takes: discussionNumber after perPage}

  create_issue: {now: issue_write create, about: Open an issue., takes: title! body labels assignees milestone type}
  update_issue: {now: issue_write update, about: Change an issue., takes: issue_number! title body state labels assignees milestone type}
  add_issue_comment: {about: Comment on an issue or pull request., takes: issue_number body!}
  create_pull_request: {takes: title head base body draft maintainer_can_modify}
  update_pull_request:
  merge_pull_request:
  create_and_submit_pull_request_review: {now: pull_request_review_write create, about: Review a pull request., takes: pullNumber body! event! commitID}
  create_pending_pull_request_review: {now: pull_request_review_write create, about: Start a pending review., takes: pullNumber commitID}
  submit_pending_pull_request_review: {now: pull_request_review_write submit_pending, about: Submit your pending review., takes: pullNumber event! body}
  delete_pending_pull_request_review: {now: pull_request_review_write delete_pending, about: Discard your pending review., takes: pullNumber}
  add_comment_to_pending_review:
  create_branch:
  create_or_update_file: {takes: path content message branch sha}
  push_files:
  delete_file:
  run_workflow: {now: actions_run_trigger run_workflow, about: Start a workflow., takes: workflow_id! ref! inputs}
  rerun_workflow_run: {now: actions_run_trigger rerun_workflow_run, about: Repeat a whole workflow run., takes: run_id!}
  rerun_failed_jobs: {now: actions_run_trigger rerun_failed_jobs, about: Repeat the jobs of a run that failed., takes: run_id!}
  cancel_workflow_run: {now: actions_run_trigger cancel_workflow_run, about: Stop a workflow run., takes: run_id!}

v0.10:
  lacks: get_teams get_team_members list_releases get_latest_release
  list_issues:
    about: Issues of a repository.
    takes:
      owner!: Account or organisation that owns the repository
      repo!: Name of the repository, without its owner
      state: {enum: open closed all, about: Only issues in this state; open if absent}
      labels: {items: {}, about: Only issues that have all of these labels}
      since: Only issues updated at or after this ISO 8601 time
      sort: {enum: created updated comments, about: What to sort by}
      direction: {enum: asc desc, about: Direction of the sort}
      page: {type: number, minimum: 1, about: "Which page to return, counted from 1"}
      perPage: {type: number, minimum: 1, maximum: 100, about: "Rows on a page, from 1 to 100"}
