# `takes` lists a tool's arguments; "!" marks a required one. An argument is a string unless it says
# otherwise, `about` is its description, and `enum` holds its values separated by spaces.
common:
  - &repository {owner!: Account or organisation that owns the repository, repo!: "Name of the repository, without its owner"}
  - &page {type: number, minimum: 1, about: "Which page to return, counted from 1"}
  - &size {type: number, minimum: 1, maximum: 100, about: "Rows on a page, from 1 to 100"}
  - &pages {page: *page, perPage: *size}
  - &cursor {after: "Where to go on from: the cursor in the previous page's pageInfo", perPage: *size}
  - &order {enum: asc desc, about: Direction of the sort}
  - &fields Return only these fields of each row. Without it every field comes back; leaving out long ones makes the result much smaller.
  - &issue_sort {enum: comments reactions reactions-+1 reactions--1 reactions-smile reactions-thinking_face reactions-heart reactions-tada interactions created updated, about: What to sort by; best match if absent}
  - &scope {owner: "With repo, limits the search to that repository", repo: "With owner, limits the search to that repository"}
  - &alert {<<: *repository, alertNumber!: {type: number, about: Number of the alert}}
  - &account_sort {enum: followers repositories joined, about: What to sort by; best match if absent}

tools:
  get_me:
    about: Profile of the signed-in user. Use it to learn who "me" or "my" refers to.
  get_teams:
    about: Teams that a user belongs to, grouped by organisation.
    takes: {user: Login of the user; the signed-in user if absent}
  get_team_members:
    about: Logins of the members of one team in an organisation.
    takes: {org!: Login of the organisation, team_slug!: Slug of the team}
  list_repository_collaborators:
    about: People with access to a repository, and the role of each. The result names the next and last page.
    takes:
      <<: [*repository, *pages]
      affiliation: {enum: outside direct all, about: "outside: not members of the organisation; direct: given access to this repository itself; all (the default): everyone"}
  search_users:
    about: Find people by login, real name or location.
    takes: {<<: *pages, query!: "Words and qualifiers, such as 'park' or 'location:seoul'", sort: *account_sort, order: *order}
  search_repositories:
    about: Find repositories by name, description, topic or language. Also the way to list the repositories of an organisation.
    takes:
      <<: *pages
      query!: Words and qualifiers, such as 'org:acme', 'payments in:name', 'language:go archived:false' or 'topic:react stars:>10'
      sort: {enum: stars forks help-wanted-issues updated, about: What to sort by; best match if absent}
      order: *order
      minimal_output: {type: boolean, default: true, about: "Return the main fields only. When false, whole API objects come back."}

  list_issues:
    about: Issues of a repository, without pull requests, with exact filters and a total count. Pass pageInfo.endCursor as `after` for the next page.
    takes:
      <<: [*repository, *cursor]
      state: {enum: OPEN CLOSED, about: Only issues in this state; both if absent}
      labels: {items: {}, about: Only issues that have at least one of these labels}
      since: Only issues updated at or after this ISO 8601 time
      orderBy: {enum: CREATED_AT UPDATED_AT COMMENTS, about: What to sort by; give direction with it}
      direction: {enum: ASC DESC, about: Direction of the sort; give orderBy with it}
      field_filters:
        about: Only issues whose custom fields have all these values
        items: {takes: {field_name!: "Name of the custom field, in any letter case", value!: "Option name, text, number or YYYY-MM-DD date, as a string"}}
      fields: {about: *fields, items: {enum: number title body state user labels assignees comments created_at updated_at field_values}}
  issue_read:
    about: Read one issue, or what is attached to it.
    takes:
      <<: [*repository, *pages]
      issue_number!: {type: number, about: Number of the issue}
      method!:
        enum: get get_comments get_sub_issues get_parent get_labels
        about: |-
          What to read.
          get: the issue, with its place in a hierarchy and the pull requests that close it.
          get_comments: its comments, oldest first.
          get_sub_issues: its child issues.
          get_parent: the issue that it is a child of.
          get_labels: its labels.
  search_issues:
    about: Search issues across repositories. Words are matched loosely, by meaning, and qualifiers exactly. Pull requests are left out.
    takes:
      <<: [*scope, *pages]
      query!: What the issue is about, in plain words, with any qualifiers such as 'org:acme is:open label:bug assignee:@me created:>2026-01-01'
      sort: *issue_sort
      order: *order
      fields: {about: *fields, items: {enum: number title body state state_reason draft locked html_url user author_association labels assignee assignees milestone comments reactions created_at updated_at closed_at closed_by type repository_url pull_request field_values}}
  list_label:
    about: Every label defined in a repository.
    takes: *repository
  get_label:
    about: Colour and description of one label in a repository.
    takes: {<<: *repository, name!: Name of the label}

  list_pull_requests:
    about: Pull requests of a repository. It cannot filter by author, reviewer, label or date; search_pull_requests can.
    takes:
      <<: [*repository, *pages]
      state: {enum: open closed all, about: Only pull requests in this state; open if absent. Merged ones are closed.}
      base: Only pull requests into this branch
      head: Only pull requests from this branch, written owner:branch
      sort: {enum: created updated popularity long-running, about: What to sort by}
      direction: *order
      fields: {about: *fields, items: {enum: number title body state draft merged mergeable_state html_url user labels assignees requested_reviewers merged_by head base additions deletions changed_files commits comments created_at updated_at closed_at merged_at milestone}}
  pull_request_read:
    about: Read one pull request, or its diff, files, commits, reviews, comments or checks.
    takes:
      <<: [*repository, *pages]
      pullNumber!: {type: number, about: Number of the pull request}
      after: "For get_review_comments only: the endCursor of the previous page"
      method!:
        enum: get get_diff get_status get_files get_commits get_review_comments get_reviews get_comments get_check_runs
        about: |-
          What to read.
          get: the pull request, with its size and whether it can be merged.
          get_diff: the whole unified diff.
          get_status: commit statuses that outside services set on the head commit.
          get_files: changed files, each with its patch. Paged.
          get_commits: its commits. Paged.
          get_review_comments: threads of comments on lines of code, and whether each is resolved. Paged with perPage and after.
          get_reviews: approvals, requests for changes and review summaries. Paged.
          get_comments: the general conversation, without comments on code. Paged.
          get_check_runs: CI jobs on the head commit, with their conclusions. Paged.
  search_pull_requests:
    about: Search pull requests across repositories with GitHub's search syntax. is:pr is implied.
    takes:
      <<: [*scope, *pages]
      query!: Words and qualifiers, such as 'org:acme is:open review-requested:@me' or 'repo:acme/web author:mina merged:>=2026-01-01'
      sort: *issue_sort
      order: *order
      fields: {about: *fields, items: {enum: number title body state state_reason draft locked html_url user author_association labels assignee assignees milestone comments reactions created_at updated_at closed_at closed_by pull_request repository_url}}

  get_file_contents:
    about: Content of a file, or the entries of a directory, in a repository.
    takes:
      <<: *repository
      path: {default: /, about: Path of the file or directory}
      ref: A branch, a tag, or a full ref such as refs/heads/main, refs/tags/v1.0.0 or refs/pull/12/head
      sha: A commit SHA, which wins over ref
      fields: {about: "For a directory, return only these fields of each entry", items: {enum: type name path size sha url git_url html_url download_url}}
  get_repository_tree:
    about: Paths of the files and directories in a repository at a branch, tag or commit.
    takes:
      <<: *repository
      tree_sha: A SHA, branch or tag; the default branch if absent
      recursive: {type: boolean, default: false, about: "Include everything below the top level"}
      path_filter: Only paths that start with this, such as 'src/'
  search_code:
    about: Find exact words, symbols or patterns in the files of default branches.
    takes:
      <<: *pages
      query!: >-
        Words or a "quoted phrase", with qualifiers repo:, org:, path:, language:, filename: and extension:. All words must occur, unless joined by OR or preceded by NOT.
      sort: Only 'indexed' is known
      order: *order
      fields: {about: *fields, items: {enum: name path sha repository text_matches}}
  list_commits:
    about: Commits of a branch, newest first, 30 a page unless perPage says otherwise.
    takes:
      <<: [*repository, *pages]
      sha: Branch, tag or commit SHA to start from; the default branch if absent
      author: Only commits by this login or email address
      path: Only commits that touch this file or directory
      since: Only commits after this time (YYYY-MM-DDTHH:MM:SSZ or YYYY-MM-DD)
      until: Only commits before this time (YYYY-MM-DDTHH:MM:SSZ or YYYY-MM-DD)
      fields: {about: *fields, items: {enum: sha html_url commit author committer}}
  get_commit:
    about: One commit, with the files that it changed.
    takes:
      <<: [*repository, *pages]
      sha!: Commit SHA, branch or tag
      detail: {enum: none stats full_patch, default: stats, about: "none: no files; stats: each file's name and line counts; full_patch: each file's diff too, which can be large"}
  search_commits:
    about: Search the commit messages of default branches.
    takes:
      <<: *pages
      query!: >-
        Words and qualifiers repo:, org:, author:, author-date:, committer-date: and hash:, such as 'repo:acme/api retry author-date:>=2026-01-01'
      sort: {enum: author-date committer-date, about: What to sort by; best match if absent}
      order: *order
  list_branches:
    about: Branches of a repository, each with its head commit and whether it is protected.
    takes: {<<: [*repository, *pages]}
  list_tags:
    about: Git tags of a repository, each with its commit.
    takes: {<<: [*repository, *pages]}
  get_tag:
    about: One git tag, with its tagger, message and commit.
    takes: {<<: *repository, tag!: Name of the tag}
  list_releases:
    about: Releases of a repository with their notes, newest first, pre-releases included.
    takes:
      <<: [*repository, *pages]
      fields: {about: *fields, items: {enum: id tag_name name body html_url published_at prerelease draft author}}
  get_latest_release:
    about: The newest release of a repository that is neither a draft nor a pre-release.
    takes: *repository
  get_release_by_tag:
    about: The release that has a given tag, with its notes and assets.
    takes: {<<: *repository, tag!: "Name of the tag, such as v1.2.0"}

  actions_list:
    about: List GitHub Actions workflows, their runs, or the jobs or artifacts of a run.
    takes:
      <<: *repository
      method!: {enum: list_workflows list_workflow_runs list_workflow_jobs list_workflow_run_artifacts, about: What to list}
      resource_id: |-
        Depends on the method.
        list_workflows: leave it out.
        list_workflow_runs: a workflow's id or file name (ci.yml), or nothing for the runs of every workflow.
        list_workflow_jobs and list_workflow_run_artifacts: the run's id.
      page: *page
      per_page: *size
      workflow_jobs_filter:
        about: For list_workflow_jobs only
        takes: {filter: {enum: latest all, about: "Jobs of the latest attempt, or of all attempts"}}
      workflow_runs_filter:
        about: For list_workflow_runs only
        takes:
          actor: Only runs started by this login
          branch: Only runs on this branch
          status: {enum: queued in_progress completed requested waiting, about: Only runs with this status}
          event:
            about: Only runs triggered by this event
            enum: branch_protection_rule check_run check_suite create delete deployment deployment_status discussion discussion_comment fork gollum issue_comment issues label merge_group milestone page_build public pull_request pull_request_review pull_request_review_comment pull_request_target push registry_package release repository_dispatch schedule status watch workflow_call workflow_dispatch workflow_run
  actions_get:
    about: One GitHub Actions workflow, run or job, a run's billable time, or a download link for an artifact or a run's logs.
    takes:
      <<: *repository
      method!: {enum: get_workflow get_workflow_run get_workflow_job download_workflow_run_artifact get_workflow_run_usage get_workflow_run_logs_url, about: What to get}
      resource_id!: |-
        Depends on the method.
        get_workflow: a workflow's id or file name (ci.yml).
        get_workflow_run, get_workflow_run_usage and get_workflow_run_logs_url: the run's id.
        get_workflow_job: the job's id.
        download_workflow_run_artifact: the artifact's id.
  get_job_logs:
    about: Log of one GitHub Actions job (give job_id), or of every failed job in a run (give run_id and failed_only=true).
    takes:
      <<: *repository
      job_id: {type: number, about: Id of the job. Needed unless failed_only is true.}
      run_id: {type: number, about: Id of the run. Needed when failed_only is true.}
      failed_only: {type: boolean, about: Get the logs of all failed jobs in the run}
      return_content: {type: boolean, about: Return the log's text. Without it only a download link comes back.}
      tail_lines: {type: number, default: 500, about: "How many lines to return, counted from the end"}

  list_dependabot_alerts:
    about: Dependabot's alerts about vulnerable dependencies of a repository.
    takes:
      <<: [*repository, *cursor]
      state: {enum: open fixed dismissed auto_dismissed, default: open, about: Only alerts in this state}
      severity: {enum: low medium high critical, about: Only alerts of this severity}
  get_dependabot_alert:
    about: One Dependabot alert, with its advisory and the first patched version.
    takes: *alert
  list_code_scanning_alerts:
    about: Alerts that static analysis raised in a repository's code.
    takes:
      <<: [*repository, *pages]
      state: {enum: open closed dismissed fixed, default: open, about: Only alerts in this state}
      severity: {enum: critical high medium low warning note error, about: Only alerts of this severity}
      ref: Only alerts on this git ref
      tool_name: Only alerts from this scanner
  get_code_scanning_alert:
    about: One code scanning alert, with its rule and location.
    takes: *alert
  list_secret_scanning_alerts:
    about: Alerts about credentials committed to a repository.
    takes:
      <<: [*repository, *pages]
      state: {enum: open resolved, about: Only alerts in this state}
      resolution: {enum: false_positive wont_fix revoked pattern_edited pattern_deleted used_in_tests, about: Only alerts resolved in this way}
      secret_type: Only these kinds of secret, separated by commas
  get_secret_scanning_alert:
    about: One secret scanning alert, with where the secret was found.
    takes: *alert

  list_notifications:
    about: The signed-in user's notifications, such as review requests, mentions, assignments and replies. Use it for what needs their attention.
    takes:
      <<: *pages
      filter: {enum: default include_read_notifications only_participating, about: "default: unread only; include_read_notifications: read ones too; only_participating: unread ones that involve the user directly"}
      since: Only notifications updated after this ISO 8601 time
      before: Only notifications updated before this ISO 8601 time
      owner: With repo, only notifications from that repository
      repo: With owner, only notifications from that repository
  get_notification_details:
    about: One notification, with its subject and reason.
    takes: {notificationID!: Id of the notification}

  list_discussions:
    about: Discussions of a repository or an organisation.
    takes:
      <<: *cursor
      owner!: &discussion_owner Account or organisation that owns the discussions
      repo: &discussion_repo Name of the repository; the organisation's own discussions if absent
      category: Only discussions in the category with this id
      orderBy: {enum: CREATED_AT UPDATED_AT, about: What to sort by; give direction with it}
      direction: {enum: ASC DESC, about: Direction of the sort}
  list_discussion_categories:
    about: Discussion categories of a repository or an organisation, with their ids.
    takes: {owner!: *discussion_owner, repo: *discussion_repo}
  get_discussion:
    about: One discussion, with its opening post.
    takes: {<<: *repository, discussionNumber!: &discussion {type: number, about: Number of the discussion}}
  get_discussion_comments:
    about: Comments on a discussion.
    takes:
      <<: [*repository, *cursor]
      discussionNumber!: *discussion
      includeReplies: {type: boolean, about: Nest each comment's replies under it}
