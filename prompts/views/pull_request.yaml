when: [number, title, head]
columns: [number, title, state, user, "merged = merged_at && `true`"]
extra: [created_at, draft, merged_at, labels, requested_reviewers, base.ref, head.ref, updated_at]
details: [mergeable_state, additions, deletions, changed_files, comments]
fields: [head.sha, head.repo.full_name, assignees, requested_teams, milestone, merged_by, closed_at, commits, review_comments]
body: body
