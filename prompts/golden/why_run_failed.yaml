description: What happened in one workflow run that failed, in one model call.
patterns:
  - (<why> (<the_run> | this fail <the_run>) [<failing>] | what (failed | went wrong) (in | with) <the_run>) [<and_flaky>]
  - (<the_run> [[이거] <ko_why_failed> | why did (it | this) fail]) [<and_flaky>]
  - <the_run> what (failed | went wrong)
repository: required
plan:
  - id: ci
    tool: ci
    arguments:
      repo: "{{ repo }}"
      run: "{{ number }}"
      include: "{{ ['cause', 'flakiness'] if flaky else ['cause'] }}"
instruction: >-
  Say how this run ended and, if it failed, the job, the error as logged, and the likely fix. Link the run.
  Say that it is flaky only on the evidence given.
tests:
  - request: Why did run 11621035616 fail in acme/web?
    calls: [ci]
    expect: {ci: {arguments: {run: 11621035616, include: [cause]}, rows: [11621035616 failing]}}
  - request: https://github.com/acme/web/actions/runs/11621035616 왜 실패했어?
    expect: {ci: {arguments: {run: 11621035616, include: [cause]}, rows: [11621035616 failing]}}
  - request: why did run 11621035616 fail in acme/web, and is it flaky?
    expect: {ci: {arguments: {run: 11621035616, include: [cause, flakiness]}, rows: [11621035616 failing]}}
near_misses:
  - rerun run 11621035616 in acme/web
