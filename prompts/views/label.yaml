when: [name, color]
columns: [name]
extra: [description, color]
