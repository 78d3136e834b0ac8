when: [path, type]
columns: [path, type]
extra: [size]
