when: [number, title, category]
columns: [number, title, user, category, created_at]
extra: [closed, isAnswered, state]
body: body
