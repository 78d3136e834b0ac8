# What each write tool of GitHub's MCP server does, under its current and its v0.12.1 names.
# ask_github/writes/policy.py explains the fields. A tool or method that is not here always needs confirmation.

tools:
  # Issues
  issue_write.create: &new {effect: change, numbered: true, makes: issue}
  create_issue: *new
  issue_write.update: &issue {effect: change, item: issue, lists: [labels, assignees], bodies: [body]}
  update_issue: *issue
  add_issue_comment: &change {effect: change}
  assign_copilot_to_issue: *change
  assign_copilot_to_issue_with_intent: *change
  label_write.create: *change
  label_write.update: {effect: change, item: label}
  label_write.delete: {effect: deletion, item: label, watches: [color, description]}
  # A sub-issue's id can belong to any repository.
  sub_issue_write.add: &elsewhere {effect: elsewhere}
  sub_issue_write.reprioritize: *change
  sub_issue_write.remove: &deletion {effect: deletion}
  add_sub_issue: *elsewhere
  reprioritize_sub_issue: *change
  remove_sub_issue: *deletion

  # Branches and files
  create_branch: {effect: change, head: from_branch, creates_branch: branch}
  create_or_update_file: &files {effect: change, head: branch, files: write}
  push_files: *files
  delete_file: {effect: deletion, head: branch, files: delete}

  # Pull requests
  create_pull_request: {effect: change, head: head, numbered: true, makes: pull}
  update_pull_request: {effect: change, item: pull, bodies: [body]}
  update_pull_request_branch: &merge
    {effect: merge, item: pull, watches: [head, base, state], pins: {expectedHeadSha: head}}
  merge_pull_request: *merge
  request_copilot_review: *change
  add_reply_to_pull_request_comment: *change

  # Reviews
  pull_request_review_write.create: &review
    {effect: change, review: create, item: pull, watches: [head], pins: {commitID: head}}
  create_pending_pull_request_review: *review
  create_and_submit_pull_request_review: *review
  add_comment_to_pending_review: {effect: change, item: pull, watches: [head]}
  pull_request_review_write.submit_pending: &submit {effect: change, review: submit, item: pull, watches: [head]}
  submit_pending_pull_request_review: *submit
  pull_request_review_write.delete_pending: &discard {effect: deletion, review: delete}
  delete_pending_pull_request_review: *discard
  # These go by a node id, whatever repository the call names.
  pull_request_review_write.resolve_thread: *elsewhere
  pull_request_review_write.unresolve_thread: *elsewhere

  # Discussions, also by node id
  discussion_comment_write.add: *change
  discussion_comment_write.reply: *elsewhere
  discussion_comment_write.update: {effect: elsewhere, bodies: [body]}
  discussion_comment_write.delete: *deletion
  discussion_comment_write.mark_answer: *elsewhere
  discussion_comment_write.unmark_answer: *elsewhere

  # Actions
  actions_run_trigger.run_workflow: &workflow {effect: change, head: ref}
  run_workflow: *workflow
  actions_run_trigger.rerun_workflow_run: *change
  rerun_workflow_run: *change
  actions_run_trigger.rerun_failed_jobs: *change
  rerun_failed_jobs: *change
  actions_run_trigger.cancel_workflow_run: *change
  cancel_workflow_run: *change
  actions_run_trigger.delete_workflow_run_logs: *deletion
  delete_workflow_run_logs: *deletion

  # Accounts, gists and projects
  create_repository: *elsewhere
  fork_repository: *elsewhere
  delete_repository: *deletion
  star_repository: *elsewhere
  unstar_repository: *elsewhere
  create_gist: *elsewhere
  update_gist: {effect: elsewhere, item: gist, watches: [updated_at], bodies: [content]}
  projects_write: *elsewhere
  dismiss_notification: *elsewhere
  mark_all_notifications_read: *elsewhere
  manage_notification_subscription: *elsewhere
  manage_repository_notification_subscription: *elsewhere

  # One field each, behind the server's granular feature flags. They always need confirmation.
  update_issue_title: &issue_field {effect: unclassified, item: issue}
  update_issue_milestone: *issue_field
  update_issue_type: *issue_field
  set_issue_fields: *issue_field
  update_issue_body: {effect: unclassified, item: issue, bodies: [body]}
  update_issue_labels: {effect: unclassified, item: issue, lists: [labels]}
  update_issue_assignees: {effect: unclassified, item: issue, lists: [assignees]}
  update_pull_request_title: &pull_field {effect: unclassified, item: pull}
  request_pull_request_reviewers: *pull_field
  update_pull_request_body: {effect: unclassified, item: pull, bodies: [body]}
  create_pull_request_review: {<<: *review, effect: unclassified}

items:
  issue:
    keys: [owner, repo, issue_number]
    tools: {issue_read: {method: get}, get_issue: {}}
    fields:
      title: title
      body: body
      state: state
      state_reason: state_reason
      labels: labels
      assignees: assignees
      milestone: milestone
      milestone_number: milestone.number
      type: "type || issue_type"
      issue_fields: field_values
  pull:
    keys: [owner, repo, pullNumber]
    tools: {pull_request_read: {method: get}, get_pull_request: {}}
    fields:
      title: title
      body: body
      state: state
      draft: draft
      head: head.sha
      base: base.ref
      reviewers: requested_reviewers
    branch: "head.repo.full_name == base.repo.full_name && head.ref"
  label:
    keys: [owner, repo, name]
    tools: {get_label: {}}
    fields: {color: color, description: description}
  gist:
    keys: [gist_id]
    tools: {get_gist: {}}
    fields: {updated_at: updated_at}

# The searches that a repo: qualifier confines.
searches: [search_code, search_commits, search_issues, search_pull_requests, search_repositories]
