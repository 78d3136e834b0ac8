# Written like tools.yaml. `destructive` marks the tools that GitHub's server marks so.
common:
  - &repository {owner!: Account or organisation that owns the repository, repo!: "Name of the repository, without its owner"}
  - &pull {<<: *repository, pullNumber!: {type: number, about: Number of the pull request}}
  - &commit {<<: *repository, branch!: Branch that gets the commit, message!: Message of the commit}
  - &path "Path of the file, from the root of the repository"
  - &reviewers {items: {}, about: "People to ask for a review, by login, and teams as organisation/slug"}
  - &maintainers {type: boolean, about: Whether maintainers may push to the head branch}

tools:
  issue_write:
    about: Open an issue, or change one. The labels and assignees of a pull request are changed here too.
    takes:
      <<: *repository
      method!: {enum: create update, about: "create opens an issue, and update changes the one with issue_number"}
      issue_number: {type: number, about: Number of the issue to change}
      title: Its title; needed to open one
      body: "Its text, in Markdown"
      labels: {items: {}, about: Every label that it should have}
      assignees: {items: {}, about: Logins of everyone who should be assigned}
      milestone: {type: number, about: Number of its milestone}
      state: {enum: open closed, about: Reopens or closes it}
      state_reason: {enum: completed not_planned duplicate, about: Why it is closed; used only with state}
      duplicate_of: {type: number, about: "The issue that it repeats, when state_reason is duplicate"}
      type: {anyOf: [{type: string, minLength: 1}, {type: "null"}], about: "Its issue type, where the organisation has types; null removes it"}
      issue_fields:
        about: Custom fields to set or clear
        items:
          additionalProperties: false
          takes:
            field_name!: "Name of the custom field, in any letter case"
            value: {type: [string, number, boolean], about: "New value of a text, number or date field"}
            field_option_name: New option of a single-select field
            delete: {type: boolean, about: Clears the field}
  add_issue_comment:
    about: Comment on an issue or pull request, or react to it or to one of its comments. Give a body, a reaction or both.
    takes:
      <<: *repository
      issue_number!: {type: number, about: Number of the issue or pull request}
      body: {minLength: 1, about: "Text of the comment, in Markdown"}
      reaction: {enum: +1 -1 laugh confused heart hooray rocket eyes, about: The emoji to react with}
      comment_id: {type: integer, minimum: 1, about: The comment to react to; not with body}

  create_pull_request:
    about: Open a pull request from one branch into another.
    takes:
      <<: *repository
      title!: Its title
      head!: Branch that has the changes
      base!: Branch that should receive them
      body: "Its description, in Markdown"
      draft: {type: boolean, about: Open it as a draft}
      maintainer_can_modify: *maintainers
      reviewers: *reviewers
  update_pull_request:
    about: Change a pull request's title, description or base, close or reopen it, mark it ready, or ask for reviews.
    takes:
      <<: *pull
      title: The title that it should have
      body: The description that it should have
      base: Branch that should receive the changes
      state: {enum: open closed, about: Reopens or closes it}
      draft: {type: boolean, about: "true makes it a draft, and false makes it ready for review"}
      maintainer_can_modify: *maintainers
      reviewers: *reviewers
  merge_pull_request:
    about: Merge a pull request into its base branch.
    takes:
      <<: *pull
      merge_method: {enum: merge squash rebase, about: How to merge; a merge commit if absent}
      commit_title: First line of the commit's message
      commit_message: The rest of the commit's message
  pull_request_review_write:
    about: Review a pull request, or resolve one of its review threads.
    takes:
      <<: *pull
      method!:
        enum: create submit_pending delete_pending resolve_thread unresolve_thread
        about: |-
          What to do.
          create: submit a review with an event, or start a pending one without.
          submit_pending: submit your pending review, with an event and a body.
          delete_pending: discard your pending review.
          resolve_thread, unresolve_thread: close or reopen the thread with threadId.
      event: {enum: APPROVE REQUEST_CHANGES COMMENT, about: The review's verdict}
      body: Text of the review
      commitID: The commit that was reviewed
      threadId: "Id of a thread, from pull_request_read with get_review_comments"
  add_comment_to_pending_review:
    about: Add a comment on a file or line to your pending review of a pull request. Start that review first.
    takes:
      <<: *pull
      path!: *path
      body!: Text of the comment
      subjectType!: {enum: FILE LINE, about: Whether it is about a whole file or about lines}
      line: {type: number, about: "The line, or the last of several; it must be in the diff"}
      side: {enum: LEFT RIGHT, about: "Where line is counted: LEFT is the old file and RIGHT the new"}
      startLine: {type: number, about: The first of several lines}
      startSide: {enum: LEFT RIGHT, about: Where startLine is counted}

  create_branch:
    about: Start a branch from the head of another.
    takes: {<<: *repository, branch!: Name of the new branch, from_branch: Branch to start from; the default branch if absent}
  create_or_update_file:
    about: Commit the whole text of one file to a branch. To replace a file that exists, give its present SHA.
    takes:
      <<: *commit
      path!: *path
      content!: "The file's whole text, not encoded"
      sha: Blob SHA of the file that is replaced
      allow_symlink_write: {type: boolean, default: false, about: "Lets a symbolic link be replaced, with its new target as the content"}
  push_files:
    about: Commit the whole text of several files to a branch at once.
    takes:
      <<: *commit
      files!:
        about: The files to add or replace
        items: {additionalProperties: false, takes: {path!: *path, content!: "The file's whole text, not encoded"}}
  delete_file:
    about: Commit the removal of one file to a branch.
    destructive: true
    takes: {<<: *commit, path!: *path}

  actions_run_trigger:
    about: Start a GitHub Actions workflow, run one again, cancel a run, or delete its logs.
    destructive: true
    takes:
      <<: *repository
      method!: {enum: run_workflow rerun_workflow_run rerun_failed_jobs cancel_workflow_run delete_workflow_run_logs, about: What to do}
      workflow_id: "For run_workflow: the workflow's id or file name, such as ci.yml"
      ref: "For run_workflow: the branch or tag to run it on"
      inputs: {type: object, properties: {}, about: "For run_workflow: the workflow's inputs"}
      run_id: {type: number, about: "For every other method: the id of the run"}
