description: Why the checks of one pull request failed, in one model call.
patterns:
  - <why> ((<ci> | tests); <failing>; (on | for | in) <a_pull>) | <why> <a_pull> ['s] ([<ci>]; <failing>)
  - <a_pull> [<ci> | 체크 | 테스트] <ko_why_failed>
plan:
  - id: pull
    tool: pull_request_read
    arguments: {method: get, pullNumber: "{{ number }}"}
    select: "{number: number, title: title, branch: head.ref, sha: head.sha, url: html_url}"
  - id: runs
    tool: actions_list
    arguments: {method: list_workflow_runs, workflow_runs_filter: {branch: "{{ pull.branch }}"}}
    where:
      - row.head_sha == pull.sha
      - row.conclusion == 'failure'
    require: runs
  - id: logs
    tool: get_job_logs
    arguments: {run_id: "{{ runs[0].id }}", failed_only: true, return_content: true}
instruction: >-
  Say why this pull request's checks failed: the job, the error as logged, and the likely fix. Link the run.
  The logs are of the first run listed; name any other that failed.
tests:
  - {request: "Why is CI failing on PR 612 in acme/web?", calls: [pull_request_read, actions_list, get_job_logs]}
  - acme/web PR 612 빌드 왜 깨졌어?
