description: What one commit changes, in one model call.
patterns:
  - "[explain | <details> (of | for) | what ('s | is | changed) in] (commit {sha} | /commit {sha}) [<details>]"
  - what (did | does) [commit] {sha} (change | do)
  - (커밋 {sha} | {sha} 커밋 | /commit {sha}) [<details> | 변경 (사항 | 내용)] [<ko_explain> | 뭐 바뀌었 <ko_past>]
plan:
  - id: commit
    tool: changes
    arguments: {sha: "{{ sha }}"}
instruction: Say who made this commit, when, and what it changes.
tests:
  - request: what changed in commit e49670d in acme/web
    calls: [changes]
    expect: {commit: {arguments: {sha: e49670d}, rows: [e49670d]}}
  - request: acme/web 커밋 e49670d 설명해줘
    expect: {commit: {arguments: {sha: e49670d}, rows: [e49670d]}}
near_misses:
  - revert commit e49670d in acme/web
