when: [body, user]
unless: [title, state, tag_name]
columns: [id, user, created_at, path, line || original_line]
extra: [in_reply_to_id]
fields: [updated_at, author_association, reactions.total_count, diff_hunk]
body: body
body_in_lists: true
