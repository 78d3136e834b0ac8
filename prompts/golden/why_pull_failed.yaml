description: Why the checks of one pull request failed, in one model call.
patterns:
  - (<why> ((<ci> | tests); <failing>; (on | for | in) <a_pull>) | <why> <a_pull> ['s] ([<ci>]; <failing>)) [<and_flaky>]
  - (<a_pull> [<ci> | 체크 | 테스트] <ko_why_failed>) [<and_flaky>]
repository: required
plan:
  - id: ci
    tool: ci
    arguments:
      repo: "{{ repo }}"
      pull: "{{ number }}"
      include: "{{ ['cause', 'flakiness'] if flaky else ['cause'] }}"
instruction: >-
  Say why each of this pull request's checks failed: the job, the error as logged, and the likely fix. Link the run.
  If they pass now, say that first. Say that it is flaky only on the evidence given.
tests:
  - request: Why is CI failing on PR 612 in acme/web?
    calls: [ci]
    expect: {ci: {arguments: {pull: 612, include: [cause]}, rows: [612 failing]}}
  - request: acme/web PR 612 빌드 왜 깨졌어?
    expect: {ci: {arguments: {pull: 612, include: [cause]}, rows: [612 failing]}}
  - request: why is CI failing on PR 612 in acme/web, and is it flaky?
    expect: {ci: {arguments: {pull: 612, include: [cause, flakiness]}, rows: [612 failing]}}
