when: [number, title, category]
columns: [number, title, user || author, category, created_at || createdAt]
extra: [closed, isAnswered, state]
body: body
