when: [filename, status]
columns: [filename, additions, deletions, previous_filename]
extra: [status]
body: patch
