when: [status, body, creator]
columns: [id, status, creator, created_at, target_date]
body: body
body_in_lists: true
