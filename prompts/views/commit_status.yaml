when: [context, state]
columns: [context, state]
extra: [description, target_url]
