when: [state, user, submitted_at || commit_id]
columns: [id, user, state, submitted_at]
extra: [commit_id]
fields: [author_association]
body: body
body_in_lists: true
