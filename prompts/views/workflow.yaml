when: [id, name, path, state]
columns: [id, name, state]
extra: [path]
